"""A tournament of up to 200 over TLS: the deal, a move, and what the board costs."""

import asyncio
import random
import time
from collections import defaultdict
from functools import partial

import msgspec
import uvloop

from tests.bench.crowd import Crowd, Heard, Visitor, in_batches
from tests.bench.measuring import fresh_server, median_rows, percentile, report
from uno_protocol.codec import encode
from uno_protocol.requests import FEATURES, Draw, Hello, Join, Pass, Play, Start
from uno_protocol.tournaments import CreateTournament

SECONDS, THINK_SECONDS = 12, 0.25


class HeardInTournament(Heard):
    table: int | None = None


_decode = msgspec.msgpack.Decoder(HeardInTournament).decode


class Class(Crowd):
    def __init__(self, port):
        super().__init__(port)
        self.tables = defaultdict(BenchTable)
        self.dealt_at = []
        self.board_bytes = 0

    async def enter(self, request):
        _, pupil = await asyncio.get_running_loop().create_connection(
            lambda: Pupil(self), "127.0.0.1", self.port, ssl=self.tls
        )
        await pupil.ask(Hello([1], "player", features=FEATURES))
        self.visitors.add(pupil)
        await pupil.ask(request)
        return pupil


class BenchTable:
    seated = untold = 0
    moved_at = 0.0


class Pupil(Visitor):
    table = hand = None

    def data_received(self, data):
        for body in self.frames.feed(data):
            message = _decode(body)
            if message.type == "tournament":
                self.crowd.board_bytes += len(body)
                if message.table and not self.table:
                    self.table = self.crowd.tables[message.table]
                    self.table.seated += 1
            elif message.type == "hand":
                if not self.hand:
                    self.crowd.dealt_at.append(time.perf_counter())
                self.hand = message
            elif message.type == "table":
                self._see(message)
            else:
                self.hear(message)

    def _see(self, position):
        if self.table.untold:
            self.table.untold -= 1
            if not self.table.untold:
                self.crowd.latencies.append(time.perf_counter() - self.table.moved_at)
        if position.turn == self.hand.seat and not position.over:
            wait = THINK_SECONDS * (0.5 + random.random())
            asyncio.get_running_loop().call_later(wait, self._move, position.move)

    def _move(self, number):
        hand = self.hand
        if hand.playable:
            action = Play(number, hand.playable[0], "R", uno=len(hand.cards) == 2)
        else:
            action = Draw(number) if "draw" in hand.actions else Pass(number)
        self.send(encode(action))
        self.table.moved_at, self.table.untold = self.sent_at, self.table.seated


def one_heat(players):
    """Short hands, so that rounds end, and the ranking changes, all the time."""

    async def drive(server):
        async with Class(server.port) as crowd:
            organiser = await crowd.enter(CreateTournament(room="cup", rules={"hand_size": 3}))
            await crowd.enter(Join("cup", watch=True))
            await in_batches(crowd.enter, [Join("cup")] * players)
            began = time.perf_counter()
            await organiser.ask(Start())
            await asyncio.sleep(2)
            assert len(crowd.dealt_at) == players
            crowd.board_bytes = 0
            await asyncio.sleep(SECONDS)
            assert not crowd.faults, crowd.faults[:5]
            deal, move = max(crowd.dealt_at) - began, percentile(crowd.latencies, 99)
            return deal * 1000, move * 1000, crowd.board_bytes / SECONDS / players / 1000

    with fresh_server() as server:
        return uvloop.run(drive(server))


def tournament():
    sizes = (50, 100, 200)
    rows = median_rows(*(partial(one_heat, players) for players in sizes))
    deal, move, _ = rows[-1]
    report("A tournament of 200: from `start` until all hold cards", f"{deal:.0f} ms")
    report("A tournament of 200: a move, until its table is told, p99", f"{move:.1f} ms")
    traffic = ", ".join(f"{row[2]:.1f}" for row in rows)
    report("The board's traffic for each player, with 50, 100 and 200", f"{traffic} kB/s")
