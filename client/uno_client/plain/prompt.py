"""Reading commands and carrying them out in order, on whichever server the player is visiting."""

import asyncio

from uno_client.errors import ClientError, Disconnected
from uno_client.net.connection import Closed, Update
from uno_client.options import Launch
from uno_client.plain.console import Console
from uno_client.plain.help import help_lines, where_to_play
from uno_client.plain.travel import Travel
from uno_client.play.solo import SoloGame
from uno_client.text.errors import error_text
from uno_client.text.i18n import _
from uno_client.text.parse.commands import Command, is_yes, parse
from uno_client.text.parse.spelling import NearMiss, NotUnderstood, UnknownWords
from uno_protocol.refusals import Refusal


class Prompt:
    def __init__(self, launch: Launch, console: Console) -> None:
        self._launch = launch
        self._console = console
        self._travel = Travel(launch, console, self._hear)
        self._cut_off = asyncio.Event()
        self._proposed: Command | None = None  # what a yes on the next line stands for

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
            await self._travel.servers.close()

    async def _serve(self, solo: SoloGame | None) -> int:
        try:
            await self._travel.arrive(solo)
        except (ClientError, Refusal) as error:
            self._console.say(error_text(error))
            if self._travel.visit is None:
                return 1
        while (line := await self._console.read()) is not None:
            proposed, self._proposed = self._proposed, None
            try:
                command = proposed if proposed and is_yes(line) else parse(line)
                if command.verb == "quit" and self._may_quit(proposed):
                    break
                if command.verb != "quit" and command != Command("play"):  # an empty line
                    await self._obey(command)
            except NotUnderstood as error:
                self._console.say(str(error))
            except Disconnected:
                self._console.say(_("The line is down, so that may not have been done."))
            except (ClientError, Refusal) as error:
                self._console.say(error_text(error))
        if self._travel.visit and self._travel.visit.state.in_game:
            self._console.say(_("Your seat is kept."))
        return 0

    def _may_quit(self, proposed: Command | None) -> bool:
        if self._travel.servers.hosted is None or proposed == Command("quit"):
            return True
        self._proposed = Command("quit")
        warning = _(
            "You are hosting, so quitting stops the server for everyone. "
            "Games are saved, and come back when you host again."
        )
        self._console.say(warning, _('Type "yes" to quit.'))
        return False

    async def _obey(self, command: Command) -> None:
        visit = self._travel.visit
        try:
            if command.verb == "help":
                self._console.say(*help_lines(guest=self._launch.guest))
            elif self._travel.is_a_journey(command):
                await self._travel.go(command)
            elif visit:
                await visit.obey(command)
            else:
                lost = _("You are not on a server yet. Type one of these:")
                self._console.say(lost, *where_to_play())
        except NearMiss as miss:
            self._proposed = command.mended(miss)
            raise
        except UnknownWords as error:
            if command.spoken or not (visit and visit.state.room):
                raise
            self._console.say(str(error), _('To chat, start the line with "say".'))

    def _hear(self, update: Update) -> None:
        if isinstance(update, Closed):
            self._console.say(error_text(update.error))
            self._cut_off.set()
