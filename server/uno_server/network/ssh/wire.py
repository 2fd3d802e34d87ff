"""One TCP connection to the door, held to the limits that asyncssh does not keep."""

from __future__ import annotations

import asyncio
import math
from typing import TYPE_CHECKING, cast

import asyncssh

from uno_protocol.refusals import Refusal
from uno_server.network.arrival import Arrival
from uno_server.network.ssh.login import Login
from uno_server.network.ssh.relay import Relay
from uno_server.rooms.rates import Bucket

if TYPE_CHECKING:
    from uno_server.network.ssh.door import Door

LOGIN_SECONDS = 60  # a person may be reading ssh's question about the host key
_LINGER_SECONDS = 5
# Packets are decrypted on the loop, so they come in small helpings. A moving mouse sends 8 kB/s.
_CHUNK_BYTES = 2048
_BYTES_A_SECOND = 32 * 1024
_BURST_BYTES = 8 * 1024


class Wire(asyncio.BufferedProtocol):
    _transport: asyncio.Transport
    arrival: Arrival
    address: str

    def __init__(self, door: Door) -> None:
        self.door = door
        self.relay: Relay | None = None
        self._loop = asyncio.get_running_loop()
        self._ssh: asyncssh.SSHServerConnection | None = None
        self._buffer = memoryview(bytearray(_CHUNK_BYTES))
        self._rate = Bucket(_BYTES_A_SECOND, _BURST_BYTES)
        self._holds: set[str] = set()
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        if not (peer := transport.get_extra_info("peername")):  # reset before it was accepted
            self._transport.abort()
            return
        self.address = peer[0].removeprefix("::ffff:")
        try:
            self.arrival = Arrival(self.door.gate, self.address, self._dismissed)
            self.door.let_wait(self)
        except Refusal as refusal:
            self._transport.write(f"{refusal}\r\n".encode())  # `ssh -v` shows it
            self._transport.close()
            return
        self.arrival.heard_at = math.inf  # the gate's time to say hello is too short for a person
        self._deadline = self._loop.call_later(LOGIN_SECONDS, self._transport.abort)
        self._ssh = self.door.new_connection(Login(self))
        self._ssh.connection_made(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._ssh:
            self._cancel_deadline()
            self.door.waiting.discard(self)
            self.arrival.leave()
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
        """Unheard, a guest who does not read can cause no more replies, and fails the keepalive."""
        self._block(blocked=True)

    def resume_writing(self) -> None:
        self._block(blocked=False)

    def count_guess(self) -> None:
        if origin := self.arrival.origin:
            origin.failures.spend(self._loop.time())

    def begin_visit(self) -> None:
        """Each counts as a new player, since keys and codes cost nothing to make."""
        if origin := self.arrival.origin:
            origin.new_players.spend(self._loop.time())
        self._cancel_deadline()
        self.door.waiting.discard(self)

    def close_soon(self) -> None:
        """ssh hangs up by itself once it has shown the last words."""
        if not self._deadline and not self._transport.is_closing():
            self._deadline = self._loop.call_later(_LINGER_SECONDS, self._transport.abort)

    def _dismissed(self) -> None:
        if self in self.door.waiting:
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
