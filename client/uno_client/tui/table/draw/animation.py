"""The timing of what moves. A move's stamps stay until the next move; all else is brief."""

from collections.abc import Iterator
from typing import NamedTuple

from uno_client.net.connection import Update
from uno_client.play.moments import Flight, Moment
from uno_protocol.cards import Card
from uno_protocol.events import Challenged, Dealt, Drew, Played
from uno_protocol.messages import Result, Table

FLASH_SECONDS = 0.4
_FLIGHT_SECONDS = 0.2
_STAGGER_SECONDS = 0.1
_TURN_OVER_SECONDS = 0.4
_REVEAL_SECONDS = 0.15  # for each card of a Roulette
_READ_SECONDS = 4.0  # to read a Roulette's cards, after the last is turned up
_WINNING_CARD_SECONDS = 1.6
_ROUND_WON_SECONDS = 2.2
_MATCH_WON_SECONDS = 6.0
# A card moves whole cells at a time, so more frames would cost a slow line bytes and show no more.
_FRAME_SECONDS = 1 / 20
_CONFETTI_FRAME_SECONDS = 1 / 10


class Roulette(NamedTuple):
    drew: Drew
    start: float

    def cards(self, now: float) -> list[Card]:
        """The cards that have been turned up so far."""
        return list(self.drew.cards[: 1 + int((now - self.start) / _REVEAL_SECONDS)])

    @property
    def end(self) -> float:
        return self.start + len(self.drew.cards) * _REVEAL_SECONDS + _READ_SECONDS


class Animation:
    def __init__(self) -> None:
        self.moment: Moment | None = None
        self.covered: Card | None = None  # the card under the top one
        self.seconds = 0.0  # how long the current motion lasts
        self.roulette: Roulette | None = None  # outlasts the next move, which may come at once
        self.holding = False  # the round is over, and its winning card is still in view
        self._table: Table | None = None
        self._flipped = False
        self._start = 0.0

    def hear(self, update: Update, now: float, motion: bool) -> None:
        if not isinstance(update, Table):
            return
        before, self._table = self._table, update
        self._flipped = bool(before and before.side != update.side and not before.over)
        self.holding = bool(before and not before.over and update.over and update.events)
        for event in update.events:
            if isinstance(event, Played):
                self.covered = before.top if before and not self._flipped else None
            elif isinstance(event, Dealt) or (isinstance(event, Challenged) and event.returned):
                self.covered = self.roulette = None
            elif isinstance(event, Drew) and event.cards:
                skipped = 0 if motion else len(event.cards) * _REVEAL_SECONDS
                self.roulette = Roulette(event, now - skipped)
        self.moment = moment = Moment(update)
        flash = FLASH_SECONDS if moment.stamps or moment.headline else 0
        flights = (delay + _FLIGHT_SECONDS for _flight, delay in self._departures())
        self._start = now
        self.seconds = motion * max(flash, self._flipped * _TURN_OVER_SECONDS, *flights)

    def forget_table(self) -> None:
        """The next table may have other seats and another deck, and its deal may go unheard."""
        self._table = self.covered = self.roulette = None

    def celebrate(self, result: Result, now: float, motion: bool) -> None:
        """Starts the confetti, once the result is on the screen."""
        seconds = _MATCH_WON_SECONDS if result.final and result.round > 1 else _ROUND_WON_SECONDS
        self.moment = self.roulette = None
        self._start, self.seconds, self.holding = now, seconds * motion, False

    def hold_left(self, now: float) -> float:
        """How much longer the winning card stays."""
        return max(0.0, self._start + _WINNING_CARD_SECONDS - now) if self.holding else 0.0

    def turned_over(self, now: float) -> float:
        """How much of its width a card shows, which is all of it except just after a flip."""
        age = self.age(now) if self._flipped and self.moment else None
        return 1.0 if age is None else min(1.0, age / _TURN_OVER_SECONDS)

    def age(self, now: float) -> float | None:
        """The seconds since the motion began, or None once it has ended."""
        return now - self._start if now < self._start + self.seconds else None

    def next_frame(self, now: float) -> float | None:
        """The seconds until the next frame, or None if nothing is moving."""
        if self.age(now) is not None:
            return _FRAME_SECONDS if self.moment else _CONFETTI_FRAME_SECONDS
        if self.roulette and (left := self.roulette.end - now) > 0:
            return _REVEAL_SECONDS if left > _READ_SECONDS else left
        return None

    def in_flight(self, now: float) -> list[tuple[Flight, float]]:
        """The cards in the air, each with how much of its way it has gone."""
        if (age := self.age(now)) is None:
            return []
        gone = ((flight, (age - delay) / _FLIGHT_SECONDS) for flight, delay in self._departures())
        return [(flight, part) for flight, part in gone if 0 < part < 1]

    def card_in_flight(self, now: float) -> bool:
        """Whether the first card played has yet to land on the pile."""
        age = self.age(now)
        if self._flipped or age is None or age >= _FLIGHT_SECONDS:
            return False
        return any(flight.end == "pile" for flight, _delay in self._departures())

    def _departures(self) -> Iterator[tuple[Flight, float]]:
        for index, flight in enumerate(self.moment.flights if self.moment else ()):
            yield flight, index * _STAGGER_SECONDS
