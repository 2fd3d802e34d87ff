"""Plain mode's time on one server: what it hears there, and the commands that go there."""

from msgspec.structs import replace

from uno_client.api import Player
from uno_client.net.connection import Connection
from uno_client.plain.commentary import Commentary, next_step
from uno_client.plain.console import Console
from uno_client.plain.lobby import lobby_lines
from uno_client.play.solo import SoloGame
from uno_client.text.errors import refusal_text
from uno_client.text.i18n import _
from uno_client.text.parse.commands import Command
from uno_client.text.parse.interpreter import Interpreter, create_request
from uno_client.text.parse.spelling import NotUnderstood, squash
from uno_client.text.returning import earlier_login
from uno_client.text.safe import safe
from uno_protocol.messages import UNDER_WAY, Lobby
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Create, Join, Leave, ListRooms


class Visit:
    def __init__(self, connection: Connection, console: Console, preset: str | None) -> None:
        self._connection = connection
        self._console = console
        self._preset = preset
        self.state = connection.state
        self._interpreter = Interpreter(self.state)
        self._player = Player(connection)
        self._commentary = Commentary(self.state)
        connection.subscribe(lambda update: console.say(*self._commentary.on(update)))

    async def deal(self, solo: SoloGame, create: Create) -> None:
        self._commentary.dealing = True
        try:
            await solo.deal(self._connection, create)
        finally:
            self._commentary.dealing = False

    async def enter(self, room: str | None, *, watch: bool, or_first_room: bool = False) -> None:
        """Goes where the command line says, unless the server has kept a seat in a game."""
        kept = self.state.room
        if kept and room and squash(kept.room) != squash(room):
            if kept.phase in UNDER_WAY:
                self._console.say(_('You still have a seat in this game. "leave" gives it up.'))
                return
            await self._connection.ask(Leave())
        if self.state.room:
            return
        if room:
            await self._join(Join(room, watch), or_create=True)
        elif or_first_room and not (await self._lobby()).rooms:
            await self._connection.ask(Create(preset=self._preset))
        else:
            await self._list_rooms("")
            self._console.say(next_step(self.state))

    async def obey(self, command: Command) -> None:
        """Returns once the server has answered."""
        match command:
            case Command("rooms", page):
                await self._list_rooms(page)
            case Command("create", rest):
                create = create_request(rest)
                await self._connection.ask(replace(create, preset=create.preset or self._preset))
            case Command("join" | "watch" | "queue" as verb, room):
                room = await self._room_meant(command) if room else await self._obvious_room()
                await self._join(Join(room, watch=verb == "watch", queue=verb == "queue"))
            case Command("play", typed, "") if not self.state.room and await self._joins(typed):
                pass
            case Command("wait"):
                await self._player.wait_until(self._has_a_move)
            case _:
                answer = self._interpreter.interpret(command)
                if isinstance(answer, list):
                    self._console.say(*answer)
                else:
                    await self._connection.ask(answer)

    def _has_a_move(self) -> bool:
        """Or never will, unless the player does something else."""
        room = self.state.room
        if not self.state.online:
            return False
        if room and room.phase == "waiting":
            return room.you == room.host and len(room.seats) > 1
        return room is None or room.phase != "playing" or self.state.my_turn

    async def _lobby(self, page: int = 0) -> Lobby:
        await self._connection.ask(ListRooms(page))
        assert self.state.lobby
        return self.state.lobby

    async def _list_rooms(self, typed: str) -> None:
        page = squash(typed) or "1"
        if not (page.isdecimal() and 0 < int(page) < 10_000):
            raise NotUnderstood(_('Type "rooms", or "rooms 2" for page 2.'))
        self._console.say(*lobby_lines(await self._lobby(int(page) - 1)))

    async def _room_meant(self, command: Command) -> str:
        """`join room 5` means room 5, unless the lobby has one called "Room 5"."""
        whole = squash("room" + command.rest)
        if squash(command.spoken).endswith("room"):
            for listing in (await self._lobby()).rooms:
                if squash(listing.room) == whole:
                    return listing.room
        return command.rest

    async def _obvious_room(self) -> str:
        if self.state.room:
            return self.state.room.room
        lobby = await self._lobby()
        if len(lobby.rooms) == 1:
            return lobby.rooms[0].room
        self._console.say(*lobby_lines(lobby))
        raise NotUnderstood(_('Say which room, as in "join 123".'))

    async def _joins(self, typed: str) -> bool:
        """Whether words with no verb were a room's id. A number can be nothing else."""
        try:
            await self._join(Join(typed))
        except Refusal as refusal:
            if typed.isdecimal() or refusal.code not in (Code.NO_SUCH_ROOM, Code.BAD_ROOM_ID):
                raise
            return False
        return True

    async def _join(self, join: Join, *, or_create: bool = False) -> None:
        try:
            if not or_create:
                await self._connection.ask(join)
            elif await self._connection.join_or_create(join, Create(preset=self._preset)):
                self._console.say(_("There was no such room, so it was created for you."))
        except Refusal as refusal:
            if refusal.code == Code.GAME_RUNNING:
                hint = _('Type "queue {room}" to watch now and play next round.')
            elif refusal.code == Code.ROOM_FULL:
                hint = _('Type "watch {room}" to look on, then "sit BOT" to take over from a bot.')
            else:
                raise
            self._console.say(refusal_text(refusal), hint.format(room=safe(join.room)))
            self._console.say(*earlier_login(self.state, join.room))
