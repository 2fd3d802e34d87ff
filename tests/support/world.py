"""The real sessions, rooms and storage on a fake clock, with clients that speak real frames."""

import contextlib
import heapq
import itertools
import random
import sqlite3

from uno_client.net.state import State
from uno_protocol.codec import decode_message, encode
from uno_protocol.framing import FrameReader
from uno_protocol.limits import MESSAGE_BYTES, PING_SECONDS
from uno_protocol.messages import Pong, Refused, Welcome
from uno_protocol.requests import (
    FEATURES,
    AddBot,
    Create,
    Draw,
    Hello,
    Join,
    NameColor,
    Pass,
    Ping,
    Play,
    Start,
)
from uno_server.network.connection import FrameConnection
from uno_server.network.sessions import Sessions
from uno_server.rooms.hub import Hub
from uno_server.storage.store import open_store


class FakeAlarm:
    def __init__(self, callback, args):
        self.callback, self.args = callback, args

    def cancel(self):
        self.callback = None


class FakeClock:
    def __init__(self, now=1000.0):
        self.now = now
        self._alarms = []
        self._order = itertools.count()

    def time(self):
        return self.now

    def call_soon(self, callback, *args):
        return self.call_at(self.now, callback, *args)

    def call_at(self, when, callback, *args):
        alarm = FakeAlarm(callback, args)
        heapq.heappush(self._alarms, (when, next(self._order), alarm))
        return alarm

    def advance(self, seconds=0):
        until = self.now + seconds
        while self._alarms and self._alarms[0][0] <= until:
            when, _, alarm = heapq.heappop(self._alarms)
            self.now = max(self.now, when)
            if alarm.callback:
                alarm.callback(*alarm.args)
        self.now = until


class FakeDisk:
    """In place of the storage's worker. A commit takes `seconds`, and happens at their end."""

    def __init__(self, clock):
        self._clock, self._job = clock, None
        self.seconds = 0

    def start(self, job, done):
        self._job = mine = (job, done)
        self._clock.call_at(
            self._clock.time() + self.seconds, lambda: self._job is mine and self.wait()
        )

    def wait(self):
        if self._job:
            (job, done), self._job = self._job, None
            try:
                self.run(job)
            except sqlite3.Error as error:
                done(error)
            else:
                done(None)

    def run(self, job):
        job()

    def close(self):
        self._job = None


class FakeTransport:
    def __init__(self, clock, connection, on_data):
        self._clock, self._connection = clock, connection
        self.write = on_data
        self.closed = self.ended = False
        connection.connection_made(self)

    def set_write_buffer_limits(self, high):
        pass

    def pause_reading(self):
        pass

    def is_closing(self):
        return self.closed

    def write_eof(self):
        self.ended = True

    def abort(self):
        if not self.closed:
            self.closed = self.ended = True
            self._clock.call_soon(self._connection.connection_lost, None)


def simple_move(state, uno=True):
    """The first playable card, or else a draw or a pass."""
    hand, move, color = state.hand, state.table.move, state.table.colors[0]
    if "name_color" in hand.actions:
        return NameColor(move, color)
    if hand.playable:
        return Play(move, hand.playable[0], color, hand.targets[0] if hand.targets else None, uno)
    return Draw(move) if "draw" in hand.actions else Pass(move)


class Client:
    """Pings by itself, unless `silent`."""

    def __init__(self, world, name, address="127.0.0.1", token=None, features=FEATURES):
        self.world, self.name, self.address, self.token = world, name, address, token
        self.features = features
        self.state = State()
        self.heard = []
        self.silent = False

    def dial(self):
        self._frames = FrameReader(MESSAGE_BYTES)
        self.connection = FrameConnection(self.world.sessions, self.address)
        self.session = self.connection.session
        self.transport = FakeTransport(self.world.clock, self.connection, self._hear)
        self._ping_later(self.transport)
        return self

    def connect(self):
        self.dial().send(Hello([1], self.name, self.token, features=self.features))
        return self

    def drop(self):
        self.transport.abort()
        self.world.clock.advance()

    def _ping_later(self, transport):
        def ping():
            if transport is self.transport and not transport.ended:
                if not self.silent:
                    self.connection.data_received(encode(Ping()))
                self._ping_later(transport)

        self.world.clock.call_at(self.world.clock.now + PING_SECONDS, ping)

    def _hear(self, data):
        for message in map(decode_message, self._frames.feed(data)):
            if isinstance(message, Welcome):
                self.token = message.token
            if not isinstance(message, Pong):
                self.heard.append(message)
                self.state.absorb(message, self.world.clock.now)

    def send(self, request):
        """Takes a request or raw bytes. Returns the code that it was refused with, if any."""
        before = len(self.heard)
        self.connection.data_received(request if isinstance(request, bytes) else encode(request))
        self.world.clock.advance()
        return next((m.code for m in self.heard[before:] if isinstance(m, Refused)), None)

    def do(self, request):
        assert self.send(request) is None

    def all(self, kind):
        return [message for message in self.heard if isinstance(message, kind)]

    def last(self, kind):
        return self.all(kind)[-1]


class World:
    def __init__(self, folder, seed=1, solo=False, **limits):
        self.folder, self._solo = folder, solo
        self._limits = {"max_rate": 10_000, **limits}
        self.rng = random.Random(seed)
        self._files = contextlib.ExitStack()
        self._start()

    def _start(self):
        self.clock = FakeClock()
        self.disk, self._unnoticed = FakeDisk(self.clock), 0
        self.store = self._files.enter_context(open_store(self.folder, self.disk))
        self.hub = Hub(
            self.clock, self.store, self.rng, solo=self._solo, wall_clock=self._wall_time
        )
        self.sessions = Sessions(self.clock, self.hub, **self._limits)

    def _wall_time(self):
        return self.clock.now + self._unnoticed

    def sleep(self, seconds, loop_clock_runs):
        """Nothing runs meanwhile."""
        if loop_clock_runs:
            self.clock.now += seconds
        else:
            self._unnoticed += seconds

    def close(self):
        self._files.close()

    def restart(self):
        """As after a crash: what was not committed is gone, and nobody is told."""
        self.close()
        self._start()

    def wait(self, seconds):
        self.clock.advance(seconds)

    def client(self, name, **details):
        return Client(self, name, **details).connect()

    def room(self, *names, bots=0, id="den", **settings):
        """The first is its host."""
        host, *guests = clients = [self.client(name) for name in names]
        host.do(Create(id, **settings))
        for guest in guests:
            guest.do(Join(host.state.room.room))
        for _ in range(bots):
            host.do(AddBot())
        return clients

    def game(self, *names, **settings):
        clients = self.room(*names, **settings)
        clients[0].do(Start())
        return clients

    def play_until(self, clients, done, uno=True):
        for _ in range(5000):
            if done():
                return
            if mover := on_turn(clients):
                mover.do(simple_move(mover.state, uno))
            else:
                self.wait(0.5)
        raise AssertionError("the game never got there")

    def play_round(self, clients):
        self.play_until(clients, lambda: clients[0].state.room.phase != "playing")


def mover_and_other(players):
    mover = on_turn(players)
    return mover, next(player for player in players if player is not mover)


def on_turn(clients):
    return next((c for c in clients if c.state.my_turn and not c.transport.ended), None)
