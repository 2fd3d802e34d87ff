"""Where links meet rooms: a greeting, then requests, then a goodbye."""

from random import Random

from uno_protocol import VERSION
from uno_protocol.codec import encode
from uno_protocol.labels import checked_chat, checked_name
from uno_protocol.messages import Chat, Notice, Welcome
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import (
    Action,
    Back,
    Create,
    Hello,
    HostRequest,
    Join,
    Leave,
    ListRooms,
    ListStandings,
    Ping,
    Request,
    RoomRequest,
    Say,
)
from uno_protocol.settings import DEFAULT_PRESET, PRESETS, Options
from uno_server.rooms import deadlines, game, hosting, pacing, presence, seating, views
from uno_server.rooms.clock import Clock
from uno_server.rooms.directory import Directory
from uno_server.rooms.lobby import Lobby
from uno_server.rooms.outbox import Outbox
from uno_server.rooms.player import Link, Player, player_id
from uno_server.rooms.rates import Bucket
from uno_server.rooms.room import Room, Venue
from uno_server.rooms.roster import Roster
from uno_server.storage import standings
from uno_server.storage.records import RoomState
from uno_server.storage.store import Store

_CHAT_RATE, _CHAT_BURST = 1, 5
_DEFAULT_SETTINGS = (DEFAULT_PRESET, PRESETS[DEFAULT_PRESET], Options())


class Hub:
    """Its methods raise `Refusal` for a request that they turn down."""

    def __init__(self, clock: Clock, store: Store, rng: Random, *, solo: bool = False) -> None:
        self.outbox = Outbox(clock, store, self._saving_changed)
        self.directory = Directory(rng, lambda: self._lobby.changed())
        self.roster = Roster(store, rng)
        self._lobby: Lobby = Lobby(clock, self.outbox, self.directory.page)
        self._venue = Venue(clock, rng, store, self.outbox, self.directory, solo)
        for key, state, round in store.load(rng.shuffle):
            self._restore(Room(self._venue, key, state, round), clock.time())

    def _restore(self, room: Room, now: float) -> None:
        for seat in room.state.seats:
            if seat.player:
                player = self.roster.player(seat.player, seat.name, now)
                player.room = room
                room.members.append(player)
        room.index_seats()
        deadlines.restart_clocks(room, now)
        self.directory.add(room)
        pacing.review(room)

    def greet(self, link: Link, hello: Hello, now: float, vouched: bytes | None = None) -> Player:
        """`vouched` is the id of a player whom the SSH door has identified, and needs no token."""
        if VERSION not in hello.versions:
            raise Refusal(Code.UNSUPPORTED_VERSION, versions=VERSION)
        name = checked_name(hello.name)
        token = "" if vouched else self.roster.valid_token(hello.token, link.origin, now)
        player = self.roster.player(vouched or player_id(token.encode()), name, now)
        older, room, player.active_at = player.link, player.room, now
        self._lobby.forget(player)
        self.outbox.send(link, encode(Welcome(VERSION, token, room.state.id if room else None)))
        if room:
            presence.came_back(room, player, link, now)
            pacing.review(room)
        else:
            player.link = link
        if older:
            older.dismiss(Refusal(Code.REPLACED))
        return player

    def part(self, link: Link, player: Player, now: float) -> None:
        if player.link is not link:  # an old connection closing late
            return
        player.link, player.active_at = None, now
        self._lobby.forget(player)
        self.roster.remember(player)
        if room := player.room:
            presence.dropped(room, player, now)
            pacing.review(room)

    def act(self, player: Player, action: Action, now: float) -> None:
        room, seat = player.room, player.seat
        if room is None or seat is None:
            raise Refusal(Code.NOT_SEATED if room else Code.NOT_IN_ROOM)
        player.active_at = now
        if room.host_idle or room.state.seats[seat].away:
            presence.is_here(room, player, now)
            pacing.review(room)
        game.act(room, seat, action, now)
        player.timeouts = 0
        if not room.calm:
            pacing.review(room)

    def handle(self, player: Player, request: Request, now: float) -> None:
        """Any request but an action or a ping."""
        assert not isinstance(request, Action | Ping)
        room, player.active_at = player.room, now
        try:
            if room:
                presence.is_here(room, player, now)
            match request:
                case Hello():
                    raise Refusal(Code.ALREADY_GREETED)
                case ListRooms():
                    self._lobby.show(player, request)
                case ListStandings():
                    self.outbox.tell(player, standings.read(self._venue.store.sql, player.id))
                case Create() | Join():
                    room = self._enter(player, request, now)
                case _:
                    self._in_room(player, request, now)
        finally:
            if room:
                pacing.review(room)

    def _in_room(self, player: Player, request: RoomRequest, now: float) -> None:
        if (room := player.room) is None:
            raise Refusal(Code.NOT_IN_ROOM)
        match request:
            case Leave():
                seating.leave(room, player, "left", now)
            case Say(text):
                line = Chat(player.label, checked_chat(text), player.seat)
                player.chat = player.chat or Bucket(_CHAT_RATE, _CHAT_BURST)
                if not player.chat.take(now):
                    raise Refusal(Code.CHAT_TOO_FAST, limit=_CHAT_RATE)
                views.tell_all(room, line)
            case Back():
                pass  # `handle` has already taken it as a sign of life
            case _:
                assert isinstance(request, HostRequest)
                hosting.command(room, player, request, now)

    def _enter(self, player: Player, request: Create | Join, now: float) -> Room:
        assert player.link
        origin = player.link.origin
        if player.room and (player.seat is not None or isinstance(request, Create)):
            raise Refusal(Code.ALREADY_IN_ROOM)
        if origin:
            origin.failures.spend(now, 0)
        try:
            if isinstance(request, Create):
                room = self._create(request, origin.address if origin else None)
                seating.sit(room, player, now)
            else:
                room = self.directory.find(request.room)
                if player.room not in (None, room):
                    raise Refusal(Code.ALREADY_IN_ROOM)
                seating.join(room, player, request, now)
        except Refusal:
            if origin:
                origin.failures.spend(now)
            raise
        self._lobby.forget(player)
        return room

    def _create(self, request: Create, address: str | None) -> Room:
        preset, rules, options = hosting.chosen_settings(request, *_DEFAULT_SETTINGS)
        room_id = self.directory.id_for_new_room(request.room, address, private=options.private)
        state = RoomState(room_id, preset, rules, options, opened_from=address)
        room = Room(self._venue, self._venue.store.new_key(), state, None)
        self.directory.add(room)
        return room

    def _saving_changed(self) -> None:
        notice = encode(Notice("saving_paused" if self.outbox.paused else "saving_resumed"))
        for player in self.roster.connected():
            assert player.link
            self.outbox.send_ahead(player.link, notice)
        if not self.outbox.paused:
            now = self._venue.clock.time()
            for room in self.directory:
                presence.resume(room, now)
                views.tell_room(room)
                pacing.review(room)
