"""Owns one player's connection, and the solo or hosted server that they have started.

Each method that starts a connection first hangs up the current one. If it raises, the client is
left with no connection, except after `InGame`, which changes nothing.
"""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from pathlib import Path

from msgspec.structs import replace

from uno_client.errors import AlreadyServing, Disconnected, InGame, NothingToContinue
from uno_client.files.kept_seats import KeptSeat, latest_seat
from uno_client.files.tokens import TokenFile
from uno_client.net.address import Address
from uno_client.net.connection import Connection
from uno_client.net.discovery import FoundServer, look_for
from uno_client.net.state import State
from uno_client.net.transports import InheritedRoute, Route, TcpRoute
from uno_client.options import Launch
from uno_client.play import leaving, local_server
from uno_client.play.entering import arrive, create_room, create_tournament, join_room
from uno_client.play.invitation import Ways, ways_in
from uno_client.play.news import News
from uno_client.play.outcomes import Entered, NoSeat, Outcome, SeatGone, outcome_words
from uno_client.play.records import keep_record
from uno_client.play.room_setup import configure
from uno_client.play.seat_keeping import HOSTED_HERE, note_seat, seat_keeping_connection
from uno_client.play.solo import SoloGame, can_continue, start_game
from uno_client.text.i18n import _
from uno_client.text.parse.invitation import Invitation
from uno_client.text.returning import earlier_login
from uno_protocol.child import Door
from uno_protocol.labels import checked_name
from uno_protocol.requests import Configure, Create, Join, Leave, Rename, Request
from uno_protocol.tournaments import CreateTournament

_QUICK_SOLO_BOTS = 3


class Client:
    """`on_connection` is called with each new connection in time to subscribe to all its news."""

    def __init__(self, launch: Launch, on_connection: Callable[[Connection], object]) -> None:
        self.launch = launch
        self.connection: Connection | None = None
        self.news = News(State())  # of the latest connection
        self._on_connection = on_connection
        # A solo server lasts as long as the connection to it; a hosted one, as long as the client.
        self._solo: SoloGame | None = None
        self._hosted: local_server.LocalServer | None = None

    @property
    def state(self) -> State:
        return self.connection.state if self.connection else State()

    @property
    def hosting(self) -> bool:
        return self._hosted is not None

    @property
    def on_hosted(self) -> bool:
        return bool(self.connection and self.connection.route is self._hosted)

    @property
    def seat_kept(self) -> bool:
        """Whether the server would know this player again. The SSH door knows its own guests."""
        return self.launch.guest or bool(self.connection and self.connection.tokens.saved)

    def send(self, request: Request) -> bool:
        """Sends without waiting. Returns False, and sends nothing, while the line is down."""
        return bool(self.connection and self.connection.try_send(request))

    async def ask(self, request: Request) -> None:
        await self._connected().ask(request)

    def words_for(self, outcome: Outcome) -> list[str]:
        words = outcome_words(outcome)
        if isinstance(outcome, NoSeat):
            words += earlier_login(self.state, outcome.room)
        elif not self.seat_kept:
            words.append(
                _("Nothing can be saved on this computer: if you quit, you lose your seat.")
            )
        if self.state.room and not self.state.room.your_name:  # version 0.2.0 sends no placings
            words.append(
                _("This server is out of date: scores are shown once the host updates it.")
            )
        return words

    def ways_in(self) -> Ways:
        """The invitation to the player's room, or else to the lobby."""
        room = place.room if (place := self.state.place) else None
        return ways_in(self.connection, room) if self.connection else Ways()

    def kept_seat(self) -> KeptSeat | None:
        """Where this player last sat in a running game, as far as this machine knows."""
        launch = self.launch
        return None if launch.guest else latest_seat(launch.name, tls_only=launch.tls)

    def can_continue(self) -> bool:
        return not self.launch.guest and can_continue()

    async def start(self, solo: SoloGame | None = None) -> Outcome | None:
        """Goes where the command line says, if it names anywhere."""
        if solo:
            async with self._going():
                return await self._deal(solo, Configure(), _QUICK_SOLO_BOTS)
        if (socket := self.launch.guest_socket) is not None:
            async with self._going():
                await self._open(Connection(InheritedRoute(socket), self.launch.name))
                return await arrive(self._connected(), self.launch)
        return await self.connect(Invitation(self.launch.address)) if self.launch.address else None

    async def solo(self, change: Configure | None = None) -> Outcome:
        """A new game with the remembered bots and rules. `change` is for this game alone."""
        async with self._going():
            return await self._deal(SoloGame(), change or Configure(), self.launch.preferences.bots)

    async def continue_solo(self) -> Outcome:
        if self.state.committed:
            raise InGame
        if not self.can_continue():
            raise NothingToContinue
        async with self._going():
            self._solo = SoloGame(resume=True)
            await self._solo.wait_for_server()
            await self._open(self._solo.connection(self.launch.name))
            if self.state.room is None:
                raise NothingToContinue
            return Entered(self.state.room.room)

    async def host(self) -> Outcome:
        """Starts a server here and enters it, creating its first room if it has none."""
        async with self._going():
            server = await self._serve()
            await self._open(seat_keeping_connection(server, self.launch.name, HOSTED_HERE))
            return await arrive(self._connected(), self.launch, first_room=True)

    async def connect(self, server: Invitation | FoundServer) -> Outcome:
        launch = self.launch
        async with self._going():
            if isinstance(server, FoundServer):
                route = TcpRoute(server.address, launch.tls, launch.tls_ca)
                await self._open(seat_keeping_connection(route, launch.name, server.name))
                return await arrive(self._connected(), self.launch)
            route = TcpRoute(server.address, launch.tls or server.tls, launch.tls_ca)
            connection = seat_keeping_connection(route, launch.name)
            if (seat := self.kept_seat()) and seat.address == server.address:
                connection.likely_server = seat.server
            await self._open(connection)
            if route.tls == launch.tls:  # the list holds addresses, without an invitation's `--tls`
                launch.remember_server(server.address)
            return await arrive(self._connected(), self.launch, server.room)

    async def resume(self, seat: KeptSeat) -> Outcome:
        """Returns to a kept seat, following its server if that has moved."""
        async with self._going():
            found_as = seat.announced_as if seat.address else HOSTED_HERE
            route = await self._route_back_to(seat)
            connection = seat_keeping_connection(route, seat.name, found_as, seat.server)
            await self._open(connection, search=seat.address is not None)
            return Entered(room.room) if (room := self.state.place) else SeatGone(seat.room)

    async def go_back(self) -> Outcome:
        """Returns to a kept seat, where people are waiting, or else to the saved solo game."""
        if not self.state.committed and (seat := self.kept_seat()):
            return await self.resume(seat)
        return await self.continue_solo()

    async def create(self, create: Create) -> Entered:
        return await create_room(self._connected(), self.launch, create)

    async def create_tournament(self, create: CreateTournament) -> Entered:
        return await create_tournament(self._connected(), create)

    async def join(self, join: Join) -> Entered | NoSeat:
        """Joins a room. With `--watch`, the first room that is entered is only watched."""
        watch = join.watch or (self.launch.watch and not join.queue)
        outcome = await join_room(self._connected(), replace(join, watch=watch))
        self.launch.watch = False
        return outcome

    async def configure(self, change: Configure) -> None:
        await configure(self._connected(), self.launch, change)

    async def rename(self, typed: str) -> None:
        """Changes the name, for later runs too unless it came from `--name`. Raises `Refusal`."""
        connection, name = self._connected(), checked_name(typed)
        if self.state.place:
            await connection.ask(Rename(name))
        connection.name = name
        if not self.launch.name_given:  # or the same command would no longer find the seat
            self.launch.rename(name)
            if isinstance(connection.tokens, TokenFile) and not self.state.solo:
                connection.tokens.rename(name, connection.server)
                note_seat(connection, connection.tokens)

    async def set_door(self, door: Door, open: bool) -> None:
        """Opens or shuts a door of the hosted server, and remembers it. Raises `DoorFailed`."""
        assert self._hosted, "only a host has doors"
        await self._hosted.set_door(door, open)
        self.launch.remember_door(door, open)

    def before_leaving(self) -> leaving.Stakes | None:
        return leaving.before_leaving(self.state, self.seat_kept)

    def before_quitting(self) -> leaving.Stakes | None:
        return leaving.before_stopping_server() if self.hosting else self.before_leaving()

    async def leave(self) -> None:
        """Gives up the seat, for the lobby. Hangs up if there is none, or it cannot be reached."""
        if self.connection and (not await leaving.give_up_seat(self.connection) or self._solo):
            await self._disconnect()

    async def hang_up(self) -> list[str]:
        """Disconnects but keeps any seat. Returns what to tell the player about that seat."""
        farewell = [_("Your seat is kept.")] if self.state.committed and self.seat_kept else []
        try:
            if self.connection:
                await leaving.step_away(self.connection)
        finally:
            await self._disconnect()
        return farewell

    async def quit(self) -> list[str]:
        """As `close`, but frees a seat that no game needs. A host keeps theirs for next time."""
        if not (self.state.committed or self.on_hosted):
            await self.leave()
        return await self.close()

    async def close(self) -> list[str]:
        """As `hang_up`, and stops the server hosted here."""
        hosted, self._hosted = self._hosted, None
        try:
            return await self.hang_up()
        finally:
            if hosted:
                await asyncio.to_thread(hosted.stop)

    def _connected(self) -> Connection:
        if self.connection is None:
            raise Disconnected("not on a server")
        return self.connection

    @contextlib.asynccontextmanager
    async def _going(self) -> AsyncIterator[None]:
        """Wraps the start of a connection: hangs up first, and again if the start fails."""
        if self.state.committed and self.state.online and not self.state.solo:
            raise InGame
        await self.hang_up()
        try:
            yield
        except BaseException:
            await self._disconnect()
            raise

    async def _open(self, connection: Connection, *, search: bool = False) -> None:
        self._adopt(connection)
        await connection.open(search=search)

    def _adopt(self, connection: Connection) -> None:
        self.connection, self.news = connection, News(connection.state)
        connection.subscribe(self.news.hear)
        if not self.launch.guest:
            keep_record(connection)
        self._on_connection(connection)

    async def _disconnect(self) -> None:
        connection, solo = self.connection, self._solo
        self.connection = self._solo = None
        try:
            if connection:
                await connection.close()
        finally:
            if solo:
                await asyncio.to_thread(solo.stop)

    async def _deal(self, solo: SoloGame, change: Configure, bots: int) -> Outcome:
        self._solo = solo
        await solo.wait_for_server()
        self.connection = connection = solo.connection(self.launch.name)
        await connection.open()
        if connection.state.room:  # the folder's previous game: leave it before anyone listens
            await connection.ask(Leave())
        self._adopt(connection)
        return await start_game(connection, self.launch, change, bots)

    async def _serve(self) -> local_server.LocalServer:
        if self._hosted is None:
            doors = self.launch.preferences.doors
            server = local_server.LocalServer(host_name=self.launch.name, doors=doors)
            try:
                await server.listening()
            except BaseException:
                await asyncio.to_thread(server.stop)
                raise
            self._hosted = server
        return self._hosted

    async def _route_back_to(self, seat: KeptSeat) -> Route:
        if seat.address:
            address = Address(*seat.address)
            if seat.announced_as:  # version 0.1.0 knew a server by this name
                address = next(iter(await look_for(lambda s: s.name == seat.announced_as)), address)
            noted_ca = Path(seat.tls_ca) if seat.tls_ca else None
            return TcpRoute(address, seat.tls, self.launch.tls_ca or noted_ca)
        # A game that was hosted here may have been carried on since, here or on another computer.
        if not self._hosted and (elsewhere := await look_for(lambda s: s.key == seat.server)):
            return TcpRoute(elsewhere[0])
        try:
            return await self._serve()
        except AlreadyServing:
            return TcpRoute(Address("127.0.0.1"))
