"""What the latest move should draw the eye to: stamps on the seats, and the cards that travel."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from uno_client.text.i18n import N_, _
from uno_protocol import events
from uno_protocol.cards import Card, kind_of
from uno_protocol.messages import Table

_MOST_DRAWS = 4  # cards shown flying for one event
_MOVES = (events.Played, events.Drew, events.Passed, events.Challenged, events.Named)

Place: TypeAlias = int | Literal["deck", "pile"]


class Stamp(NamedTuple):
    words: str  # untranslated, and may name {count}
    harsh: bool = False
    cards: int = 0

    @property
    def text(self) -> str:
        return _(self.words).format(count=self.cards)


class Flight(NamedTuple):
    card: Card | None  # none: face down
    start: Place
    end: Place


class Moment:
    def __init__(self, table: Table) -> None:
        self.stamps: dict[int, Stamp] = {}
        self.headline: Stamp | None = None  # concerns the whole table
        self.flights: list[Flight] = []
        self.flipped = False
        self.turned: Sequence[Card] = ()  # face up in a Roulette, in the order drawn
        for event in table.events:
            self._stamp(event)
            self.flights += _flights(event, table)
        if table.penalty and _stacked(table):
            self.headline = Stamp(N_("STACK +{count}"), True, table.penalty)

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
            case events.Drew(seat, count, "roulette"):
                self.stamps[seat] = Stamp("+{count}", True, count)
                self.headline = Stamp(N_("ROULETTE +{count}"), True, count)
                self.turned = event.cards
            case events.Drew(seat, count, reason):
                self.stamps[seat] = Stamp("+{count}", reason != "turn", count)
            case events.Deflected(seat, _, count):
                self.stamps[seat] = Stamp(N_("SENT ON"))
                self.headline = Stamp(N_("+{count} SENT ON"), True, count)
            case events.Swapped(seat, target):
                self.stamps[seat] = self.stamps[target] = self.headline = Stamp(N_("SWAP"))
            case events.Challenged():
                self.headline = Stamp(N_("BLUFF!") if event.bluff else N_("NO BLUFF"), event.bluff)
            case events.Called():
                self.headline = Stamp(N_("UNO!"))
            case events.Reversed():
                self.headline = self.headline or Stamp(N_("REVERSE"))
            case events.Rotated():
                self.headline = Stamp(N_("HANDS MOVE ON"))
            case events.Redealt():
                self.headline = Stamp(N_("SHUFFLE"))
            case events.Flipped():
                self.headline, self.flipped = Stamp(N_("FLIP")), True
            case events.SkippedAll():
                self.headline = Stamp(N_("ALL SKIPPED"), harsh=True)
            case events.Discarded(cards=cards) if cards:
                self.headline = Stamp(N_("DISCARD ALL"))
            case events.KnockedOut(seat):
                self.stamps[seat] = self.headline = Stamp(N_("KNOCKED OUT"), harsh=True)


def mover_of(happened: Sequence[events.Event]) -> int | None:
    """The seat whose move it was. None for a deal, a call, a catch and a timeout."""
    first = next(iter(happened), None)
    return first.seat if isinstance(first, _MOVES) else None


def _stacked(table: Table) -> bool:
    """Whether the cards just played have added to a penalty that was already waiting."""
    played = [event.card for event in table.events if isinstance(event, events.Played)]
    return 0 < sum(kind_of(card).penalty for card in played) < table.penalty


def _flights(event: events.Event, table: Table) -> list[Flight]:
    gone = (*table.out, *table.knocked_out)
    seats = [seat for seat in range(len(table.counts)) if seat not in gone]
    match event:
        case events.Played(seat, card):
            return [Flight(card, seat, "pile")]
        case events.Drew(seat, reason="roulette"):
            return [Flight(card, "deck", seat) for card in event.cards[-_MOST_DRAWS:]]
        case events.Discarded(seat, cards):
            return [Flight(card, seat, "pile") for card in cards[:_MOST_DRAWS]]
        case events.KnockedOut(seat):
            return [Flight(None, seat, "deck")] * _MOST_DRAWS
        case events.Drew(seat, count):
            return [Flight(None, "deck", seat)] * min(count, _MOST_DRAWS)
        case events.Swapped(seat, target):
            return [Flight(None, seat, target), Flight(None, target, seat)]
        case events.Rotated(way):
            return [Flight(None, at, seats[(i + way) % len(seats)]) for i, at in enumerate(seats)]
        case events.Dealt() | events.Redealt():
            return [Flight(None, "deck", seat) for seat in seats]
    return []
