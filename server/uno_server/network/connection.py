"""A socket that carries one session's plain frames. It never waits for its peer."""

import asyncio
from typing import cast

from uno_protocol import limits
from uno_protocol.refusals import Refusal
from uno_server.network.sessions import Session, Sessions


class FrameConnection(asyncio.Protocol):
    """Create it as the socket is accepted, so that sessions are numbered in that order."""

    __slots__ = ("_address", "_counted", "_sessions", "_transport", "session")
    _transport: asyncio.Transport

    def __init__(self, sessions: Sessions, address: str, vouched: bytes | None = None) -> None:
        self.session = Session(sessions, self, vouched)
        self._sessions = sessions
        self._address = address
        self._counted = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(high=limits.MESSAGE_BYTES)
        self._sessions.live[self.session] = None
        if self._sessions.stopped:
            self.abort()
        else:
            self._admit()

    def connection_lost(self, exc: Exception | None) -> None:
        self.session.leave()
        del self._sessions.live[self.session]
        self._release()

    def data_received(self, data: bytes) -> None:
        if self.session.closing:
            self._transport.pause_reading()
        else:
            self.session.data_received(data)

    def pause_writing(self) -> None:
        """Drops a client that has stopped reading. It may connect again and resume."""
        self.abort()

    def write(self, frames: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(frames)

    def end_output(self) -> None:
        try:
            self._transport.write_eof()
        except (OSError, RuntimeError):  # a write has just found the connection gone
            self.abort()

    def abort(self) -> None:
        self._transport.abort()

    def _admit(self) -> None:
        try:
            self.session.origin = self._sessions.admission.admit(self._address)
            self._counted = True
        except Refusal as refusal:
            self._turn_away(refusal)

    def _turn_away(self, refusal: Refusal) -> None:
        self.session.dismiss(refusal)

    def _release(self) -> None:
        if self._counted:
            self._counted = False
            self._sessions.admission.release(self.session.origin)
