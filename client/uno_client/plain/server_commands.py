"""The commands that go to a server, or open the doors of the one hosted here."""

from typing import cast

from uno_client.plain.console import LineConsole
from uno_client.plain.help import where_to_play
from uno_client.plain.nearby import Nearby
from uno_client.plain.room_commands import RoomCommands
from uno_client.play.client import Client
from uno_client.play.invitation import web_warning
from uno_client.play.solo import SoloGame
from uno_client.text.i18n import _
from uno_client.text.parse import vocabulary
from uno_client.text.parse.commands import TypedCommand, Verb, parse
from uno_client.text.parse.invitation import read_invitation
from uno_client.text.parse.spelling import NotUnderstood, squash
from uno_client.text.returning import return_login
from uno_client.text.safe import safe
from uno_protocol.child import Door

_VERBS = frozenset({Verb.SERVERS, Verb.CONNECT, Verb.SOLO, Verb.OPEN, Verb.CLOSE})


class ServerCommands:
    def __init__(self, client: Client, console: LineConsole, rooms: RoomCommands) -> None:
        self._client = client
        self._console = console
        self._rooms = rooms
        self._nearby = Nearby()

    async def start(self, solo: SoloGame | None) -> None:
        """Goes where the command line says."""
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
            self._console.say(*await self._nearby.search())

    def takes(self, command: TypedCommand) -> bool:
        state, room = self._client.state, self._client.state.place
        match command.verb:
            case Verb.HOST:  # in a room, it takes over from the room's host
                return room is None
            case Verb.CONTINUE:  # and this ends a pause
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
                self._console.say(*await self._nearby.search())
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
                server = self._nearby.numbered(rest) or read_invitation(rest)
                await self._rooms.tell(await client.connect(server))

    async def _set_door(self, typed: str, *, open: bool) -> None:
        if not (door := vocabulary.meanings("doors").get(squash(typed))):
            raise NotUnderstood(_('Type "open web", "open ssh", "close web" or "close ssh".'))
        if not self._client.hosting:
            raise NotUnderstood(_('Only a game that you started with "host" has doors to open.'))
        await self._client.set_door(cast(Door, door), open)
        self._console.say(_("The door is open.") if open else _("The door is closed."))
        if open and door == "web":
            self._console.say(web_warning())
