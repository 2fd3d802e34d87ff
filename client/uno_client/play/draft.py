"""A half-made play, until it has its colour and target, and how it marks the cards in hand."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from uno_client.net.state import State
from uno_client.play.available import is_bluff
from uno_client.text.cards import card_name
from uno_client.text.i18n import _, ngettext
from uno_protocol.cards import Card, Color, kind_of, sort_cards
from uno_protocol.messages import Hand, Table
from uno_protocol.requests import Play

_NEARLY_OUT = 3  # cards. Before that, which of them cannot finish is only clutter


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


class Held(NamedTuple):
    card: Card
    playable: bool  # while a set is being gathered: it can join
    new: bool
    bluff: bool
    no_finish: bool  # only once the hand is nearly out
    order: int  # its place in the half-made play, from 1; 0 if it is not in it
    goes_with: bool = False  # under the Discard All that is picked or pointed at


def held_cards(state: State, draft: Draft | None = None, pointed: Card | None = None) -> list[Held]:
    if not (hand := state.hand):
        return []
    new, laid = Counter(state.new_cards), list(draft.cards if draft else ())
    playable = draft.joinable if draft and draft.gathering else hand.playable
    taken = draft.goes_with if draft else hand.takes.get(pointed or "", [])
    nearly_out = len(hand.cards) - max(map(len, hand.sets.values()), default=0) <= _NEARLY_OUT
    held = []
    for card in sort_cards(hand.cards):
        if order := laid.index(card) + 1 if card in laid else 0:
            laid[order - 1] = ""  # a copy of it may follow
        marks = new[card] > 0, is_bluff(state, card), nearly_out and card in hand.no_finish
        goes_with = card in taken and not order
        held.append(Held(card, card in playable and not order, *marks, order, goes_with))
        new[card] -= 1
    return held
