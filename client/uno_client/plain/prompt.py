"""Reading commands and carrying them out in order, on whichever server the player is visiting."""

import asyncio
import contextlib
import os

from uno_client.address import parse_address
from uno_client.connection import Closed, Connection, Update
from uno_client.errors import ClientError, Disconnected
from uno_client.launch import Launch
from uno_client.plain.console import Console
from uno_client.plain.help import help_lines, where_to_play
from uno_client.plain.visit import Visit
from uno_client.solo import SoloGame, can_continue
from uno_client.text.commands import Command, parse
from uno_client.text.errors import error_text
from uno_client.text.i18n import _
from uno_client.text.safe import safe
from uno_client.text.spelling import NotUnderstood
from uno_client.text.typed_settings import read_settings
from uno_protocol.refusals import Refusal
from uno_protocol.requests import Create


class Prompt:
    def __init__(self, launch: Launch, console: Console) -> None:
        self._launch = launch
        self._console = console
        self._visit: Visit | None = None
        self._held = contextlib.AsyncExitStack()  # the visit's connection, and its solo server
        self._cut_off = asyncio.Event()

    async def run(self, solo: SoloGame | None) -> int:
        """0 after `quit` or the end of the input; 1 if the server or the reader is lost."""
        commands = asyncio.create_task(self._serve(solo))
        endings = [
            asyncio.create_task(end.wait()) for end in (self._cut_off, self._console.unheard)
        ]
        try:
            await asyncio.wait([commands, *endings], return_when=asyncio.FIRST_COMPLETED)
            return commands.result() if commands.done() and not self._cut_off.is_set() else 1
        finally:
            for task in (commands, *endings):
                task.cancel()
            await asyncio.wait([commands])
            await self._held.aclose()

    async def _serve(self, solo: SoloGame | None) -> int:
        try:
            await self._arrive(solo)
        except (ClientError, Refusal) as error:
            self._console.say(error_text(error))
            if self._visit is None:
                return 1
        while (line := await self._console.read()) is not None:
            try:
                command = parse(line)
                if command.verb == "quit":
                    break
                if command != Command("play"):  # an empty line
                    await self._obey(command)
            except NotUnderstood as error:
                self._console.say(str(error))
            except Disconnected:
                self._console.say(_("The line is down, so that may not have been done."))
            except (ClientError, Refusal) as error:
                self._console.say(error_text(error))
        self._say_goodbye()
        return 0

    async def _arrive(self, solo: SoloGame | None) -> None:
        if solo:
            await self._play_solo(solo, Create(preset=self._launch.preset))
        elif connection := self._launch.first_connection():
            visit = await self._open(connection)
            self._say_how_to_return()
            await visit.enter(self._launch.room, watch=self._launch.watch)
        else:
            self._console.say(_("Welcome to UNO! Type one of these:"), where_to_play())

    async def _obey(self, command: Command) -> None:
        if command.verb == "help":
            self._console.say(*help_lines(guest=self._launch.guest))
        elif command.verb in ("connect", "solo", "continue"):
            await self._go_elsewhere(command)
        elif self._visit:
            await self._visit.obey(command)
        else:
            self._console.say(_("You are not on a server yet. Type one of these:"), where_to_play())

    async def _go_elsewhere(self, command: Command) -> None:
        if self._launch.guest:
            raise NotUnderstood(_("That cannot be done here."))
        if command.verb == "connect":
            address = parse_address(command.rest)
            await self._hang_up()
            visit = await self._open(self._launch.connection_to(address))
            await visit.enter(self._launch.room, watch=self._launch.watch)
            return
        chosen, resume = read_settings(command.rest), command.verb == "continue"
        if resume and not can_continue():
            raise NotUnderstood(_('There is no solo game to continue. Type "solo" for a new one.'))
        await self._hang_up()
        solo = SoloGame(resume=resume)
        self._held.callback(solo.stop)
        preset = chosen.preset or self._launch.preset
        await self._play_solo(solo, Create(None, preset, chosen.rules, chosen.options))

    async def _play_solo(self, solo: SoloGame, create: Create) -> None:
        visit = await self._open(solo.connection(self._launch.name))
        await visit.deal(solo, create)

    async def _open(self, connection: Connection) -> Visit:
        visit = Visit(connection, self._console, self._launch.preset)
        connection.subscribe(self._hear)
        self._held.push_async_callback(connection.close)
        await connection.open()
        self._visit = visit
        return visit

    async def _hang_up(self) -> None:
        self._visit = None
        await self._held.aclose()

    def _hear(self, update: Update) -> None:
        if isinstance(update, Closed):
            self._console.say(error_text(update.error))
            self._cut_off.set()

    def _say_goodbye(self) -> None:
        room = self._visit and self._visit.state.room
        if room and room.you is not None and room.phase in ("playing", "between"):
            self._console.say(_("Your seat is kept."))

    def _say_how_to_return(self) -> None:
        if self._launch.guest and (login := os.environ.get("UNO_RETURN_LOGIN")):
            sentence = _("To get back to your seat, log in as {login}")
            self._console.say(sentence.format(login=safe(login)))
