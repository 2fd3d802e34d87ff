"""One guest's visit: start their client, join it to the game, and see it gone however it ends."""

import asyncio
import contextlib
import logging
from collections.abc import Callable

import asyncssh

from uno_protocol.invitations import ssh_command
from uno_protocol.languages import catalogue
from uno_protocol.refusals import N_
from uno_server.network.connection import FrameConnection
from uno_server.network.sessions import Session, Sessions
from uno_server.network.ssh.client import GuestProcess
from uno_server.network.ssh.connection import SshConnection
from uno_server.network.ssh.identity import Identity
from uno_server.network.ssh.relay import Relay
from uno_server.network.ssh.terminal import Terminal, clamped

log = logging.getLogger(__name__)

IDLE_SECONDS = 600
CHECK_SECONDS = 2  # also how long a client has to say why its line closed
_ONLY_THE_GAME = N_("This server runs UNO and no commands. Connect again without one.")
_IDLE = N_("Disconnected after {minutes} idle minutes outside a game.")
_FAULT = N_("The game ran into a fault. Connect again to go on.")
_WAY_BACK = N_("To get back to your seat: {command}")
# No mouse, focus or paste reports; wrapping, plain colours, a cursor, and the main screen.
_RESTORE = (
    b"\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?1016l\x1b[?1004l\x1b[?2004l\x1b[?2048l"
    b"\x1b[?2026l\x1b[?7h\x1b[0m\x1b[?25h\x1b[?1049l"
)


class _ClientConnection(FrameConnection):
    """The connection from a guest's client process to the game."""

    def _admit(self) -> None:
        """The guest's SSH connection has been counted already."""


class SshGuest(asyncssh.SSHServerSession[bytes]):
    _channel: asyncssh.SSHServerChannel[bytes]
    _terminal: Terminal
    relay: Relay

    def __init__(
        self,
        connection: SshConnection,
        identity: Identity,
        sessions: Sessions,
        ask_to_enter: Callable[["SshGuest"], None],
    ) -> None:
        self.connection = connection
        self.identity = identity
        self._sessions = sessions
        self._ask_to_enter = ask_to_enter
        self._clock = sessions.clock
        self._way_back = ""  # a command, for a guest who has no key
        self._client: GuestProcess | None = None
        self._session: Session | None = None
        self._active_at = self._clock.time()
        self._sent_away = asyncio.Event()
        self._reason = ""

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self.relay = self.connection.relay = Relay(chan)

    def connection_lost(self, exc: Exception | None) -> None:
        self._sent_away.set()
        self.connection.close_soon()

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # only to answer it in words

    def session_started(self) -> None:
        channel, sent = self._channel, self._channel.get_environment_bytes()
        self._terminal = Terminal(
            channel.get_terminal_type(),
            clamped(*channel.get_terminal_size()[:2]),
            {name.decode("latin-1"): value.decode("latin-1") for name, value in sent.items()},
            channel.get_terminal_mode(asyncssh.PTY_VERASE),
        )
        if login := self.identity.return_login:
            host, port = channel.get_extra_info("sockname")[:2]  # where the guest has reached us
            self._way_back = ssh_command(host.removeprefix("::ffff:"), port, login)
        if channel.get_command() is None:
            self._ask_to_enter(self)
        else:
            self.turn_away(_ONLY_THE_GAME)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._active_at = self._clock.time()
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

    def turn_away(self, sentence: str, **values: object) -> None:
        """Shows the sentence and hangs up, without starting a client."""
        self._say_last([self._words(sentence, **values)], 1)

    def send_away(self, sentence: str, **values: object) -> None:
        """Stops the guest's client, and then shows the sentence and hangs up."""
        if not self._sent_away.is_set():
            self._reason = self._words(sentence, **values)
            self._sent_away.set()

    async def visit(self) -> None:
        try:
            client = await asyncio.to_thread(
                GuestProcess, self.identity, self._terminal, self._way_back
            )
        except OSError as error:
            log.error("cannot start a client for an SSH guest: %s", error)
            self.turn_away(_FAULT)
            return
        self._client = client
        client.resize(clamped(*self._channel.get_terminal_size()[:2]))
        self.relay.attach(client)
        try:
            await self._stay(client)
        finally:
            await self._end(client)

    async def _end(self, client: GuestProcess) -> None:
        if not self.relay.output_ended.is_set():
            client.terminate()
        status = await client.exit_status()
        self._client = None
        self.relay.detach()
        if self._session is None:
            client.line.close()
        self._see_off(status)

    async def _stay(self, client: GuestProcess) -> None:
        hosting = asyncio.create_task(self._host(client))
        ends = [asyncio.create_task(e.wait()) for e in (self._sent_away, self.relay.output_ended)]
        await asyncio.wait([hosting, *ends], return_when=asyncio.FIRST_COMPLETED)
        for task in (hosting, *ends):
            task.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await hosting

    async def _host(self, client: GuestProcess) -> None:
        """Connects the guest's client to the game. Returns when its session has closed."""
        loop = asyncio.get_running_loop()
        # The time to say hello starts only now: a class logging in together starts slowly.
        if not await client.first_word(IDLE_SECONDS):
            await asyncio.sleep(CHECK_SECONDS)  # it is exiting
            return
        line = _ClientConnection(self._sessions, self.connection.address, self.identity.player)
        session = self._session = line.session
        session.origin = self.connection.origin
        await loop.connect_accepted_socket(lambda: line, client.line)
        self.relay.open()
        while not session.closing:
            await asyncio.sleep(CHECK_SECONDS)
            if session.player and self._sessions.hub.in_game(session.player):
                self._active_at = loop.time()
            elif loop.time() - self._active_at >= IDLE_SECONDS:
                self.send_away(_IDLE, minutes=IDLE_SECONDS // 60)
        await asyncio.sleep(CHECK_SECONDS)

    def _see_off(self, status: int) -> None:
        lines = [self._reason] if self._reason else []
        if not (self._session or self._sent_away.is_set()):
            output = self.relay.held[-2000:].decode(errors="replace")
            log.error("an SSH guest's client did not start: %r", output)
        if not lines and (status < 0 or self._session is None):
            lines.append(self._words(_FAULT))
        if status < 0 and self._session and not self._terminal.plain:
            self.relay.show(_RESTORE)  # a killed client could not restore the terminal itself
        if self._way_back:
            lines.append(self._words(_WAY_BACK, command=self._way_back))
        self._say_last(lines, status if status >= 0 and not self._reason else 1)

    def _words(self, sentence: str, **values: object) -> str:
        return catalogue(self._terminal.language).gettext(sentence).format(**values)

    def _say_last(self, lines: list[str], status: int) -> None:
        end = "\n" if self._terminal.kind is None else "\r\n"
        text = "".join(line + end for line in lines)
        self.relay.show(text.encode(self._terminal.encoding, "replace"))
        self._channel.exit(status)
        self.connection.close_soon()
