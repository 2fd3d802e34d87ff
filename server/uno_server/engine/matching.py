"""Which cards match the pile, and when a W+4 is a bluff."""

from uno_protocol.cards import CARDS, COLOR_OF, COLORS, DRAW_FOUR, FACE_OF, Card
from uno_server.engine.round import Round

_ANY = frozenset(CARDS)
_OF_COLOR = {color: frozenset(c for c in CARDS if COLOR_OF[c] == color) for color in COLORS}
_MATCHING = {
    color: {
        top: frozenset(
            c for c in CARDS if COLOR_OF[c] in (color, None) or FACE_OF[c] == FACE_OF[top]
        )
        for top in CARDS
        if COLOR_OF[top] in (color, None)
    }
    for color in COLORS
}


def matching(round: Round) -> frozenset[Card]:
    return _MATCHING[round.color][round.pile[-1]] if round.color else _ANY


def holds_match_besides_four(round: Round) -> bool:
    return bool(matching(round).intersection(round.hands[round.turn]) - {DRAW_FOUR})


def would_bluff(round: Round) -> bool:
    """Whether a W+4 from the player on turn would be a bluff. A stacked one never is."""
    if round.penalty:
        return False
    if round.rules.draw_four_test == "any_card":
        return holds_match_besides_four(round)
    if round.color is None:
        return False
    return not _OF_COLOR[round.color].isdisjoint(round.hands[round.turn])
