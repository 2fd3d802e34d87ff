"""A connection that is still shaking hands, over TLS or SSH."""

from collections.abc import Callable

from uno_protocol.messages import Message
from uno_server.network.gate import Gate
from uno_server.network.session import Session


class Arrival(Session):
    """Stands at the gate for the session to come: it counts, and is timed, as that would be.

    Raises the gate's `Refusal`.
    """

    __slots__ = ("_hang_up",)

    def __init__(self, gate: Gate, address: str, hang_up: Callable[[], object]) -> None:
        super().__init__(gate)
        self._hang_up = hang_up
        self.origin = gate.admit(self, address)

    def close_with(self, last: Message) -> None:
        self._hang_up()

    def leave(self) -> None:
        self._gate.release(self)
        self.origin = None

    def make_way(self) -> None:
        """For its session, which the gate is about to count as a connection of its own."""
        if self.origin:
            self.origin.connects.take(self._gate.clock.time(), -1)
        self.leave()
