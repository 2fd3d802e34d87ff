"""How far the latest move's motion has got. Its stamps stay until the next; the rest is brief."""

from collections.abc import Iterator

from uno_client.net.connection import Update
from uno_client.play.moments import Flight, Moment
from uno_protocol.cards import Card
from uno_protocol.events import Challenged, Dealt, Played
from uno_protocol.messages import Result, Table

FLASH_SECONDS = 0.4
_FLIGHT_SECONDS = 0.2
_STAGGER_SECONDS = 0.1
_ROUND_WON_SECONDS = 2.2
_MATCH_WON_SECONDS = 6.0
# A card moves whole cells at a time, so more frames would cost a slow line bytes and show no more.
_FRAME_SECONDS = 1 / 20
_CONFETTI_FRAME_SECONDS = 1 / 10


class Animation:
    def __init__(self) -> None:
        self.moment: Moment | None = None
        self.covered: Card | None = None  # the card under the top one
        self.seconds = 0.0  # how long it lasts
        self._top: Card | None = None
        self._start = 0.0

    def hear(self, update: Update, now: float, motion: bool) -> None:
        if isinstance(update, Result):
            match_won = update.final and update.round > 1
            self.moment, seconds = None, _MATCH_WON_SECONDS if match_won else _ROUND_WON_SECONDS
        elif isinstance(update, Table):
            self._cover(update)
            self.moment = moment = Moment(update)
            flash = FLASH_SECONDS if moment.stamps or moment.headline else 0
            seconds = max([flash, *(delay + _FLIGHT_SECONDS for _, delay in self._departures())])
        else:
            return
        self._start, self.seconds = now, seconds * motion

    def _cover(self, table: Table) -> None:
        for event in table.events:
            if isinstance(event, Played):
                self.covered = self._top
            elif isinstance(event, Dealt) or (isinstance(event, Challenged) and event.returned):
                self.covered = None
        self._top = table.top

    def age(self, now: float) -> float | None:
        """None once all is still."""
        return now - self._start if now < self._start + self.seconds else None

    def next_frame(self, now: float) -> float | None:
        if self.age(now) is None:
            return None
        return _FRAME_SECONDS if self.moment else _CONFETTI_FRAME_SECONDS

    def in_flight(self, now: float) -> list[tuple[Flight, float]]:
        """Each with how much of its way it has gone."""
        if (age := self.age(now)) is None:
            return []
        gone = ((flight, (age - delay) / _FLIGHT_SECONDS) for flight, delay in self._departures())
        return [(flight, part) for flight, part in gone if 0 < part < 1]

    def card_in_flight(self, now: float) -> bool:
        """The first card played has not landed yet."""
        age, flights = self.age(now), self.moment.flights if self.moment else []
        return age is not None and age < _FLIGHT_SECONDS and any(each.card for each in flights)

    def _departures(self) -> Iterator[tuple[Flight, float]]:
        for index, flight in enumerate(self.moment.flights if self.moment else ()):
            yield flight, index * _STAGGER_SECONDS
