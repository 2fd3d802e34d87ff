"""Where links meet rooms: a greeting, then requests, then a goodbye."""

import logging
from collections.abc import Callable
from random import Random

from uno_protocol import VERSION
from uno_protocol.codec import encode
from uno_protocol.labels import checked_name
from uno_protocol.messages import Notice, Welcome
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import (
    Action,
    Back,
    Create,
    Hello,
    Join,
    ListRooms,
    ListStandings,
    Ping,
    Request,
)
from uno_server.rooms.clock import Clock, SleepWatch
from uno_server.rooms.directory import Directory
from uno_server.rooms.lobby import Lobby
from uno_server.rooms.outbox import Outbox
from uno_server.rooms.player import Link, Player, player_id
from uno_server.rooms.room import old_clients
from uno_server.rooms.room.host import Host
from uno_server.rooms.room.room import Room, Services
from uno_server.rooms.room.setup import Setup
from uno_server.rooms.room.state import RoomState, unpack
from uno_server.rooms.roster import Roster
from uno_server.storage.store import Store

log = logging.getLogger(__name__)

_HEARTBEAT_SECONDS = 1


class Hub:
    """Its methods raise `Refusal` for a request that they turn down."""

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
        self._lobby: Lobby = Lobby(clock, self.outbox, self.directory.page)
        sleep = SleepWatch(wall_clock or clock.time, self._restart_clocks)
        self._services = Services(clock, sleep, rng, store, self.outbox, self.directory, solo)
        for key, room, round in store.load():
            self._restore(key, room, round)
        self._heartbeat()

    def greet(self, link: Link, hello: Hello, now: float, vouched: bytes | None = None) -> Player:
        """`vouched` is the id of a player whom the SSH door has identified, and needs no token."""
        if VERSION not in hello.versions:
            raise Refusal(Code.UNSUPPORTED_VERSION, versions=VERSION)
        name = checked_name(hello.name)
        token = "" if vouched else self.roster.valid_token(hello.token, link.origin, now)
        player = self.roster.player(vouched or player_id(token.encode()), name, now)
        older, room = player.link, self.directory.room_of(player)
        if older and older.serial > link.serial:  # from a try that the client has given up on
            raise Refusal(Code.REPLACED)
        player.connect(link, old_client=old_clients.is_old(hello))
        self._lobby.forget(player)
        self.outbox.tell(player, Welcome(VERSION, token, room.state.id if room else None))
        if room:
            room.connect(player, now, was_offline=older is None)
        if older:
            older.dismiss(Refusal(Code.REPLACED))
        return player

    def part(self, link: Link, player: Player, now: float) -> None:
        if player.link is not link:  # an old connection closing late
            return
        player.disconnect(now)
        self._lobby.forget(player)
        self.roster.remember(player.id)
        if room := self.directory.room_of(player):
            room.disconnect(player, now)

    def handle(self, player: Player, request: Request, now: float) -> None:
        """Any request but a ping."""
        room = self.directory.room_of(player)
        match request:
            case Action():
                _entered(room).act(player, request, now)
            case Hello() | Ping():
                raise Refusal(Code.ALREADY_GREETED)
            case Create() | Join():
                self._enter(player, room, request, now)
            case ListRooms() | ListStandings():
                if room:
                    room.handle(player, Back(), now)  # any request is a sign of life
                if isinstance(request, ListRooms):
                    self._lobby.show(player, request)
                else:
                    self.outbox.tell(
                        player, self._services.store.standings(player.id, request.page)
                    )
            case _:
                _entered(room).handle(player, request, now)

    def in_game(self, player: Player) -> bool:
        room = self.directory.room_of(player)
        return bool(room and room.state.match.under_way)

    def shut_down(self) -> bool:
        """Whether everything is saved. From here on, no room hears of a link closing."""
        saved = self.outbox.flush_now()
        for player in self.roster.connected():
            player.disconnect(self._services.clock.time())
        for room in self.directory:
            room.stop()
        return saved

    def _enter(
        self, player: Player, inside: Room | None, request: Create | Join, now: float
    ) -> None:
        assert player.link
        origin = player.link.origin
        if inside and (isinstance(request, Create) or player in inside.state.seats.people()):
            inside.handle(player, Back(), now)
            raise Refusal(Code.ALREADY_IN_ROOM)
        if origin:
            origin.failures.spend(now, 0)
        try:
            if isinstance(request, Create):
                room = self._create(player, request, origin.address if origin else None)
                request = Join(room.state.id)
            else:
                room = self.directory.find(request.room)
            if inside not in (None, room):
                raise Refusal(Code.ALREADY_IN_ROOM)
            room.handle(player, request, now)
        except Refusal:
            if origin:
                origin.failures.spend(now)
            raise
        self._lobby.forget(player)

    def _create(self, host: Player, request: Create, address: str | None) -> Room:
        setup = Setup().after(request)
        id = self.directory.id_for_new_room(request.room, address, private=setup.options.private)
        state = RoomState(self._services.store.new_key(), id, address, setup, Host(host.id))
        return Room(self._services, state)

    def _restore(self, key: int, room_bytes: bytes, round_bytes: bytes | None) -> None:
        """A room that cannot be read is passed over, and stays in the file."""
        now = self._services.clock.time()
        try:
            state = unpack(room_bytes, round_bytes, self._services.rng.shuffle)
        except (ValueError, RecursionError) as error:
            log.error("room #%d cannot be read and was left out: %.100r", key, error)
            return
        for id in {*state.match.sheet.tallies, *state.match.dealt_to, *state.host.banned}:
            self.roster.remember(id)  # a score or a ban waits for them
        people = [seat for seat in state.seats.taken if not seat.bot]
        state.seats.restore([self.roster.player(seat.owner, seat.name, now) for seat in people])
        Room(self._services, state, room_bytes).restart_clocks(now)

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
        for room in list(self.directory):
            room.restart_clocks(now)


def _entered(room: Room | None) -> Room:
    if room is None:
        raise Refusal(Code.NOT_IN_ROOM)
    return room
