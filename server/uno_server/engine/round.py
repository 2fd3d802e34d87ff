"""A position, and the two things that every rule does to it: move the turn and take cards."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from msgspec import Struct

from uno_protocol.cards import Card, Color
from uno_protocol.decks import Deck
from uno_protocol.events import DrawReason, Drew, Event, Refilled, Skipped
from uno_protocol.settings import Rules

Shuffle: TypeAlias = Callable[[list[Card]], None]


class OpenFour(Struct, frozen=True, array_like=True):
    """A W+4 that can still be challenged, with the facts as they were when it was played."""

    seat: int
    bluff: bool
    rest_of_hand: list[Card]
    color_before: Color | None


@dataclass(slots=True)
class Round:
    rules: Rules
    shuffle: Shuffle
    hands: list[list[Card]]
    draw_pile: list[Card]  # the top is last, in both piles
    pile: list[Card] = field(default_factory=list)
    color: Color | None = None
    turn: int = 0
    direction: int = 1
    penalty: int = 0
    deflected: Card | None = None  # the penalty's last +2 or W+4, once a deflection covers it
    drawn: Card | None = None  # waiting to be played or kept
    exposed: int | None = None
    open_four: OpenFour | None = None
    out: tuple[int, ...] = ()
    over: bool = False
    events: list[Event] = field(default_factory=list)  # of the action being applied
    shown: OpenFour | None = None  # left by a challenge, for the caller to take to the challenger
    deck: Deck = field(init=False)

    def __post_init__(self) -> None:
        self.deck = self.rules.cards

    @property
    def top(self) -> Card | None:
        return self.pile[-1] if self.pile else None

    def seats_in(self) -> list[int]:
        return [seat for seat in range(len(self.hands)) if seat not in self.out]

    def others(self, seat: int) -> list[int]:
        return [other for other in self.seats_in() if other != seat]

    def after(self, seat: int) -> int:
        """The next seat that is still in the round."""
        while True:
            seat = (seat + self.direction) % len(self.hands)
            if seat not in self.out:
                return seat

    def skip(self) -> None:
        if not self.over:
            self.events.append(Skipped(self.turn))
        self.turn = self.after(self.turn)

    def take_card(self, seat: int) -> Card | None:
        """Moves the top of the draw pile into a hand; None if there is no card to be had."""
        if not self.draw_pile:
            # A challenge may yet uncover the card under the W+4.
            kept = 2 if self.open_four else 1
            if len(self.pile) <= kept:
                return None
            self.draw_pile, self.pile = self.pile[:-kept], self.pile[-kept:]
            self.shuffle(self.draw_pile)
            self.events.append(Refilled(len(self.draw_pile)))
        card = self.draw_pile.pop()
        self.hands[seat].append(card)
        return card

    def take_cards(self, seat: int, owed: int, reason: DrawReason) -> None:
        """Cards owed that don't exist are forgiven."""
        taken = 0
        while taken < owed and self.take_card(seat):
            taken += 1
        self.events.append(Drew(seat, taken, reason))

    def take_penalty(self, reason: DrawReason = "penalty") -> None:
        self.open_four = self.deflected = None
        self.take_cards(self.turn, self.penalty, reason)
        self.penalty = 0
        self.turn = self.after(self.turn)
