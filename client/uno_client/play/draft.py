"""A half-made play: the cards so far, until it has its colour and its target."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum, auto

from uno_client.text.cards import card_name
from uno_client.text.i18n import _, ngettext
from uno_protocol.cards import Card, Color, kind_of
from uno_protocol.messages import Hand, Table
from uno_protocol.requests import Play


class Need(StrEnum):
    CARDS = auto()  # a set is being gathered, until the player says to play it
    COLOR = auto()
    TARGET = auto()


@dataclass
class Draft:
    hand: Hand
    cards: list[Card]  # in the order to lay them, so the last will lie on top
    gathering: bool = False
    color: Color | None = None
    target: int | None = None

    def __post_init__(self) -> None:
        if len(self.hand.targets) == 1:
            self.target = self.hand.targets[0]

    @property
    def need(self) -> Need | None:
        """What must still be chosen. Nothing is asked about a card that the server will refuse."""
        first = self.cards[0]
        if self.gathering:
            return Need.CARDS
        if first in self.hand.playable and kind_of(first).asks_color and not self.color:
            return Need.COLOR
        return Need.TARGET if self.swaps and self.target is None else None

    @property
    def question(self) -> str:
        if self.need is Need.CARDS and (count := len(self.goes_with)):
            words = ngettext(
                "{count} more card goes with it.", "{count} more cards go with it.", count
            )
            return words.format(count=count)
        if self.need is Need.CARDS:
            return _("{card} will lie on top.").format(card=card_name(self.cards[-1]))
        return _("Which colour?") if self.need is Need.COLOR else _("Swap hands with whom?")

    @property
    def swaps(self) -> bool:
        return self.cards[0] in self.hand.swaps and len(self.cards) < len(self.hand.cards)

    @property
    def goes_with(self) -> list[Card]:
        """The cards that would go under a Discard All."""
        return self.hand.takes.get(self.cards[0], [])

    @property
    def joinable(self) -> list[Card]:
        """The cards, copies too, that can still be added."""
        rest = Counter(self.hand.sets.get(self.cards[0], ())) - Counter(self.cards[1:])
        last = len(self.cards) + 1 == len(self.hand.cards)
        return [card for card in rest.elements() if not (last and card in self.hand.no_finish)]

    def request(self, move: int, *, uno: bool) -> Play:
        card, *more = self.cards
        return Play(move, card, self.color, self.target if self.swaps else None, uno, tuple(more))

    def likeliest_target(self, table: Table) -> int:
        return min(self.hand.targets, key=table.counts.__getitem__)
