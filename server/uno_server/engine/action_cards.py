"""What a card does once it is played and the turn has gone on: skips, reversals and penalties."""

from uno_protocol.cards import Kind
from uno_protocol.events import Deflected, Named, Reversed, SkippedAll
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import NameColor
from uno_server.engine.flipping import flip
from uno_server.engine.legal import answers
from uno_server.engine.round import Round


def take_effect(round: Round, seat: int, kind: Kind, count: int) -> None:
    """Applies the effect of `count` cards of this kind, which were laid together."""
    if kind.reverses:
        for _ in range(count):
            reverse(round, seat)
    between_two = kind.reverses and round.after(round.turn) == seat
    if kind.penalty or kind.draws_for_color:
        if between_two:
            round.turn = seat  # the Reverse skips the other, so the penalty comes back
        _penalize(round, seat, kind, count)
    elif round.penalty:
        _deflect(round, seat)
    elif kind.skips:
        for _ in round.others(seat)[:count]:  # the turn goes once round at the most
            round.skip()
    elif between_two:
        round.skip()
    elif kind.skips_all and round.is_in(seat):
        round.events.append(SkippedAll(seat))
        round.turn = seat
    elif kind.flips:
        flip(round, seat)
    elif kind.roulette and not round.over:
        round.naming = "roulette"


def reverse(round: Round, seat: int) -> None:
    round.direction = -round.direction
    round.events.append(Reversed(round.direction))
    round.turn = round.after(seat)


def _penalize(round: Round, seat: int, kind: Kind, count: int) -> None:
    round.penalty += kind.penalty * count
    round.until = round.color if kind.draws_for_color else None
    round.deflected = None
    _settle(round, seat)


def _deflect(round: Round, seat: int) -> None:
    round.deflected = round.deflected or str(round.pile[-2])
    round.events.append(Deflected(seat, round.turn, round.penalty))
    _settle(round, seat)


def _settle(round: Round, seat: int) -> None:
    """Has the penalty drawn at once, unless it could be challenged or answered."""
    # Whether the table waits depends on the settings alone: anything else would betray a hand.
    if seat in round.out or not (round.suspect or answers(round)):
        round.take_penalty()


def name_color(round: Round, seat: int, action: NameColor) -> None:
    """Sets the colour owed for a Roulette, or for a wild that a Flip has brought to the top."""
    if not round.naming:
        raise Refusal(Code.NOTHING_TO_NAME)
    if action.color not in round.colors:
        raise Refusal(Code.COLOR_NEEDED)
    round.color = action.color
    round.events.append(Named(seat, action.color))
    if round.naming == "roulette":
        round.exposed = None
        round.take_cards(seat, 0, "roulette", until=action.color)
    round.naming = None
    round.turn = round.after(seat)
