"""Plain mode's ways to a server: one of the player's own, one nearby, or one at an address."""

from uno_client.net.connection import Connection, Listener, Update
from uno_client.options import Launch
from uno_client.plain.console import Console
from uno_client.plain.help import where_to_play
from uno_client.plain.nearby import Nearby
from uno_client.plain.visit import Visit
from uno_client.play.invitation import join_command, read_invitation
from uno_client.play.servers import Servers
from uno_client.play.solo import SoloGame, can_continue
from uno_client.text.i18n import _
from uno_client.text.narration import listed_as, seat_is_gone
from uno_client.text.parse.commands import Command, parse
from uno_client.text.parse.settings import read_settings
from uno_client.text.parse.spelling import NotUnderstood
from uno_client.text.returning import return_login
from uno_client.text.safe import safe
from uno_protocol.messages import Room
from uno_protocol.requests import Create


class Travel:
    def __init__(self, launch: Launch, console: Console, listener: Listener) -> None:
        self._launch = launch
        self._console = console
        self._listener = listener
        self._nearby = Nearby()
        self._invited_to: str | None = None
        self.servers = Servers()
        self.visit: Visit | None = None

    async def arrive(self, solo: SoloGame | None) -> None:
        """Goes where the command line says."""
        if solo:
            await self._play_solo(solo, Create(preset=self._launch.preset))
        elif connection := self._launch.first_connection():
            await self._enter(connection)
        else:
            self._console.say(_("Welcome to UNO! Type one of these:"), *where_to_play())
            if seat := self._launch.kept_seat():
                sentence = _('You have a seat in room {room}. Type "continue" to go back to it.')
                self._console.say(sentence.format(room=safe(seat.room)))
                if can_continue():
                    self._console.say(_('Type "continue", or "continue solo" for a solo game.'))
            else:
                self._console.say(*await self._nearby.search())

    def is_a_journey(self, command: Command) -> bool:
        if command.verb == "host":  # in a room, it takes over from the room's host
            return not (self.visit and self.visit.state.room)
        if command.verb == "play":
            return self.visit is None and not command.spoken and command.rest.isdecimal()
        return command.verb in ("servers", "connect", "solo", "continue")

    async def go(self, command: Command) -> None:
        if self._launch.guest:
            raise NotUnderstood(_("That cannot be done here."))
        match command:
            case Command("servers") | Command("connect", ""):
                self._console.say(*await self._nearby.search())
            case Command("host"):
                await self._host()
            case Command("continue", rest):
                if rest and parse(rest).verb != "solo":
                    raise NotUnderstood(_('Type "continue", or "continue solo" for a solo game.'))
                await self._continue(only_solo=bool(rest))
            case Command("solo", rest):
                chosen = read_settings(rest)
                await self._hang_up()
                preset = chosen.preset or self._launch.preset
                await self._play_solo(
                    SoloGame(), Create(None, preset, chosen.rules, chosen.options)
                )
            case _:
                await self._connect(command.rest)

    async def _connect(self, typed: str) -> None:
        if found := self._nearby.numbered(typed):
            await self._hang_up()
            await self._enter(self._launch.connection_to(found.address, found.name))
            return
        address, room, tls = read_invitation(typed)
        await self._hang_up()
        await self._enter(self._launch.connection_to(address, tls=tls), room)

    async def _host(self) -> None:
        await self._hang_up()
        visit = await self._open(await self.servers.host(self._launch.name))
        self._console.say(_("You are hosting. Quitting stops the server for everyone."))
        await visit.enter(self._launch.room, watch=self._launch.watch, or_first_room=True)

    async def _continue(self, *, only_solo: bool) -> None:
        """The kept seat, if there is one: others are waiting there, and bots are not."""
        if not only_solo and (seat := self._launch.kept_seat()):
            await self._hang_up()
            if seat.address is None:
                connection = await self.servers.host(seat.name)
            else:
                if seat.announced_as:
                    await self._nearby.search()
                connection = self._launch.connection_back_to(seat, self._nearby.found)
            visit = await self._open(connection)
            if visit.state.room is None:
                self._console.say(seat_is_gone(seat.room))
            await visit.enter(None, watch=False)
        elif can_continue():
            await self._hang_up()
            await self._play_solo(SoloGame(resume=True), Create(preset=self._launch.preset))
        else:
            raise NotUnderstood(_('There is no game to continue. Type "solo" for a new one.'))

    async def _play_solo(self, solo: SoloGame, create: Create) -> None:
        self.servers.solo = solo
        visit = await self._open(solo.connection(self._launch.name))
        await visit.deal(solo, create)

    async def _enter(self, connection: Connection, room: str | None = None) -> None:
        visit = await self._open(connection)
        self._console.say(*return_login())
        await visit.enter(room or self._launch.room, watch=self._launch.watch)

    async def _open(self, connection: Connection) -> Visit:
        visit = Visit(connection, self._console, self._launch.preset)
        connection.subscribe(self._listener)
        if not (self._launch.guest or self.servers.solo):
            connection.subscribe(lambda update: self._invite(connection, update))
        self.servers.connection = connection
        await connection.open()
        self.visit = visit
        return visit

    def _invite(self, connection: Connection, update: Update) -> None:
        """A room's host is told the line for friends, once for each id that the room has."""
        if isinstance(update, Room) and update.you == update.host:
            if update.room != self._invited_to:
                line = join_command(connection.route, update.room)
                name = self.servers.listed_as
                self._console.say(_("Friends join with") + " " + line, *listed_as(name))
            self._invited_to = update.room

    async def _hang_up(self) -> None:
        self.visit = self._invited_to = None
        await self.servers.hang_up()
