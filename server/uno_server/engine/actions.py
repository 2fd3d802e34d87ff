"""The one way into a round, `apply`; and drawing, passing, calling UNO and catching."""

from collections.abc import Callable
from typing import Any

from uno_protocol.events import Called, Caught, Drew, Event, Passed
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Action, CallUno, Catch, Challenge, Draw, NameColor, Pass, Play
from uno_server.engine.action_cards import name_color
from uno_server.engine.challenge import challenge
from uno_server.engine.legal import why_not_draw, why_not_pass, why_not_play
from uno_server.engine.playing import play
from uno_server.engine.round import Round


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


def draw(round: Round, seat: int, _action: Draw) -> None:
    if code := why_not_draw(round):
        raise Refusal(code)
    round.exposed = None
    if round.penalty or round.until:
        round.take_penalty()
        return
    taken, playable = 0, False
    while card := round.take_card(seat):
        taken += 1
        playable = not why_not_play(round, seat, (card,))
        if playable or not round.rules.draw_to_match:
            break
    round.finish_draw(Drew(seat, taken, "turn"))
    if playable and round.rules.after_draw != "turn_ends" and round.is_in(seat) and not round.over:
        round.drawn = str(card)
    else:
        round.turn = round.after(seat)


def keep_drawn(round: Round, seat: int, _action: Pass) -> None:
    if code := why_not_pass(round):
        raise Refusal(code)
    round.drawn = round.exposed = None
    round.events.append(Passed(seat))
    round.turn = round.after(seat)


def call(round: Round, seat: int, _action: CallUno) -> None:
    if round.exposed != seat:
        raise Refusal(Code.NO_CALL_DUE)
    round.exposed = None
    round.events.append(Called(seat))


def catch(round: Round, seat: int, _action: Catch) -> None:
    caught = round.exposed
    if caught is None or caught == seat:
        raise Refusal(Code.NOBODY_TO_CATCH)
    round.exposed = None
    round.events.append(Caught(caught, by=seat))
    round.take_cards(caught, round.rules.catch_penalty, "caught")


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
