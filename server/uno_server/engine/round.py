"""A position, and the two things that every rule does to it: move the turn and take cards."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from msgspec import Struct

from uno_protocol.cards import Card, Color, color_of
from uno_protocol.decks import Deck
from uno_protocol.events import DrawReason, Drew, Event, KnockedOut, Refilled, Skipped, Stalled
from uno_protocol.messages import Shown
from uno_protocol.settings import KNOCKED_OUT_POINTS, MOST_REFILLS, Rules

Shuffle: TypeAlias = Callable[[list[Card]], None]
Naming: TypeAlias = Literal["roulette", "flip"]


class Suspect(Struct, frozen=True, array_like=True):
    """A play that can still be challenged, with the facts as they were when it was made."""

    seat: int
    bluff: bool
    rest_of_hand: list[Card]
    color_before: Color | None


@dataclass(slots=True)
class Round:
    """With a two-sided deck, each card in a hand or a pile is a `flipping.TwoSided`."""

    rules: Rules
    shuffle: Shuffle
    hands: list[list[Card]]
    draw_pile: list[Card]  # the top is last, in both piles
    pile: list[Card] = field(default_factory=list)
    color: Color | None = None
    turn: int = 0
    direction: int = 1
    side: int = 0  # of the deck's sides
    penalty: int = 0  # cards waiting to be drawn
    until: Color | None = None  # or the colour to draw for
    deflected: Card | None = None  # the penalty's last draw card, once a deflection covers it
    drawn: Card | None = None  # waiting to be played or kept
    naming: Naming | None = None  # why the player on turn owes a colour
    exposed: int | None = None
    suspect: Suspect | None = None
    out: tuple[int, ...] = ()
    knocked_out: tuple[int, ...] = ()
    refills: int = 0
    over: bool = False
    events: list[Event] = field(default_factory=list)  # of the action being applied
    shown: Shown | None = None  # left by a challenge, for `take_shown`
    deck: Deck = field(init=False)

    def __post_init__(self) -> None:
        self.deck = self.rules.cards

    @property
    def top(self) -> Card | None:
        return str(self.pile[-1]) if self.pile else None

    @property
    def colors(self) -> tuple[Color, ...]:
        return self.deck.sides[self.side].colors

    def is_in(self, seat: int) -> bool:
        return seat not in self.out and seat not in self.knocked_out

    def seats_in(self) -> list[int]:
        return [*filter(self.is_in, range(len(self.hands)))]

    def others(self, seat: int) -> list[int]:
        return [other for other in self.seats_in() if other != seat]

    def after(self, seat: int) -> int:
        """The next seat that is still in the round, or this one if there is no other."""
        for _ in self.hands:
            seat = (seat + self.direction) % len(self.hands)
            if seat not in self.out and seat not in self.knocked_out:
                break
        return seat

    def worth(self, seat: int) -> int:
        """The points in a seat's hand, by the side that is up."""
        if seat in self.knocked_out:
            return KNOCKED_OUT_POINTS
        return sum(self.deck.points[card] for card in self.hands[seat])

    def skip(self) -> None:
        if not self.over:
            self.events.append(Skipped(self.turn))
        self.turn = self.after(self.turn)

    def take_card(self, seat: int) -> Card | None:
        """Moves the top of the draw pile into a hand, unless there is none or the hand is full."""
        hand = self.hands[seat]
        if 0 < self.rules.knockout <= len(hand):
            return None
        if not self.draw_pile:
            # A challenge may yet uncover the card under the top one.
            kept = 2 if self.suspect else 1
            if len(self.pile) <= kept:
                return None
            self.draw_pile, self.pile = self.pile[:-kept], self.pile[-kept:]
            self.shuffle(self.draw_pile)
            self.refills += 1
            self.events.append(Refilled(len(self.draw_pile)))
        card = self.draw_pile.pop()
        hand.append(card)
        return card

    def take_cards(
        self, seat: int, owed: int, reason: DrawReason, until: Color | None = None
    ) -> None:
        """Draws until the colour comes, and then `owed` more. A shortfall is forgiven."""
        hand, held = self.hands[seat], len(self.hands[seat])
        while until and (card := self.take_card(seat)) and color_of(card) != until:
            pass
        for _ in range(owed):
            self.take_card(seat)
        face_up = [*map(str, hand[held:])] if reason == "roulette" else ()
        self.finish_draw(Drew(seat, len(hand) - held, reason, until, face_up))

    def take_penalty(self, reason: DrawReason = "penalty") -> None:
        self.suspect = self.deflected = None
        self.take_cards(self.turn, self.penalty, reason, self.until)
        self.penalty, self.until = 0, None
        self.turn = self.after(self.turn)

    def finish_draw(self, drew: Drew) -> None:
        self.events.append(drew)
        if self.exposed == drew.seat:
            self.exposed = None
        if 0 < self.rules.knockout <= len(self.hands[drew.seat]):
            self._knock_out(drew.seat)
        if self.refills >= MOST_REFILLS and not self.over and drew.reason != "caught":
            self.events.append(Stalled())
            self._stop()

    def _knock_out(self, seat: int) -> None:
        self.events.append(KnockedOut(seat, len(self.hands[seat])))
        self.draw_pile[:0], self.hands[seat] = self.hands[seat], []
        self.knocked_out += (seat,)
        if len(self.seats_in()) <= 1:
            self._stop()

    def _stop(self) -> None:
        """Ends the round. If nobody has gone out, the lowest hand still in counts as first out."""
        self.over, self.exposed = True, None
        self.out = self.out or (min(self.seats_in(), key=self.worth),)
