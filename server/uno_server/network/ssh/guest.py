"""One guest's visit: start their client, join it to the game, and see it gone however it ends."""

from __future__ import annotations

import asyncio
import contextlib
import logging
from typing import TYPE_CHECKING

import asyncssh

from uno_protocol.refusals import Refusal
from uno_server.network.session import Session
from uno_server.network.ssh.client import Client
from uno_server.network.ssh.identity import Identity
from uno_server.network.ssh.relay import Relay
from uno_server.network.ssh.terminal import Terminal, clamped
from uno_server.network.ssh.words import Occasion, words

if TYPE_CHECKING:
    from uno_server.network.ssh.wire import Wire

log = logging.getLogger(__name__)

IDLE_SECONDS = 600
CHECK_SECONDS = 2  # also how long a client has to say why its line closed
# No mouse, focus or paste reports; wrapping, plain colours, a cursor, and the main screen.
_RESTORE = (
    b"\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?1016l\x1b[?1004l\x1b[?2004l\x1b[?2048l"
    b"\x1b[?2026l\x1b[?7h\x1b[0m\x1b[?25h\x1b[?1049l"
)


class Guest(asyncssh.SSHServerSession[bytes]):
    _channel: asyncssh.SSHServerChannel[bytes]
    _terminal: Terminal
    relay: Relay

    def __init__(self, wire: Wire, identity: Identity) -> None:
        self.identity = identity
        self._wire = wire
        self._gate = wire.door.gate
        self._client: Client | None = None
        self._session: Session | None = None
        self._active_at = self._gate.clock.time()
        self._sent_away = asyncio.Event()
        self._reason = ""

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self.relay = self._wire.relay = Relay(chan)

    def connection_lost(self, exc: Exception | None) -> None:
        self._sent_away.set()
        self._wire.close_soon()

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # only to answer it in words

    def session_started(self) -> None:
        channel, door = self._channel, self._wire.door
        size = clamped(*channel.get_terminal_size()[:2])
        self._terminal = Terminal(
            channel.get_terminal_type(), size, channel.get_environment_bytes()
        )
        if channel.get_command() is not None:
            self._say_last([self._words("only_the_game")], 1)
        elif not door.has_room_for(self):
            self._say_last([self._words("full", door.max_guests)], 1)
        else:
            try:
                self._wire.begin_visit()
            except Refusal as refusal:
                self._say_last([self._words("busy", refusal.values["limit"])], 1)
            else:
                door.let_in(self)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._active_at = self._gate.clock.time()
        self.relay.type(data)

    def eof_received(self) -> bool:
        self.relay.end_keys()
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._client:
            self._client.resize(clamped(width, height))

    def pause_writing(self) -> None:
        self.relay.block(self, blocked=True)

    def resume_writing(self) -> None:
        self.relay.block(self, blocked=False)

    def send_away(self, occasion: Occasion, value: object = "") -> None:
        if not self._sent_away.is_set():
            self._reason = self._words(occasion, value)
            self._sent_away.set()

    async def visit(self) -> None:
        try:
            client = self._client = await asyncio.to_thread(Client, self.identity, self._terminal)
        except OSError as error:
            log.error("cannot start a client for an SSH guest: %s", error)
            self._say_last([self._words("fault")], 1)
            return
        client.resize(clamped(*self._channel.get_terminal_size()[:2]))
        self.relay.attach(client)
        try:
            await self._stay(client)
        finally:
            await self._end(client)

    async def _end(self, client: Client) -> None:
        if not self.relay.output_ended.is_set():
            client.terminate()
        status = await client.exit_status()
        self._client = None
        self.relay.detach()
        if self._session is None:
            client.line.close()
        self._see_off(status)

    async def _stay(self, client: Client) -> None:
        hosting = asyncio.create_task(self._host(client))
        ends = [asyncio.create_task(e.wait()) for e in (self._sent_away, self.relay.output_ended)]
        await asyncio.wait([hosting, *ends], return_when=asyncio.FIRST_COMPLETED)
        for task in (hosting, *ends):
            task.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await hosting

    async def _host(self, client: Client) -> None:
        """Returns when the guest has no more business here."""
        loop = asyncio.get_running_loop()
        # The time to say hello starts only now: a class logging in together starts slowly.
        if not await client.first_word(IDLE_SECONDS):
            await asyncio.sleep(CHECK_SECONDS)  # it is exiting
            return
        self._wire.arrival.make_way()
        session = self._session = Session(self._gate, self._wire.address, self.identity.player)
        await loop.connect_accepted_socket(lambda: session, client.line)
        self.relay.open()
        while not session.closing:
            await asyncio.sleep(CHECK_SECONDS)
            room = session.player.room if session.player else None
            if room and room.in_game:
                self._active_at = loop.time()
            elif loop.time() - self._active_at >= IDLE_SECONDS:
                self.send_away("idle", IDLE_SECONDS // 60)
        await asyncio.sleep(CHECK_SECONDS)

    def _see_off(self, status: int) -> None:
        lines = [self._reason] if self._reason else []
        if not (self._session or self._sent_away.is_set()):
            output = self.relay.held[-2000:].decode(errors="replace")
            log.error("an SSH guest's client did not start: %r", output)
        if not lines and (status < 0 or self._session is None):
            lines.append(self._words("fault"))
        if status < 0 and self._session and not self._terminal.plain:  # killed: it could not
            self.relay.show(_RESTORE)
        if self.identity.return_login:
            lines.append(self._words("return", self.identity.return_login))
        self._say_last(lines, status if status >= 0 and not self._reason else 1)

    def _words(self, occasion: Occasion, value: object = "") -> str:
        return words(occasion, self._terminal.language, value)

    def _say_last(self, lines: list[str], status: int) -> None:
        end = "\n" if self._terminal.kind is None else "\r\n"
        self.relay.show("".join(line + end for line in lines).encode())
        self._channel.exit(status)
        self._wire.close_soon()
