"""Many players in one process, on real sockets. Lean, so that the server is what is measured."""

import asyncio
import random
import time

import msgspec

from tests.support.raw_client import any_key
from uno_protocol.codec import encode
from uno_protocol.framing import FrameReader
from uno_protocol.limits import MESSAGE_BYTES, PING_SECONDS
from uno_protocol.requests import Create, Draw, Hello, Join, Pass, Ping, Play, Start

_PING = encode(Ping())
# Until glibc has seen a large block freed, it maps each TLS read's buffer afresh, and the crowd is
# then slower than the server.
bytes(8 * 2**20)


class Heard(msgspec.Struct, gc=False):
    """The few keys that a player here looks at, of any message."""

    type: str
    move: int = 0
    turn: int | None = None
    over: bool = False
    seat: int | None = None
    cards: list[str] = []
    playable: list[str] = []
    actions: list[str] = []
    token: str = ""
    code: str = ""


_decode = msgspec.msgpack.Decoder(Heard).decode


class Visitor(asyncio.Protocol):
    """Connected and greeted, and no more."""

    def __init__(self, crowd, token=None):
        self.crowd, self.token = crowd, token
        self.frames = FrameReader(MESSAGE_BYTES)
        self.answer = None
        self.sent_at = 0.0
        self.leaving = False

    def connection_made(self, transport):
        self.transport = transport

    def connection_lost(self, error):
        self.crowd.visitors.discard(self)
        if not self.leaving:
            self.crowd.faults.append("dropped")

    def send(self, frame):
        self.sent_at = time.perf_counter()
        if not self.transport.is_closing():
            self.transport.write(frame)

    async def ask(self, request):
        self.answer = asyncio.get_running_loop().create_future()
        self.send(encode(msgspec.structs.replace(request, ref=1)))
        await asyncio.wait_for(self.answer, 60)

    def hang_up(self):
        self.leaving = True
        self.transport.abort()

    def data_received(self, data):
        for body in self.frames.feed(data):
            self.hear(_decode(body))

    def hear(self, message):
        if message.type == "done":
            self.answer.set_result(None)
        elif message.type == "welcome":
            self.token = message.token
        elif message.type == "refused":
            self.crowd.faults.append(message.code)


class Player(Visitor):
    """Plays the first card that it may, or else draws, as the peers' players do."""

    table = hand = None

    def hear(self, message):
        if message.type == "table":
            self.table.told(self, message)
        elif message.type == "hand":
            self.hand = message
        else:
            super().hear(message)

    def move(self, number):
        hand = self.hand
        if hand.playable:
            action = Play(number, hand.playable[0], random.choice("RYGB"), uno=len(hand.cards) == 2)
        else:
            action = Draw(number) if "draw" in hand.actions else Pass(number)
        self.send(encode(action))
        self.table.moved_at, self.table.untold = self.sent_at, len(self.table.players)


class Table:
    """Four players, who deal again as soon as one has won."""

    def __init__(self, crowd, players, think_seconds):
        self.crowd, self.players, self.think_seconds = crowd, players, think_seconds
        self.moved_at, self.untold, self.playing = 0.0, 0, True
        for player in players:
            player.table = self

    def told(self, player, table):
        if self.untold and table.move == self.awaited:
            self.untold -= 1
            if not self.untold:
                self.crowd.latencies.append(time.perf_counter() - self.moved_at)
        if not self.playing:
            return
        if table.over and player is self.players[0]:
            self.crowd.games += 1
            player.send(encode(Start()))
        elif table.turn == player.hand.seat:
            if self.think_seconds:
                wait = self.think_seconds * (0.5 + random.random())
                asyncio.get_running_loop().call_later(wait, self._move, player, table.move)
            else:
                self._move(player, table.move)

    def _move(self, player, number):
        self.crowd.moves += 1
        self.awaited = number + 1
        player.move(number)


class Crowd:
    def __init__(self, port, tls=True):
        self.port, self.tls = port, any_key() if tls else None
        self.visitors = set()
        self.tables = []
        self.faults = []
        self.latencies = []  # seconds from sending a move until all four were told of it
        self.moves = self.games = 0

    async def __aenter__(self):
        self._heartbeat = asyncio.create_task(self._keep_pinging())
        return self

    async def __aexit__(self, *_):
        self._heartbeat.cancel()
        for visitor in list(self.visitors):
            visitor.hang_up()
        await asyncio.sleep(0)

    async def _keep_pinging(self):
        """Looks at a hundredth of the crowd at a time, as real pings are spread out."""
        while True:
            everyone = list(self.visitors)
            for part in range(100):
                await asyncio.sleep(0.01)
                due = time.perf_counter() - PING_SECONDS + 0.5
                for visitor in everyone[part::100]:
                    if visitor.sent_at < due:
                        visitor.send(_PING)

    async def connect(self, kind=Visitor, token=None):
        _, visitor = await asyncio.get_running_loop().create_connection(
            lambda: kind(self, token), "127.0.0.1", self.port, ssl=self.tls
        )
        await visitor.ask(Hello([1], "player", token))
        self.visitors.add(visitor)
        return visitor

    async def seat(self, room, kind=Player):
        players = [await self.connect(kind) for _ in range(4)]
        await players[0].ask(Create(room))
        for player in players[1:]:
            await player.ask(Join(room))
        return players

    async def open_tables(self, count, think_seconds=0):
        """Seats them all, and then deals."""
        rooms = [f"table {len(self.tables) + number}" for number in range(count)]
        seated = await in_batches(self.seat, rooms)
        tables = [Table(self, players, think_seconds) for players in seated]
        self.tables += tables
        await in_batches(lambda table: table.players[0].ask(Start()), tables, size=250)


async def in_batches(work, items, size=25):
    results = []
    for start in range(0, len(items), size):
        results += await asyncio.gather(*map(work, items[start : start + size]))
    return results
