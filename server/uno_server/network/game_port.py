"""The game's own port, which takes TLS and plain frames alike: the first byte tells which."""

import asyncio
import ssl
from collections import deque
from collections.abc import Callable
from functools import partial

from uno_protocol.refusals import Code, Refusal
from uno_server.network.connection import FrameConnection
from uno_server.network.sessions import Sessions
from uno_server.network.tls import Buffers, Tls
from uno_server.rooms.rates import Bucket

_TLS_HANDSHAKE = 0x16  # a plain frame starts with 0
# Telling someone why they are turned away can take a handshake. Past this, they are just cut off.
_EXPLANATIONS_A_SECOND, _EXPLANATIONS_BURST = 50, 200
_SECONDS_TO_ASK = 2  # for one who is turned away to show whether they speak TLS


class GamePort:
    """With no `context` it takes only plain frames, and with `tls_only` it refuses them."""

    def __init__(
        self, sessions: Sessions, context: ssl.SSLContext | None, *, tls_only: bool = False
    ) -> None:
        self.sessions = sessions
        self.context = context
        self.tls_only = tls_only
        self.buffers = Buffers()
        self.explanations = Bucket(_EXPLANATIONS_A_SECOND, _EXPLANATIONS_BURST)
        self._handshakes: deque[Callable[[], None]] = deque()

    def connection_from(self, address: str) -> asyncio.Protocol:
        return _PortConnection(self, address)

    def queue_handshake(self, handshake: Callable[[], None]) -> None:
        """Handshakes run one a turn of the loop, so that a reconnecting crowd holds up no game."""
        self._handshakes.append(handshake)
        if len(self._handshakes) == 1:
            self.sessions.clock.call_soon(self._next_handshake)

    def _next_handshake(self) -> None:
        handshake = self._handshakes.popleft()
        if self._handshakes:
            self.sessions.clock.call_soon(self._next_handshake)
        handshake()


class _PortConnection(FrameConnection):
    __slots__ = ("_has_spoken", "_port", "_refusal", "_tls")

    def __init__(self, port: GamePort, address: str) -> None:
        super().__init__(port.sessions, address)
        self._port = port
        self._has_spoken = False
        self._tls: Tls | None = None
        self._refusal: Refusal | None = None  # the answer to its first frame

    def connection_lost(self, exc: Exception | None) -> None:
        self._tls = None  # now, rather than at the next garbage collection
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self.session.closing:
            self._transport.pause_reading()
            return
        if not self._has_spoken:
            self._has_spoken = True
            if data[0] == _TLS_HANDSHAKE and self._port.context:
                self._transport.pause_reading()
                self._port.queue_handshake(partial(self._shake_hands, self._port.context, data))
                return
            if self._port.tls_only:
                self._refusal = Refusal(Code.TLS_NEEDED)
        if tls := self._tls:
            data = self._decrypt(tls, data)
        if not self._refusal:
            self.session.data_received(data)
        elif data:
            self.session.dismiss(self._refusal)
        if tls and tls.peer_closed:
            super().write(tls.close())
            self._transport.close()

    def _shake_hands(self, context: ssl.SSLContext, first_bytes: bytes) -> None:
        if not (self.session.closing or self._transport.is_closing()):
            self._tls = Tls(context, self._port.buffers)
            self._transport.resume_reading()
            self.data_received(first_bytes)

    def _decrypt(self, tls: Tls, data: bytes) -> bytes:
        try:
            plain, replies = tls.decrypt(data)
        except ssl.SSLError:
            self.abort()
            return b""
        if replies:
            super().write(replies)
        return plain

    def write(self, frames: bytes) -> None:
        if self._transport.is_closing():
            return
        try:
            self._transport.write(self._tls.encrypt(frames) if self._tls else frames)
        except ssl.SSLError:  # dismissed in mid-handshake
            self.abort()

    def end_output(self) -> None:
        if self._tls:
            super().write(self._tls.close())
        super().end_output()

    def _turn_away(self, refusal: Refusal) -> None:
        clock = self._sessions.clock
        if self._port.explanations.take(clock.time()):
            self._refusal = refusal
            clock.call_at(clock.time() + _SECONDS_TO_ASK, self.session.dismiss, refusal)
        else:
            self.abort()
