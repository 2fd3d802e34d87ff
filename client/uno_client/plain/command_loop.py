"""Reading commands, and carrying them out in order."""

import asyncio

from uno_client.errors import ClientError, Disconnected
from uno_client.net.connection import Closed, Connection, Update
from uno_client.options import Launch
from uno_client.plain.console import LineConsole
from uno_client.plain.help import help_lines
from uno_client.plain.room_commands import RoomCommands
from uno_client.plain.server_commands import ServerCommands
from uno_client.play.client import Client
from uno_client.play.solo import SoloGame
from uno_client.text.errors import error_text
from uno_client.text.i18n import _
from uno_client.text.parse.cards import read_cards
from uno_client.text.parse.commands import TypedCommand, Verb, is_yes, parse
from uno_client.text.parse.spelling import NearMiss, NotUnderstood, UnknownWords
from uno_protocol.refusals import Refusal

_QUIT = TypedCommand(Verb.QUIT)
_EMPTY_LINE = TypedCommand(Verb.PLAY)


class CommandLoop:
    def __init__(self, launch: Launch, console: LineConsole) -> None:
        self._console = console
        self._client = Client(launch, self._follow)
        self._rooms = RoomCommands(self._client, console)
        self._servers = ServerCommands(self._client, console, self._rooms)
        self._cut_off = asyncio.Event()
        self._proposed: TypedCommand | None = None  # what a yes on the next line stands for

    async def run(self, solo: SoloGame | None) -> int:
        """Returns 0 after `quit` or the end of the input, or 1 if the server or reader is lost."""
        commands = asyncio.create_task(self._serve(solo))
        events = (self._cut_off, self._console.unheard)
        endings = [asyncio.create_task(event.wait()) for event in events]
        try:
            await asyncio.wait([commands, *endings], return_when=asyncio.FIRST_COMPLETED)
            return commands.result() if commands.done() and not self._cut_off.is_set() else 1
        finally:
            for task in (commands, *endings):
                task.cancel()
            await asyncio.wait([commands])
            await self._client.close()

    async def _serve(self, solo: SoloGame | None) -> int:
        try:
            await self._servers.start(solo)
        except (ClientError, Refusal) as error:
            self._console.say(error_text(error))
            if self._client.connection is None:
                return 1
        while (line := await self._console.read()) is not None:
            proposed, self._proposed = self._proposed, None
            try:
                command = proposed if proposed and is_yes(line) else parse(line)
                if command.verb is Verb.QUIT:
                    if proposed == _QUIT or self._may_quit():
                        break
                elif command != _EMPTY_LINE:
                    await self._obey(command)
            except NotUnderstood as error:
                self._console.say(str(error))
            except Disconnected:
                self._console.say(_("The line is down, so that may not have been done."))
            except (ClientError, Refusal) as error:
                self._console.say(error_text(error))
        self._rooms.fall_silent()  # that the player has stepped away is no news to them
        self._console.say(*await self._client.close())
        return 0

    def _may_quit(self) -> bool:
        """Whether to quit at once. If that would stop a server or cost the seat, it asks first."""
        question = self._client.before_quitting()
        if question is None or (question.keep and not self._client.hosting):
            return True
        self._proposed = _QUIT
        self._console.say(question.words, _('Type "yes" to quit.'))
        return False

    async def _obey(self, command: TypedCommand) -> None:
        place = self._client.state.place
        try:
            # In a room, "help skip" explains that card.
            if command.verb is Verb.HELP and not (place and read_cards(command.rest)):
                self._console.say(*help_lines(guest=self._client.launch.guest))
            elif self._servers.takes(command):
                await self._servers.obey(command)
            else:
                await self._rooms.obey(command)
        except NearMiss as miss:
            self._proposed = command.mended(miss)
            raise
        except UnknownWords as error:
            if command.spoken or self._client.state.room is None:
                raise
            self._console.say(str(error), _('To chat, start the line with "say".'))

    def _follow(self, connection: Connection) -> None:
        self._rooms.follow(connection)
        connection.subscribe(self._hear)

    def _hear(self, update: Update) -> None:
        if isinstance(update, Closed):
            self._console.say(error_text(update.error))
            self._cut_off.set()
