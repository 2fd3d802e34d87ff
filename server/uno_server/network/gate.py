"""All connections together: how many are let in, and which have gone silent."""

from uno_protocol import limits
from uno_protocol.messages import Notice
from uno_protocol.refusals import Code, Refusal
from uno_server.network.session import Session
from uno_server.rooms.clock import Clock
from uno_server.rooms.hub import Hub
from uno_server.rooms.rates import Origin, Origins

DEFAULT_RATE = 50
MOST_CONNECTIONS = 20_000
_SWEEP_SECONDS = 1  # one timer for all, so that a message costs no timer of its own


class Gate:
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
        self.origins = Origins()
        self.sessions: dict[Session, None] = {}
        self._max_connections = max_connections
        self._swept_at = clock.time()
        self._sweep()

    def admit(self, session: Session, address: str) -> Origin | None:
        if len(self.sessions) >= self._max_connections:
            raise Refusal(Code.SERVER_FULL, limit=self._max_connections)
        origin = self.origins.admit(address, self.clock.time())
        self.sessions[session] = None
        return origin

    def release(self, session: Session) -> None:
        self.sessions.pop(session, None)
        self.origins.release(session.origin, self.clock.time())

    def shut_down(self) -> None:
        """Saves, tells everyone, and hangs up."""
        self.hub.outbox.flush()
        sessions = list(self.sessions)
        for player in self.hub.roster.connected():
            player.link = None  # or each would be told of the others dropping off
        for session in sessions:
            session.close_with(Notice("shutting_down"))

    def _sweep(self) -> None:
        now = self.clock.time()
        self.clock.call_at(now + _SWEEP_SECONDS, self._sweep)
        overslept, self._swept_at = now - self._swept_at > limits.PING_SECONDS, now
        if overslept:  # the silence was ours: their pings may be waiting to be read
            return
        self.origins.forget_idle(now)
        long_ago = now - limits.HELLO_SECONDS
        for session in [session for session in self.sessions if session.heard_at <= long_ago]:
            if session.player is None:
                session.dismiss(Refusal(Code.HELLO_TIMEOUT, limit=limits.HELLO_SECONDS))
            elif now - session.heard_at >= limits.SILENCE_SECONDS:
                session.dismiss(Refusal(Code.SILENT, limit=limits.SILENCE_SECONDS))
