"""The commands that find a server or go to one, and that open the doors of the one hosted here."""

import asyncio
import contextlib
from typing import cast

from uno_client.net.discovery import FoundServer, browse
from uno_client.plain.console import LineConsole
from uno_client.plain.help import where_to_play
from uno_client.plain.room_commands import RoomCommands
from uno_client.play.client import Client
from uno_client.play.invitation import web_warning
from uno_client.play.solo import SoloGame
from uno_client.text.i18n import _
from uno_client.text.joining import listed, numbered_line
from uno_client.text.parse import vocabulary
from uno_client.text.parse.commands import TypedCommand, Verb, parse
from uno_client.text.parse.invitation import Invitation, read_invitation
from uno_client.text.parse.spelling import NotUnderstood, squash
from uno_client.text.returning import return_login
from uno_client.text.safe import safe
from uno_protocol.child import Door

_SEARCH_SECONDS = 1.5
_VERBS = frozenset({Verb.SERVERS, Verb.CONNECT, Verb.SOLO, Verb.OPEN, Verb.CLOSE})


class ServerCommands:
    def __init__(self, client: Client, console: LineConsole, rooms: RoomCommands) -> None:
        self._client = client
        self._console = console
        self._rooms = rooms
        # Numbered as they were last read out, whichever have come or gone since.
        self._nearby: list[FoundServer] = []

    async def start(self, solo: SoloGame | None) -> None:
        """Goes where the command line says, or else tells the player where they can go."""
        if outcome := await self._client.start(solo):
            self._console.say(*return_login())
            await self._rooms.tell(outcome)
            return
        self._console.say(_("Welcome to UNO! Type one of these:"), *where_to_play())
        if seat := self._client.kept_seat():
            sentence = _('You have a seat in room {room}. Type "continue" to go back to it.')
            self._console.say(sentence.format(room=safe(seat.room)))
            if self._client.can_continue():
                self._console.say(_('Type "continue", or "continue solo" for a solo game.'))
        else:
            await self._list_nearby()

    def takes(self, command: TypedCommand) -> bool:
        """Whether the command is for `obey`, and not for `RoomCommands`."""
        state, room = self._client.state, self._client.state.place
        match command.verb:
            case Verb.HOST:  # in a room, "host" takes over from the room's host
                return room is None
            case Verb.CONTINUE:  # in a paused game, "continue" ends the pause
                return bool(command.rest) or not (state.committed or (room and room.paused))
            case Verb.PLAY:  # a number from the list of servers
                return not (self._client.connection or command.spoken) and command.rest.isdecimal()
        return command.verb in _VERBS

    async def obey(self, command: TypedCommand) -> None:
        client, rest = self._client, command.rest
        if client.launch.guest:
            raise NotUnderstood(_("That cannot be done here."))
        match command.verb:
            case Verb.SERVERS | Verb.CONNECT if not rest:
                await self._list_nearby()
            case Verb.OPEN | Verb.CLOSE:
                await self._set_door(rest, open=command.verb is Verb.OPEN)
            case Verb.HOST:
                outcome = await client.host()
                self._console.say(_("You are hosting. Quitting stops the server for everyone."))
                await self._rooms.tell(outcome)
            case Verb.CONTINUE if rest and parse(rest).verb is not Verb.SOLO:
                raise NotUnderstood(_('Type "continue", or "continue solo" for a solo game.'))
            case Verb.CONTINUE:
                await self._rooms.tell(await (client.continue_solo() if rest else client.go_back()))
            case Verb.SOLO:
                await self._rooms.tell(await client.solo(self._rooms.read_rules(rest)))
            case _:
                await self._rooms.tell(await client.connect(self._server_meant(rest)))

    async def _list_nearby(self) -> None:
        def note(found: list[FoundServer]) -> None:
            self._nearby = found

        self._nearby = []
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_SEARCH_SECONDS):
                await browse(note)
        self._console.say(*_nearby_lines(self._nearby))

    def _server_meant(self, typed: str) -> FoundServer | Invitation:
        if not (number := squash(typed)).isdecimal():
            return read_invitation(typed)
        if not 0 < int(number) <= len(self._nearby):
            raise NotUnderstood(_('No game has that number. Type "servers" to list them.'))
        return self._nearby[int(number) - 1]

    async def _set_door(self, typed: str, *, open: bool) -> None:
        if not (door := vocabulary.meanings("doors").get(squash(typed))):
            raise NotUnderstood(_('Type "open web", "open ssh", "close web" or "close ssh".'))
        if not self._client.hosting:
            raise NotUnderstood(_('Only a game that you started with "host" has doors to open.'))
        await self._client.set_door(cast(Door, door), open)
        self._console.say(_("The door is open.") if open else _("The door is closed."))
        if open and door == "web":
            self._console.say(web_warning())


def _nearby_lines(found: list[FoundServer]) -> list[str]:
    if not found:
        return [_("No games found nearby. If this network blocks multicast, type the address.")]
    lines = [_('Games nearby. Type "connect 1" for the first:')]
    for number, server in enumerate(found, 1):
        whose = [_("{name}'s game").format(name=safe(server.host))] if server.host else []
        lines.append(numbered_line(number, listed([safe(server.name), *whose])))
    return lines
