"""All sessions together: telling them all, and dropping those that have gone silent."""

from uno_protocol import limits
from uno_protocol.codec import encode
from uno_protocol.messages import Doors, Notice
from uno_protocol.refusals import Code, Refusal
from uno_server.network.admission import MOST_CONNECTIONS, ConnectionLimits
from uno_server.network.session import Service, Session
from uno_server.rooms.clock import Clock
from uno_server.rooms.hub import Hub

DEFAULT_RATE = 50
_SWEEP_SECONDS = 1  # one timer for all, so that a message costs no timer of its own


class Sessions:
    def __init__(
        self,
        clock: Clock,
        hub: Hub,
        max_rate: int = DEFAULT_RATE,
        max_connections: int = MOST_CONNECTIONS,
    ) -> None:
        self.service = Service(clock, hub, max_rate, encode(Doors(["127.0.0.1"])))
        self.admission = ConnectionLimits(clock, max_connections)
        self.live: dict[Session, None] = {}  # in order, so that a simulation can be repeated
        self.stopped = False
        self._swept_at = clock.time()
        self._sweep()

    def tell_doors(self, doors: Doors) -> None:
        """Sends the ways in to everyone if they have changed, and after each later welcome."""
        if (frame := encode(doors)) != self.service.doors:
            self.service.doors = frame
            for session in self.live:
                if session.player:
                    self.service.hub.outbox.send(session, frame)

    def shut_down(self) -> bool:
        """Saves, tells everyone, and hangs up. Returns whether all is saved."""
        self.stopped = True
        saved = self.service.hub.shut_down()
        for session in list(self.live):
            session.close_with(Notice("shutting_down"))
        return saved

    def _sweep(self) -> None:
        now = self.service.clock.time()
        self.service.clock.call_at(now + _SWEEP_SECONDS, self._sweep)
        overslept, self._swept_at = now - self._swept_at > limits.PING_SECONDS, now
        if overslept:  # the silence was ours: their pings may be waiting to be read
            return
        self.admission.forget_idle()
        long_ago = now - limits.HELLO_SECONDS
        for session in [session for session in self.live if session.heard_at <= long_ago]:
            if session.player is None:
                session.dismiss(Refusal(Code.HELLO_TIMEOUT, limit=limits.HELLO_SECONDS))
            elif now - session.heard_at >= limits.SILENCE_SECONDS:
                session.dismiss(Refusal(Code.SILENT, limit=limits.SILENCE_SECONDS))
