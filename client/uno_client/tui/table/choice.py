"""A card that waits for its colour or its swap target before it is sent."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from uno_protocol.cards import COLOR_OF, COLORS, WILDS, Card
from uno_protocol.messages import Hand, Table


@dataclass
class Choice:
    card: Card
    targets: Sequence[int]  # empty when a colour is asked for
    index: int

    @classmethod
    def needed_for(cls, card: Card, hand: Hand, table: Table) -> Self | None:
        """It starts on the likeliest answer: the longest colour, or the smallest hand."""
        if card in WILDS and card in hand.playable:
            held = [COLOR_OF[each] for each in hand.cards]
            return cls(card, (), COLORS.index(max(COLORS, key=held.count)))
        if card in hand.swaps and len(hand.targets) > 1:
            counts = [table.counts[seat] for seat in hand.targets]
            return cls(card, hand.targets, counts.index(min(counts)))
        return None

    @property
    def size(self) -> int:
        return len(self.targets or COLORS)
