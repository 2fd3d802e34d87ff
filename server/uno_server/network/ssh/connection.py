"""One TCP connection to the door, held to the limits that asyncssh does not keep."""

import asyncio
from collections.abc import Callable
from typing import cast

import asyncssh

from uno_protocol.refusals import Code, Refusal
from uno_server.network.admission import ConnectionLimits
from uno_server.network.ssh.relay import Relay
from uno_server.rooms.rates import Bucket, Origin

MOST_WAITING = 200  # connected, and not yet in the game
MOST_WAITING_PER_ADDRESS = 64
LOGIN_SECONDS = 60  # a person may be reading ssh's question about the host key
_LINGER_SECONDS = 5
# Packets are decrypted on the loop, so they come in small helpings. A moving mouse sends 8 kB/s.
_CHUNK_BYTES = 2048
_BYTES_A_SECOND = 32 * 1024
_BURST_BYTES = 8 * 1024


class SshConnection(asyncio.BufferedProtocol):
    """Together with its guest's session, it counts as one of the server's connections."""

    _transport: asyncio.Transport

    def __init__(
        self,
        address: str,
        admission: ConnectionLimits,
        waiting: set["SshConnection"],
        start_ssh: Callable[["SshConnection"], asyncssh.SSHServerConnection],
    ) -> None:
        self.address = address
        self.origin: Origin | None = None
        self._admission = admission
        self._waiting = waiting
        self._start_ssh = start_ssh
        self.relay: Relay | None = None
        self._loop = asyncio.get_running_loop()
        self._ssh: asyncssh.SSHServerConnection | None = None
        self._buffer = memoryview(bytearray(_CHUNK_BYTES))
        self._rate = Bucket(_BYTES_A_SECOND, _BURST_BYTES)
        self._holds: set[str] = set()
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        try:
            self._admit()
        except Refusal as refusal:
            self._transport.write(f"{refusal}\r\n".encode())  # `ssh -v` shows it
            self._transport.close()
            return
        self._deadline = self._loop.call_later(LOGIN_SECONDS, self.abort)
        self._ssh = self._start_ssh(self)
        self._ssh.connection_made(transport)

    def _admit(self) -> None:
        if len(self._waiting) >= MOST_WAITING:
            raise Refusal(Code.SERVER_FULL, limit=MOST_WAITING)
        # Loopback has no origin, and no limits of its own.
        neighbours = [c for c in self._waiting if c.origin and c.address == self.address]
        if len(neighbours) >= MOST_WAITING_PER_ADDRESS:
            raise Refusal(Code.TOO_MANY_CONNECTIONS, limit=MOST_WAITING_PER_ADDRESS)
        self.origin = self._admission.admit(self.address)
        self._waiting.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._ssh:
            self._cancel_deadline()
            self._waiting.discard(self)
            self._admission.release(self.origin)
            self._ssh.connection_lost(exc)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        now = self._loop.time()
        self._rate.take(now, nbytes)
        if not self._rate.take(now, 0):
            self._hold("rate", held=True)
            self._loop.call_later(_CHUNK_BYTES / _BYTES_A_SECOND, self._hold, "rate")
        if self._ssh:
            self._ssh.data_received(bytes(self._buffer[:nbytes]))

    def pause_writing(self) -> None:
        """Stops reading from a guest who does not read, until the keepalive drops them."""
        self._block(blocked=True)

    def resume_writing(self) -> None:
        self._block(blocked=False)

    def count_guess(self) -> None:
        if self.origin:
            self.origin.failures.spend(self._loop.time())

    def begin_visit(self) -> None:
        """Counts a login as a new player, since keys and codes cost nothing to make."""
        if self.origin:
            self.origin.new_players.spend(self._loop.time())
        self._cancel_deadline()
        self._waiting.discard(self)

    def close_soon(self) -> None:
        """Aborts after a while, unless ssh hangs up first, as it does after the last words."""
        if not self._deadline and not self._transport.is_closing():
            self._deadline = self._loop.call_later(_LINGER_SECONDS, self.abort)

    def abort(self) -> None:
        self._transport.abort()

    def _block(self, *, blocked: bool) -> None:
        self._hold("unsent", held=blocked)
        if self.relay:
            self.relay.block(self, blocked=blocked)

    def _hold(self, reason: str, held: bool = False) -> None:
        (self._holds.add if held else self._holds.discard)(reason)
        if self._transport.is_closing():
            return
        if self._holds:
            self._transport.pause_reading()
        else:
            self._transport.resume_reading()

    def _cancel_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None
