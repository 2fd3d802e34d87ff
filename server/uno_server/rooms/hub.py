"""Greets each link, passes its requests to the player's place, and restores places at start."""

import logging
from collections.abc import Callable
from random import Random

from uno_protocol import VERSION
from uno_protocol.codec import encode
from uno_protocol.keys import player_id
from uno_protocol.labels import checked_name
from uno_protocol.messages import Notice, Welcome
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import (
    Action,
    Back,
    Create,
    Hello,
    Join,
    Leave,
    ListRooms,
    ListStandings,
    Ping,
    Prove,
    Rename,
    Request,
)
from uno_protocol.tournaments import Bell, CreateTournament
from uno_server.rooms.clock import Clock, SleepWatch
from uno_server.rooms.directory import Directory
from uno_server.rooms.entrance import Entrance
from uno_server.rooms.lobby import LobbyFeed
from uno_server.rooms.outbox import Outbox
from uno_server.rooms.person import Link, Person
from uno_server.rooms.place import Place, Services
from uno_server.rooms.room.room import RunningRoom
from uno_server.rooms.room.state import RoomState, unpack
from uno_server.rooms.roster import Roster
from uno_server.rooms.tournament.tournament import RunningTournament, restore_all
from uno_server.storage.store import Store

log = logging.getLogger(__name__)

_HEARTBEAT_SECONDS = 1


class Hub:
    """The network layer's way in. A request that is turned down raises `Refusal`."""

    def __init__(
        self,
        clock: Clock,
        store: Store,
        rng: Random,
        *,
        solo: bool = False,
        wall_clock: Callable[[], float] | None = None,
    ) -> None:
        self.outbox = Outbox(clock, store, self._saving_changed)
        self.directory = Directory(rng, lambda: self._lobby.changed())
        self.roster = Roster(store, rng)
        self._lobby: LobbyFeed = LobbyFeed(clock, self.outbox, self.directory.page)
        sleep = SleepWatch(wall_clock or clock.time, self._restart_clocks)
        self._services = Services(
            clock, sleep, rng, store, self.outbox, self.roster, self.directory, solo
        )
        self._entrance = Entrance(self._services, self.directory)
        self._restore(clock.time())
        self._heartbeat()

    def greet(self, link: Link, hello: Hello, now: float, vouched: bytes | None = None) -> Person:
        """Connects a player. `vouched` is their id if the SSH door knows it: no token is needed."""
        if VERSION not in hello.versions:
            raise Refusal(Code.UNSUPPORTED_VERSION, versions=VERSION)
        name = checked_name(hello.name)
        token = "" if vouched else self.roster.valid_token(hello.token, link.origin, now)
        player = self.roster.player(vouched or player_id(token.encode()), name, now)
        older, place = player.link, self.directory.place_of(player)
        if older and older.serial > link.serial:  # from a try that the client has given up on
            raise Refusal(Code.REPLACED)
        if place and not set(place.features).issubset(hello.features):
            if not (older or place.has_seat(player)):  # or a watcher would stay locked out
                place.handle(player, Leave(), now)
            raise Refusal(Code.NEEDS_UPDATE, names=name)
        player.connect(link, hello.features)
        self._lobby.forget(player)
        self.outbox.tell(player, Welcome(VERSION, token, place.entry().id if place else None))
        untold = self.roster.take_untold(player.id)
        if place:
            place.connect(player, now, was_offline=older is None)
        elif untold:
            self.outbox.tell(player, untold)
        if older:
            older.dismiss(Refusal(Code.REPLACED))
        return player

    def part(self, link: Link, player: Person, now: float) -> None:
        if player.link is not link:  # an old connection closing late
            return
        player.disconnect(now)
        self._lobby.forget(player)
        self.roster.remember(player.id)
        if place := self.directory.place_of(player):
            place.disconnect(player, now)

    def handle(self, player: Person, request: Request, now: float) -> None:
        """Carries out a greeted player's request. The session answers pings itself."""
        place = self.directory.place_of(player)
        match request:
            case Action():
                _entered(place).act(player, request, now)
            case Hello() | Ping() | Prove():
                raise Refusal(Code.ALREADY_GREETED)
            case Create() | CreateTournament() | Join():
                self._entrance.enter(player, request, now)
                self._lobby.forget(player)
            case Bell():
                if not isinstance(place := _entered(place), RunningTournament):
                    raise Refusal(Code.NO_GAME)
                place.handle(player, request, now)
            case ListRooms() | ListStandings():
                if place:
                    place.handle(player, Back(), now)  # any request is a sign of life
                if isinstance(request, ListRooms):
                    self._lobby.show(player, request)
                else:
                    standings = self._services.store.standings(player.id, request.page)
                    self.outbox.tell(player, standings)
            case Rename(name, None) if place is None:
                player.name = checked_name(name)
            case _:
                _entered(place).handle(player, request, now)

    def in_game(self, player: Person) -> bool:
        place = self.directory.place_of(player)
        return bool(place and place.under_way)

    def shut_down(self) -> bool:
        """Stops every place, and returns whether all is saved. No place hears of links closing."""
        saved = self.outbox.flush_now()
        for player in self.roster.connected():
            player.disconnect(self._services.clock.time())
        for place in self.directory:
            place.stop()
        return saved

    def _restore(self, now: float) -> None:
        tables = []
        for key, room_bytes, round_bytes in self._services.store.load():
            if (state := self._read_room(key, room_bytes, round_bytes, now)) is None:
                continue
            if state.tournament is None:
                RunningRoom(self._services, state, room_bytes).restart_clocks(now)
            else:
                tables.append((state, room_bytes))
        restore_all(self._services, tables, now)

    def _read_room(
        self, key: int, room_bytes: bytes, round_bytes: bytes | None, now: float
    ) -> RoomState | None:
        """Logs a room that cannot be read and returns None, leaving the room in the file."""
        try:
            state = unpack(room_bytes, round_bytes, self._services.rng.shuffle)
        except (ValueError, RecursionError) as error:
            log.error("room #%d cannot be read and was left out: %.100r", key, error)
            return None
        for id in {
            *state.match.book.names,
            *state.match.dealt_to,
            *state.host.banned,
            *state.host.expected,
        }:
            self.roster.remember(id)  # a score, a ban or a welcome waits for them
        state.seats.restore(lambda id, name: self.roster.player(id, name, now))
        return state

    def _heartbeat(self) -> None:
        clock = self._services.clock
        clock.call_at(clock.time() + _HEARTBEAT_SECONDS, self._heartbeat)
        self._services.sleep.check()
        self.outbox.check_for_stall()

    def _saving_changed(self) -> None:
        notice = encode(Notice("saving_paused" if self.outbox.paused else "saving_resumed"))
        for player in self.roster.connected():
            assert player.link
            self.outbox.send_ahead(player.link, notice)
        self._restart_clocks()

    def _restart_clocks(self) -> None:
        now = self._services.clock.time()
        for place in list(self.directory):
            place.restart_clocks(now)


def _entered(place: Place | None) -> Place:
    if place is None:
        raise Refusal(Code.NOT_IN_ROOM)
    return place
