"""Sets of cards as integers, a bit for each copy, so that odds are an `&` and a count of bits."""

from collections import Counter
from collections.abc import Iterable
from typing import Final, TypeAlias

from uno_protocol.cards import CARDS, COLOR_OF, COLORS, DECKS, FACE_OF, Card, Color

CardSet: TypeAlias = int

_MOST_COPIES = 4
_FIRST_BIT = {card: place * _MOST_COPIES for place, card in enumerate(CARDS)}


def _copies(card: Card, count: int) -> CardSet:
    return ((1 << count) - 1) << _FIRST_BIT[card]


ONLY: Final = {card: _copies(card, _MOST_COPIES) for card in CARDS}
ANY: Final = sum(ONLY.values())
WHOLE_DECK: Final = {
    name: sum(_copies(card, count) for card, count in Counter(deck).items())
    for name, deck in DECKS.items()
}
OF_COLOR: Final = {
    color: sum(ONLY[card] for card in CARDS if COLOR_OF[card] == color) for color in (*COLORS, None)
}
_OF_FACE = {
    face: sum(ONLY[card] for card in CARDS if FACE_OF[card] == face)
    for face in set(FACE_OF.values())
}


def going_on(top: Card | None, color: Color | None) -> CardSet:
    if top is None or color is None:
        return ANY
    return OF_COLOR[color] | OF_COLOR[None] | _OF_FACE[FACE_OF[top]]


def without(cards: CardSet, gone: Iterable[Card]) -> CardSet:
    """Takes out one copy for each card that is gone."""
    for card in gone:
        copies = cards & ONLY[card]
        cards ^= copies & -copies
    return cards
