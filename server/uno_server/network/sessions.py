"""A session answers one connection's requests: frames in, frames out. It knows no socket."""

import itertools
import logging
from typing import Protocol

from uno_protocol import VERSION, keys, limits
from uno_protocol.codec import decode_request, encode
from uno_protocol.framing import FrameReader
from uno_protocol.messages import Done, Doors, Message, Notice, Pong, Proof, Refused
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Hello, Ping, Prove, Request
from uno_server.network.admission import MOST_CONNECTIONS, ConnectionLimits
from uno_server.rooms.clock import Clock
from uno_server.rooms.hub import Hub
from uno_server.rooms.person import Person
from uno_server.rooms.rates import Bucket, Origin

log = logging.getLogger(__name__)

DEFAULT_RATE = 50
_BURST_SECONDS = 4
_REFUSALS_UNTIL_DROPPED = 200  # of messages over the rate, before one second passes without any
# Closing on unread input resets the connection, which can destroy the last frame on its way.
_LINGER_SECONDS = 1
_SWEEP_SECONDS = 1  # one timer for all, so that a message costs no timer of its own
_PONG = encode(Pong())
# 0.2.0's client has no sentence for `needs_update`, and would redial. On this one it stops.
_UPDATE_0_2_0 = Refusal(Code.UNSUPPORTED_VERSION, versions=f"{VERSION} (0.3.0)")
_SERIALS = itertools.count()


class Transport(Protocol):
    """A session's connection. None of its methods waits or raises."""

    def write(self, frames: bytes) -> None: ...

    def end_output(self) -> None: ...

    def abort(self) -> None: ...


class Sessions:
    """What all sessions share. It tells them all of the doors, and drops those that go silent."""

    def __init__(
        self,
        clock: Clock,
        hub: Hub,
        max_rate: int = DEFAULT_RATE,
        max_connections: int = MOST_CONNECTIONS,
    ) -> None:
        self.clock = clock
        self.hub = hub
        self.max_rate = max_rate
        self.doors = encode(Doors(["127.0.0.1"]))  # the frame that follows each welcome
        self.fingerprint = ""  # of the certificate that clients are shown
        self.admission = ConnectionLimits(clock, max_connections)
        self.live: dict[Session, None] = {}  # in order, so that a simulation can be repeated
        self.stopped = False
        self._swept_at = clock.time()
        self._sweep()

    def tell_doors(self, doors: Doors) -> None:
        """Sends the ways in to everyone if they have changed, and after each later welcome."""
        if (frame := encode(doors)) != self.doors:
            self.doors = frame
            for session in self.live:
                if session.player:
                    self.hub.outbox.send(session, frame)

    def shut_down(self) -> bool:
        """Saves, tells everyone, and hangs up. Returns whether all is saved."""
        self.stopped = True
        saved = self.hub.shut_down()
        for session in list(self.live):
            session.close_with(Notice("shutting_down"))
        return saved

    def _sweep(self) -> None:
        now = self.clock.time()
        self.clock.call_at(now + _SWEEP_SECONDS, self._sweep)
        overslept, self._swept_at = now - self._swept_at > limits.PING_SECONDS, now
        if overslept:  # the server itself was stalled: pings may be waiting to be read
            return
        self.admission.forget_idle()
        long_ago = now - limits.HELLO_SECONDS
        for session in [session for session in self.live if session.heard_at <= long_ago]:
            if session.player is None:
                session.dismiss(Refusal(Code.HELLO_TIMEOUT, limit=limits.HELLO_SECONDS))
            elif now - session.heard_at >= limits.SILENCE_SECONDS:
                session.dismiss(Refusal(Code.SILENT, limit=limits.SILENCE_SECONDS))


class Session:
    """The hub's link to a player. `vouched` is the player's id, if the SSH door has proved it."""

    __slots__ = (
        "_excess",
        "_frames",
        "_from_0_2_0",
        "_rate",
        "_sessions",
        "_transport",
        "_vouched",
        "closing",
        "heard_at",
        "origin",
        "player",
        "serial",
        "write",
    )

    def __init__(self, sessions: Sessions, transport: Transport, vouched: bytes | None) -> None:
        self._sessions = sessions
        self._transport = transport
        self.write = transport.write
        self._vouched = vouched
        self._from_0_2_0 = False
        self._frames = FrameReader(limits.REQUEST_BYTES)
        self._rate = Bucket(sessions.max_rate, sessions.max_rate * _BURST_SECONDS)
        self._excess: Bucket | None = None
        self.heard_at = sessions.clock.time()  # until hello: when it connected
        self.origin: Origin | None = None
        self.player: Person | None = None
        self.serial = next(_SERIALS)
        self.closing = False

    def data_received(self, data: bytes) -> None:
        now = self._sessions.clock.time()
        try:
            for body in self._frames.feed(data):
                if self.closing:
                    return
                self._answer(body, now)
                if self._sessions.hub.outbox.held_for(self) > limits.MESSAGE_BYTES:
                    self.leave()  # it asks faster than the answers can be saved and sent
                    self._transport.abort()
        except Refusal as refusal:
            self.dismiss(refusal)
        if self.player:
            self.heard_at = now

    def _answer(self, body: bytes, now: float) -> None:
        ref = None
        try:
            within_rate = self._rate.take(now)
            if not within_rate:
                self._note_excess(now)
            request = decode_request(body)
            ref = request.ref
            if not within_rate:
                raise Refusal(Code.RATE_LIMITED, limit=self._sessions.max_rate)
            self._handle(request, now)
            if ref is not None:
                self._reply(Done(ref))
        except Refusal as refusal:
            if refusal.code == Code.NEEDS_UPDATE and self._from_0_2_0:
                self.dismiss(_UPDATE_0_2_0, ref)
            elif self.player is None or refusal.code == Code.MALFORMED_FRAME:
                self.dismiss(refusal, ref)
            else:
                self._reply(Refused.of(refusal, ref))
        except Exception:  # a fault on one connection must harm no other
            log.exception("a request failed")
            self._reply(Refused.of(Refusal(Code.SERVER_ERROR), ref))

    def _note_excess(self, now: float) -> None:
        self._excess = self._excess or Bucket(self._sessions.max_rate, _REFUSALS_UNTIL_DROPPED)
        if not self._excess.take(now):
            self.dismiss(Refusal(Code.RATE_LIMITED, limit=self._sessions.max_rate))

    def _handle(self, request: Request, now: float) -> None:
        hub = self._sessions.hub
        if isinstance(request, Ping):
            hub.outbox.send_ahead(self, _PONG)
        elif hub.outbox.paused:
            raise Refusal(Code.SAVING_PAUSED)
        elif self.player:
            hub.handle(self.player, request, now)
        elif isinstance(request, Hello):
            self._from_0_2_0 = (request.release, request.ref, *request.features) == ("0.2.0", 0)
            self.player = hub.greet(self, request, now, self._vouched)
            hub.outbox.send(self, self._sessions.doors)
        elif isinstance(request, Prove):
            self._prove(request, now)
        else:
            raise Refusal(Code.HELLO_NEEDED)

    def _prove(self, request: Prove, now: float) -> None:
        if self.origin:
            self.origin.failures.spend(now)
        ids = self._sessions.hub.roster.ids_starting(request.prefix)
        fingerprint = self._sessions.fingerprint
        self._reply(Proof([keys.proof(id, request.nonce, fingerprint) for id in ids]))

    def _reply(self, message: Message) -> None:
        if self.closing:
            return
        outbox = self._sessions.hub.outbox
        # Even a refusal can tell of a move that is not saved yet, so it waits its turn if it can.
        (outbox.send_ahead if outbox.paused else outbox.send)(self, encode(message))

    def end_output(self) -> None:
        self._transport.end_output()

    def dismiss(self, refusal: Refusal, ref: int | None = None) -> None:
        self.close_with(Refused.of(refusal, ref))

    def close_with(self, last: Message) -> None:
        if self.closing:
            return
        self.leave()
        self._sessions.hub.outbox.send_last(self, encode(last))
        clock = self._sessions.clock
        clock.call_at(clock.time() + _LINGER_SECONDS, self._transport.abort)

    def leave(self) -> None:
        """Disconnects the player from the hub. No request is answered from here on."""
        self.closing = True
        if player := self.player:
            self.player = None
            self._sessions.hub.part(self, player, self._sessions.clock.time())
