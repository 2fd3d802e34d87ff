"""A simulated client: the real `State` and token files, and the habits of the real `Connection`."""

import functools

from tests.simulation import choices
from tests.simulation.audit import check_agreement
from tests.simulation.wire import Wire
from uno_client.files.tokens import TokenFile
from uno_client.net.state import State
from uno_protocol import limits
from uno_protocol.codec import decode_message, encode
from uno_protocol.framing import FrameReader
from uno_protocol.keys import player_id
from uno_protocol.messages import Pong, Welcome
from uno_protocol.requests import (
    FEATURES,
    Action,
    Back,
    Create,
    Hello,
    Join,
    ListRooms,
    ListStandings,
    Pause,
    Ping,
    Ready,
    StepAway,
)

_decode = functools.lru_cache(maxsize=64)(decode_message)  # a table is the same for everyone


class Person:
    """`role` is founder (who never leaves), player, spectator or looker (at the lobby)."""

    def __init__(self, simulation, name, role, folder):
        self._simulation, self._clock, self._rng = simulation, simulation.clock, simulation.rng
        self.name, self.role = name, role
        self._folder, self._tokens, self.address = folder, None, "192.0.2.1"
        self.restart()
        self.wire = self.token = self._last_action = None
        self.greeted = self._thinking = False
        self.offline_until = self.idle_until = self._heard_at = self._sent_at = 0.0

    def restart(self):
        """Only the files are left."""
        self.quit()
        self.state, self._tokens = State(), TokenFile(self.address, self.name, self._folder)

    def quit(self):
        if self._tokens:
            self._tokens.release()

    def visit(self, stranger):
        """Another server, or the wrong data folder, that answers at the same address."""
        offered = self._tokens.token_for("a stranger's key")
        assert not offered or offered != self.token, "a token was given away"
        visitor = stranger.client(self.name, token=offered)
        self._tokens.keep(visitor.token)
        visitor.drop()

    def tick(self):
        """Once a second."""
        now = self._clock.now
        if self.wire is None:
            if now >= self.offline_until and self._simulation.server.alive:
                self._dial()
        elif self.wire.hung_up or now - self._heard_at >= limits.SILENCE_SECONDS:
            self.hang_up()
        elif now - self._sent_at >= limits.PING_SECONDS:
            self.send(Ping())
            self._think_soon()

    def _dial(self):
        self._frames, self._heard_at = FrameReader(limits.MESSAGE_BYTES), self._clock.now
        self.wire = Wire(self._simulation, self)
        self.send(
            Hello([1], self.name, self._tokens.token_for("the server's key"), features=FEATURES)
        )
        if self._last_action and self._rng.random() < 0.5:
            self.send(self._last_action)  # did it arrive? Sending it again must be harmless

    def hang_up(self, late_by=0):
        if self.wire:
            self.wire.close(late_by)
        self.wire, self.greeted = None, False

    def send(self, request):
        self._sent_at = self._clock.now
        if isinstance(request, Action):
            self._last_action = request
        repeats = 2 if self._simulation.stormy and self._rng.random() < 0.05 else 1
        for _ in range(repeats):
            self.wire.send(encode(request), sign_of_life=not isinstance(request, Ping | StepAway))

    def hear(self, data):
        self._heard_at = self._clock.now
        for body in self._frames.feed(data):
            message = _decode(body)
            if type(message) is Welcome:
                self._check_seat_kept(message.token)
                self._tokens.keep(message.token)
                self.token, self.greeted = message.token, True
                self._think_soon()
            if type(message) is not Pong:
                self.state.absorb(message, self._heard_at)
        if self._has_business():
            self._think_soon()

    def _check_seat_kept(self, token):
        if self.token not in (None, token) and (place := self.wire.server.place):
            inside = [player.id for player in place.entry().players]
            assert player_id(self.token.encode()) not in inside, "a place was lost"

    def _has_business(self):
        room, hand, table = self.state.room, self.state.hand, self.state.table
        if room and room.phase != "playing":
            return room.you == room.host
        return hand and (hand.actions or hand.playable or table.exposed is not None)

    def _think_soon(self):
        if not self._thinking:
            self._thinking = True
            self._clock.call_at(self._clock.now + 0.1 + self._rng.random() * 0.4, self._think)

    def _think(self):
        self._thinking = False
        if self.greeted and not self.state.saving_paused:
            self.compare()
            if self._clock.now >= self.idle_until:
                for request in self._wishes():
                    self.send(request)

    def compare(self):
        """Whether there was nothing on its way, so that the client could be held to the truth."""
        wire = self.wire
        if (
            not self.greeted
            or wire.dead
            or wire.in_flight
            or wire.server.hub.outbox.held_for(wire.session)
        ):
            return False
        if not wire.server.alive or wire.session.player is None:
            return False
        self._check_agreement(wire.session.player, wire.server.room)
        return True

    def _check_agreement(self, player, room):
        check_agreement(self.state, player, room)

    def whim(self):
        return choices.whim(self._rng, self.state, "founder")

    def gift(self):
        room = self.state.room
        return self.state.is_host and choices.gift(self._rng, room.seats, room.watchers, "founder")

    def _wishes(self):
        room, rng = self.state.room, self._rng
        if room is None or room.you is None:
            return self._ways_in(room)
        if room.paused:
            return [Pause(False)] * (rng.random() < 0.5)
        if room.phase == "playing" and room.seats[room.you].away and rng.random() < 0.2:
            return [Back()]
        if room.phase == "playing":
            action = self.state.hand and choices.move(rng, self.state)
            return [action] if action else []
        if (room.you == room.host or room.host_idle) and self._simulation.wants_a_deal():
            if self._simulation.stormy and room.round and rng.random() < 0.3:
                self.idle_until = self._clock.now + rng.uniform(0, 70)  # a break between rounds
                return []
            if self._simulation.stormy and rng.random() < 0.3:
                self.idle_until = self._clock.now + 70
                return [Ready(True)]
            return choices.hosting(rng, room, self._simulation.seats)
        return [Ready(True)] * (self._simulation.wants_a_deal() and rng.random() < 0.3)

    def _ways_in(self, watched):
        room, rng = self._simulation.server.room, self._rng  # its id gets about by word of mouth
        if self.role == "looker":
            return [rng.choice([ListRooms(follow=True), ListStandings()])]
        if room is None:
            return [Create(options=choices.options(rng, 10))] if self.role == "founder" else []
        if watched and (watched.queued or self.role == "spectator"):
            return []
        if self.role == "spectator":
            return [Join(room.id, watch=True)]
        seat = rng.choice([None, None, None, rng.randrange(4)])
        return [Join(room.id, queue=rng.random() < 0.8, seat=seat)]
