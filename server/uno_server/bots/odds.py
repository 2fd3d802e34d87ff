"""The chances of unseen cards.

A set of cards is an integer with a bit for each copy, so odds are an `&` and a count of bits.
"""

from collections import Counter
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


class Odds:
    """The chances at one moment, with every card that is out of sight equally likely."""

    def __init__(self, sets: CardSets, hands: list[list[CardSet]], unseen: CardSet) -> None:
        self._sets, self._unseen = sets, unseen
        self._hands = [
            [
                (pool, pool.bit_count(), count)
                for guess, count in Counter(hand).items()
                if (pool := guess & unseen)
            ]
            for hand in hands
        ]

    def share(self, cards: frozenset[Card]) -> float:
        """The part of all unseen cards that these make up."""
        wanted = self._sets.all_copies(cards)
        return (wanted & self._unseen).bit_count() / (self._unseen.bit_count() or 1)

    def holds(self, seat: int, cards: frozenset[Card]) -> float:
        """The chance that the seat holds at least one of these."""
        wanted, none = self._sets.all_copies(cards), 1.0
        for pool, size, count in self._hands[seat]:
            none *= (1 - (pool & wanted).bit_count() / size) ** count
        return 1 - none
