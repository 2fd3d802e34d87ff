"""Sets of cards as integers, a bit for each copy, so that odds are an `&` and a count of bits."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Final, TypeAlias

from uno_protocol.cards import CARDS, DECKS, Card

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


@cache
def all_copies(cards: frozenset[Card]) -> CardSet:
    return sum(ONLY[card] for card in cards)


def without(cards: CardSet, gone: Iterable[Card]) -> CardSet:
    """Takes out one copy for each card that is gone."""
    for card in gone:
        copies = cards & ONLY[card]
        cards ^= copies & -copies
    return cards
