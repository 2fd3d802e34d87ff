"""Stacking: answering a penalty with another draw card."""

from uno_protocol.cards import COLORS, DRAW_FOUR, DRAW_TWO, FACE_OF, Card
from uno_server.engine.round import Round

_NONE: frozenset[Card] = frozenset()
_TWOS = frozenset(color + DRAW_TWO for color in COLORS)
_FOURS = frozenset({DRAW_FOUR})
_ANSWERS = {
    "off": {DRAW_TWO: _NONE, DRAW_FOUR: _NONE},
    "twos": {DRAW_TWO: _TWOS, DRAW_FOUR: _NONE},
    "same": {DRAW_TWO: _TWOS, DRAW_FOUR: _FOURS},
    "higher": {DRAW_TWO: _TWOS | _FOURS, DRAW_FOUR: _FOURS},
    "any": {DRAW_TWO: _TWOS | _FOURS, DRAW_FOUR: _TWOS | _FOURS},
}


def answers(round: Round) -> frozenset[Card]:
    """The cards that may be stacked on the draw card on top."""
    return _ANSWERS[round.rules.stacking][FACE_OF[round.pile[-1]]]
