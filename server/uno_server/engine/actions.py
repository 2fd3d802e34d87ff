"""The one way into a round: `apply`."""

from collections.abc import Callable
from typing import Any

from uno_protocol.events import Event
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Action, CallUno, Catch, Challenge, Draw, NameColor, Pass, Play
from uno_server.engine.action_cards import name_color
from uno_server.engine.challenge import challenge
from uno_server.engine.drawing import draw, keep_drawn
from uno_server.engine.playing import play
from uno_server.engine.round import Round
from uno_server.engine.uno_call import call, catch

_RULES: dict[type[Action], Callable[[Round, int, Any], None]] = {
    Play: play,
    Draw: draw,
    Pass: keep_drawn,
    Challenge: challenge,
    NameColor: name_color,
    CallUno: call,
    Catch: catch,
}
_ONLY_ON_TURN = frozenset({Draw, Pass, Challenge, NameColor})


def apply(round: Round, seat: int, action: Action) -> list[Event]:
    """Changes the round and says what happened, or raises `Refusal` and changes nothing."""
    kind = type(action)
    if round.over:
        raise Refusal(Code.ROUND_OVER)
    if seat != round.turn and (kind in _ONLY_ON_TURN or not round.is_in(seat)):
        raise Refusal(Code.NOT_YOUR_TURN)
    _RULES[kind](round, seat, action)
    events, round.events = round.events, []
    return events
