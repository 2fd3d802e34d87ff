"""Sets of cards as integers, a bit for each copy, so that odds are an `&` and a count of bits."""

from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

from uno_protocol.cards import Card
from uno_protocol.decks import Side

CardSet: TypeAlias = int


class CardSets:
    """The sets of one side of a deck."""

    def __init__(self, side: Side) -> None:
        self.any: CardSet = (1 << len(side.cards)) - 1
        self._only: dict[Card, CardSet] = dict.fromkeys(side.cards, 0)
        for place, card in enumerate(side.cards):
            self._only[card] |= 1 << place
        self.all_copies = cache(self._all_copies)

    def _all_copies(self, cards: frozenset[Card]) -> CardSet:
        return sum(self._only.get(card, 0) for card in cards)

    def each(self, cards: Iterable[Card]) -> list[CardSet]:
        """For each card, all of its copies."""
        return [self._only[card] for card in cards]

    def without(self, gone: Iterable[Card]) -> CardSet:
        """The whole side, less one copy for each card that is gone."""
        cards = self.any
        for card in gone:
            copies = cards & self._only[card]
            cards ^= copies & -copies
        return cards


card_sets = cache(CardSets)
