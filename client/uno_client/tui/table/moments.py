"""What the latest move should draw the eye to. Stamps stay until the next; the rest is brief."""

from typing import Literal, NamedTuple, TypeAlias

from uno_client.net.connection import Update
from uno_client.text.i18n import N_
from uno_protocol import events
from uno_protocol.cards import Card
from uno_protocol.messages import Result, Table

FLIGHT_SECONDS = 0.22
STAGGER_SECONDS = 0.07
FLASH_SECONDS = 0.6
CONFETTI_SECONDS = 2.2
_MOST_FLIGHTS = 6

Place: TypeAlias = int | Literal["deck", "pile"]


class Stamp(NamedTuple):
    words: str  # untranslated, and may name {count}
    harsh: bool = False
    cards: int = 0


class Flight(NamedTuple):
    card: Card | None  # none: face down
    start: Place
    end: Place
    delay: float


class Moments:
    def __init__(self) -> None:
        self.stamps: dict[int, Stamp] = {}
        self.headline: Stamp | None = None  # concerns the whole table
        self.flights: list[Flight] = []
        self.covered: Card | None = None  # the card under the top one
        self._top: Card | None = None
        self._start = self._end = 0.0

    def age(self, now: float) -> float | None:
        """None once all is still."""
        return now - self._start if now < self._end else None

    def hear(self, update: Update, now: float, motion: bool) -> None:
        if isinstance(update, Result):
            self._start, self._end = now, now + CONFETTI_SECONDS * motion
        elif isinstance(update, Table):
            self.stamps, self.headline, self.flights = {}, None, []
            for event in update.events:
                self._stamp(event)
                self._fly(event, update)
            self._top = update.top
            landings = [flight.delay + FLIGHT_SECONDS for flight in self.flights]
            flash = FLASH_SECONDS if self.stamps or self.headline else 0
            self._start, self._end = now, now + max([flash, *landings]) * motion

    def _stamp(self, event: events.Event) -> None:
        match event:
            case events.Played(seat, jumped=True):
                self.stamps[seat] = Stamp(N_("JUMP IN"))
            case events.Skipped(seat):
                self.stamps[seat] = Stamp(N_("SKIPPED"), harsh=True)
            case events.Drew(seat, count, "caught"):
                self.stamps[seat] = Stamp(N_("CAUGHT +{count}"), True, count)
            case events.Drew(seat, count, "bluff"):
                self.stamps[seat] = Stamp(N_("BLUFF +{count}"), True, count)
            case events.Drew(seat, count, reason):
                self.stamps[seat] = Stamp("+{count}", reason != "turn", count)
            case events.Swapped(seat, target):
                self.stamps[seat] = self.stamps[target] = self.headline = Stamp(N_("SWAP"))
            case events.Challenged():
                self.headline = Stamp(N_("BLUFF!") if event.bluff else N_("NO BLUFF"), event.bluff)
            case events.Called():
                self.headline = Stamp(N_("UNO!"))
            case events.Reversed():
                self.headline = Stamp(N_("REVERSE"))
            case events.Rotated():
                self.headline = Stamp(N_("HANDS MOVE ON"))
            case events.Redealt():
                self.headline = Stamp(N_("SHUFFLE"))

    def _fly(self, event: events.Event, table: Table) -> None:
        seats = [seat for seat in range(len(table.counts)) if seat not in table.out]
        routes: list[tuple[Place, Place]] = []
        match event:
            case events.Played(seat, card):
                self.covered = self._top
                self.flights.append(Flight(card, seat, "pile", 0))
            case events.Drew(seat, count):
                routes = [("deck", seat)] * min(count, _MOST_FLIGHTS)
            case events.Swapped(seat, target):
                routes = [(seat, target), (target, seat)] * 2
            case events.Rotated(direction):
                routes = [(at, seats[(i + direction) % len(seats)]) for i, at in enumerate(seats)]
            case events.Dealt() | events.Redealt():
                self.covered = self.covered if isinstance(event, events.Redealt) else None
                routes = [("deck", seat) for seat in seats]
            case events.Challenged(returned=True):
                self.covered = None
        wait = FLIGHT_SECONDS if self.flights else 0
        for index, (start, end) in enumerate(routes):
            self.flights.append(Flight(None, start, end, wait + index * STAGGER_SECONDS))
