"""A place is a room or a tournament. A player enters one by its id, and is in one at most."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, Protocol

from uno_protocol.messages import Left, Listing
from uno_protocol.requests import Action, Join, RoomRequest
from uno_server.rooms.clock import Clock, SleepWatch
from uno_server.rooms.outbox import Outbox
from uno_server.rooms.person import Person
from uno_server.rooms.roster import Roster
from uno_server.storage.store import Store


class Filing(NamedTuple):
    """What the directory files a place under."""

    id: str
    players: tuple[Person, ...]  # everyone inside, online or not. An empty place is dropped
    opened_from: str | None  # an address other than loopback
    private: bool  # kept out of the lobby
    busy: bool  # listed after the places that can be joined


class Place(Protocol):
    """What the hub needs of a room or a tournament. A request turned down raises `Refusal`."""

    @property
    def features(self) -> Sequence[str]:
        """The features that a client needs in order to enter."""

    @property
    def under_way(self) -> bool: ...

    def entry(self) -> Filing: ...

    def listing(self) -> Listing: ...

    def has_seat(self, player: Person) -> bool:
        """Whether the player plays or organises here, and so needs `leave` to go elsewhere."""

    def check_join(self, player: Person, request: Join, now: float) -> None:
        """Refuses a join that `handle` would refuse, and changes nothing."""

    def handle(self, player: Person, request: RoomRequest | Join, now: float) -> None: ...

    def act(self, player: Person, action: Action, now: float) -> None: ...

    def connect(self, player: Person, now: float, *, was_offline: bool) -> None: ...

    def disconnect(self, player: Person, now: float) -> None: ...

    def restart_clocks(self, now: float) -> None:
        """Writes off the time that a restart, a sleep or a full disk kept anyone from using."""

    def stop(self) -> None:
        """Cancels the place's alarms."""


class Index(Protocol):
    """What a place needs of the directory."""

    def unused_id(self, private: bool) -> str: ...

    def update(self, place: Place) -> None:
        """Files the place afresh. Call this whenever its entry or listing may have changed."""


@dataclass(frozen=True, slots=True)
class Services:
    """What all places share."""

    clock: Clock
    sleep: SleepWatch
    rng: Random
    store: Store
    outbox: Outbox
    roster: Roster
    directory: Index
    solo: bool  # nothing expires

    def see_off(self, player: Person, why: Left) -> None:
        """Tells a player why they are out of their place: now, or when they next connect."""
        self.outbox.tell(player, why)
        self.roster.remember(player.id, None if player.link else why)
