"""A TCP connection over bad Wi-Fi: in order, but late, in pieces, or cut off."""

import math

from tests.support.world import FakeTransport
from uno_server.network.connection import FrameConnection

_TICKS_A_SECOND = 50  # arrivals bunch up, so that several share one commit


class Wire:
    def __init__(self, simulation, person):
        self.server, self.person = simulation.server, person
        self._clock, self._rng, self._audit = simulation.clock, simulation.rng, simulation.audit
        self._up_at = self._down_at = 0.0
        self.in_flight = 0  # to the client
        self.dead = False
        self._connection = FrameConnection(self.server.sessions, "127.0.0.1")
        self.session = self._connection.session
        self.transport = FakeTransport(self.server, self._connection, self._write)

    def _arrival(self, after):
        due = self._clock.now + self._rng.random() * 0.05
        return max(after, math.ceil(due * _TICKS_A_SECOND) / _TICKS_A_SECOND)

    def _pieces(self, data):
        if self._rng.random() < 0.95:
            return (data,)
        cut = self._rng.randrange(1, len(data))
        return data[:cut], data[cut:]

    def send(self, frames, sign_of_life):
        pieces = self._pieces(frames)
        for number, piece in enumerate(pieces, 1):
            self._up_at = self._arrival(self._up_at)
            whole = sign_of_life and number == len(pieces)
            self.server.call_at(self._up_at, self._reach_server, piece, whole)

    def _reach_server(self, piece, sign_of_life):
        if not self.dead and not self.transport.closed:
            with self._audit.request_on(self, sign_of_life):
                self._connection.data_received(piece)

    def _write(self, data):
        self._audit.written(self, data)
        for piece in self._pieces(data):
            self._down_at = self._arrival(self._down_at)
            self.in_flight += 1
            self._clock.call_at(self._down_at, self._reach_client, piece)

    def _reach_client(self, piece):
        self.in_flight -= 1
        if not self.dead and self.person.wire is self:
            self.person.hear(piece)

    @property
    def hung_up(self):
        """As the client would find."""
        return not self.in_flight and (self.transport.ended or not self.server.alive)

    def stall(self, seconds):
        """Nothing is lost, and one way or both are held up."""
        until, ways = self._clock.now + seconds, self._rng.choice(["up", "down", "up down"])
        if "up" in ways:
            self._up_at = max(self._up_at, until)
        if "down" in ways:
            self._down_at = max(self._down_at, until)

    def close(self, late_by=0):
        """What was sent still arrives first, perhaps after the client has connected again."""
        self.server.call_at(self._arrival(self._up_at) + late_by, self.transport.abort)
