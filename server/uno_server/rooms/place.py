"""A place is what a player enters by its id: a room, or a tournament. Each is in one at most."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, Protocol

from uno_protocol.messages import Left, Listing
from uno_protocol.requests import Action, Join, RoomRequest
from uno_server.rooms.clock import Clock, SleepWatch
from uno_server.rooms.outbox import Outbox
from uno_server.rooms.player import Player
from uno_server.rooms.roster import Roster
from uno_server.storage.store import Store


class Filing(NamedTuple):
    """What the directory files a place under."""

    id: str
    players: tuple[Player, ...]  # all who are in it, online or not. With none, it is gone
    opened_from: str | None  # an address other than loopback
    private: bool  # kept out of the lobby
    busy: bool  # listed after the places that can be joined


class Place(Protocol):
    """Its methods raise `Refusal` for a request that they turn down."""

    @property
    def features(self) -> Sequence[str]:
        """What a client must be able to play, to come in."""

    @property
    def under_way(self) -> bool: ...

    def entry(self) -> Filing: ...

    def listing(self) -> Listing: ...

    def has_seat(self, player: Player) -> bool:
        """Whether they play or organise here, so that going elsewhere needs `leave`."""

    def check_join(self, player: Player, request: Join, now: float) -> None:
        """Changes nothing. If it passes, so does the request itself."""

    def handle(self, player: Player, request: RoomRequest | Join, now: float) -> None: ...

    def act(self, player: Player, action: Action, now: float) -> None: ...

    def connect(self, player: Player, now: float, *, was_offline: bool) -> None: ...

    def disconnect(self, player: Player, now: float) -> None: ...

    def restart_clocks(self, now: float) -> None:
        """After a restart, a sleep or a full disk: time that nobody could use is not counted."""

    def stop(self) -> None:
        """Cancels its alarms."""


class Index(Protocol):
    """What a place needs of the directory."""

    def unused_id(self, private: bool) -> str: ...

    def update(self, place: Place) -> None:
        """Call it whenever the place's entry or listing may have changed."""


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

    def see_off(self, player: Player, why: Left) -> None:
        """Tells a player why they are out of their place: now, or when they next connect."""
        self.outbox.tell(player, why)
        self.roster.remember(player.id, None if player.link else why)
