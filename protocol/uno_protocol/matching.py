"""Which cards go with which, for the engine and the bots alike. Clients go by `Hand`'s hints."""

from functools import cache
from typing import Final

from uno_protocol.cards import (
    CARDS,
    COLOR_OF,
    DRAW_FOUR,
    FACE_OF,
    NUMBERS,
    WILDS,
    Card,
    Color,
)

# By the value of `last_card`: the cards that may not empty a hand.
NO_FINISH: Final[dict[str, frozenset[Card]]] = {
    "any": frozenset(),
    "no_wild": frozenset(WILDS),
    "number": frozenset(card for card in CARDS if FACE_OF[card] not in NUMBERS),
}


@cache
def matching(top: Card | None, color: Color | None) -> frozenset[Card]:
    if top is None or color is None:
        return frozenset(CARDS)
    return frozenset(c for c in CARDS if COLOR_OF[c] in (color, None) or FACE_OF[c] == FACE_OF[top])


@cache
def bluffing(draw_four_test: str, top: Card | None, color: Color | None) -> frozenset[Card]:
    """The cards that make a W+4 a bluff, if the hand holds one."""
    if draw_four_test == "any_card":
        return matching(top, color) - {DRAW_FOUR}
    return frozenset(card for card in CARDS if color and COLOR_OF[card] == color)


@cache
def set_mates(multi_play: str, first: Card) -> frozenset[Card]:
    """The cards that may follow this one in a set."""
    face = FACE_OF[first]
    if multi_play == "off" or first in WILDS or (multi_play == "numbers" and face not in NUMBERS):
        return frozenset()
    if multi_play == "identical":
        return frozenset({first})
    return frozenset(card for card in CARDS if FACE_OF[card] == face)
