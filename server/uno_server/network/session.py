"""One connection: frames in, requests to the hub, frames out. It never waits on its socket."""

from __future__ import annotations

import asyncio
import itertools
import logging
from typing import TYPE_CHECKING, cast

from uno_protocol import limits
from uno_protocol.codec import decode_request, encode
from uno_protocol.framing import FrameReader
from uno_protocol.messages import Done, Message, Pong, Refused
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Action, Hello, Ping, Request
from uno_server.rooms.player import Player
from uno_server.rooms.rates import Bucket, Origin

if TYPE_CHECKING:
    from uno_server.network.gate import Gate

log = logging.getLogger(__name__)

_BURST_SECONDS = 4
_REFUSALS_UNTIL_DROPPED = 200  # of messages over the rate, before one second passes without any
# Closing on unread input resets the connection, which can destroy the last frame on its way.
_LINGER_SECONDS = 1
_PONG = encode(Pong())
_SERIALS = itertools.count()


class Session(asyncio.Protocol):
    """`address` and `vouched` are for the SSH door, which has established both itself."""

    __slots__ = (
        "_address",
        "_excess",
        "_frames",
        "_gate",
        "_rate",
        "_transport",
        "_vouched",
        "closing",
        "heard_at",
        "origin",
        "player",
        "serial",
        "unsent",
    )
    _transport: asyncio.Transport

    def __init__(self, gate: Gate, address: str | None = None, vouched: bytes | None = None):
        self._gate = gate
        self._address = address
        self._vouched = vouched
        self._frames = FrameReader(limits.REQUEST_BYTES)
        self._rate = Bucket(gate.max_rate, gate.max_rate * _BURST_SECONDS)
        self._excess: Bucket | None = None
        self.heard_at = gate.clock.time()  # until hello: when it connected
        self.origin: Origin | None = None
        self.player: Player | None = None
        self.unsent = b""
        self.serial = next(_SERIALS)
        self.closing = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(high=limits.MESSAGE_BYTES)
        peer = transport.get_extra_info("peername")
        if not (self._address or peer):  # reset before it was accepted
            self.abort()
            return
        try:
            self.origin = self._gate.admit(self, self._address or peer[0])
        except Refusal as refusal:
            self.dismiss(refusal)

    def connection_lost(self, exc: Exception | None) -> None:
        self._leave()
        self._gate.release(self)

    def pause_writing(self) -> None:
        """Too far behind to catch up; it may connect again and resume."""
        self.abort()

    def data_received(self, data: bytes) -> None:
        if self.closing:
            self._transport.pause_reading()
            return
        now = self._gate.clock.time()
        try:
            for body in self._frames.feed(data):
                self._receive(body, now)
                if self.closing:
                    return
        except Refusal as refusal:
            self.dismiss(refusal)
        if self.player:
            self.heard_at = now

    def _receive(self, body: bytes, now: float) -> None:
        ref = None
        try:
            within_rate = self._rate.take(now) or self._note_excess(now)
            request = decode_request(body)
            ref = request.ref
            if not within_rate:
                raise Refusal(Code.RATE_LIMITED, limit=self._gate.max_rate)
            hub = self._gate.hub
            if isinstance(request, Action) and self.player and not hub.outbox.paused:
                hub.act(self.player, request, now)
            else:
                self._handle(request, now)
            if ref is not None:
                self._reply(Done(ref))
        except Refusal as refusal:
            if self.player is None or refusal.code == Code.MALFORMED_FRAME:
                self.dismiss(refusal, ref)
            else:
                self._reply(Refused.of(refusal, ref))
        except Exception:  # a fault on one connection must harm no other
            log.exception("a request failed")
            self._reply(Refused.of(Refusal(Code.SERVER_ERROR), ref))

    def _note_excess(self, now: float) -> bool:
        self._excess = self._excess or Bucket(self._gate.max_rate, _REFUSALS_UNTIL_DROPPED)
        if not self._excess.take(now):
            self.dismiss(Refusal(Code.RATE_LIMITED, limit=self._gate.max_rate))
        return False

    def _handle(self, request: Request, now: float) -> None:
        hub = self._gate.hub
        if isinstance(request, Ping):
            hub.outbox.send_ahead(self, _PONG)
        elif hub.outbox.paused:
            raise Refusal(Code.SAVING_PAUSED)
        elif self.player:
            hub.handle(self.player, request, now)
            if len(self.unsent) > limits.MESSAGE_BYTES:  # small questions can have long answers
                self._leave()
                self.abort()
        elif isinstance(request, Hello):
            self.player = hub.greet(self, request, now, self._vouched)
        else:
            raise Refusal(Code.HELLO_NEEDED)

    def _reply(self, message: Message) -> None:
        if self.closing:
            return
        outbox = self._gate.hub.outbox
        # Even a refusal can tell of a move that is not saved yet, so it waits its turn if it can.
        (outbox.send_ahead if outbox.paused else outbox.send)(self, encode(message))

    def deliver(self) -> None:
        frames, self.unsent = self.unsent, b""
        if frames and not self._transport.is_closing():
            self._transport.write(frames)
            if self.closing:
                self._end_output()

    def dismiss(self, refusal: Refusal, ref: int | None = None) -> None:
        self.close_with(Refused.of(refusal, ref))

    def close_with(self, last: Message) -> None:
        if self.closing:
            return
        self._leave()
        outbox, clock = self._gate.hub.outbox, self._gate.clock
        if outbox.paused:
            self.unsent = b""
        outbox.send_ahead(self, encode(last))
        clock.call_at(clock.time() + _LINGER_SECONDS, self.abort)

    def _end_output(self) -> None:
        try:
            if self._transport.can_write_eof():
                self._transport.write_eof()
            else:
                self._transport.close()
        except (OSError, RuntimeError):  # the write has just found the connection gone
            self.abort()

    def abort(self) -> None:
        self._transport.abort()

    def _leave(self) -> None:
        self.closing = True
        if player := self.player:
            self.player = None
            self._gate.hub.part(self, player, self._gate.clock.time())
