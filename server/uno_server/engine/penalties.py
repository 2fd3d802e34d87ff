"""The cards owed after a +2 or W+4, and the ways to answer them: stacking and deflecting."""

from uno_protocol.cards import COLORS, DRAW_FOUR, DRAW_TWO, FACE_OF, REVERSE, SKIP, Card
from uno_protocol.events import Deflected
from uno_server.engine.round import Round

_NONE: frozenset[Card] = frozenset()
_TWOS = frozenset(color + DRAW_TWO for color in COLORS)
_FOURS = frozenset({DRAW_FOUR})
_STACKING = {
    "off": {DRAW_TWO: _NONE, DRAW_FOUR: _NONE},
    "twos": {DRAW_TWO: _TWOS, DRAW_FOUR: _NONE},
    "same": {DRAW_TWO: _TWOS, DRAW_FOUR: _FOURS},
    "higher": {DRAW_TWO: _TWOS | _FOURS, DRAW_FOUR: _FOURS},
    "any": {DRAW_TWO: _TWOS | _FOURS, DRAW_FOUR: _TWOS | _FOURS},
}


def answers(round: Round) -> frozenset[Card]:
    """The cards that the settings allow on the waiting penalty."""
    cards = _STACKING[round.rules.stacking][FACE_OF[round.deflected or round.pile[-1]]]
    if round.rules.deflect and round.color:
        return cards | {round.color + SKIP, round.color + REVERSE}
    return cards


def penalize(round: Round, seat: int, cards: int) -> None:
    round.penalty += cards
    round.deflected = None
    _settle(round, seat)


def deflect(round: Round, seat: int) -> None:
    round.deflected = round.deflected or round.pile[-2]
    round.events.append(Deflected(seat, round.turn, round.penalty))
    _settle(round, seat)


def _settle(round: Round, seat: int) -> None:
    # Whether the table waits depends on the settings alone: anything else would betray a hand.
    if seat in round.out or not (round.open_four or answers(round)):
        round.take_penalty()
