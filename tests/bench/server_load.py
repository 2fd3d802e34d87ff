"""The server under a crowd: latency, restart, disturbances, idling and growth."""

import asyncio
import contextlib
import itertools
import statistics
import sys
import time

import uvloop

from tests.bench.crowd import Crowd, Visitor, in_batches
from tests.bench.measuring import REPEATS, cpu_seconds, fresh_server, percentile, report, rss_kib
from uno_protocol.codec import encode
from uno_protocol.framing import HEADER
from uno_protocol.requests import Create, Hello, Join, Leave, ListRooms, Ping, Start

ROOMS, THINK_SECONDS = 2500, 2


def _with_crowd(scene, *arguments):
    async def play(server):
        async with Crowd(server.port) as crowd:
            figures = await scene(server, crowd)
            assert not crowd.faults, crowd.faults[:5]
            return figures

    with fresh_server(*arguments) as server:
        return uvloop.run(play(server))


def _medians(scene, *arguments):
    runs = [_with_crowd(scene, *arguments) for _ in range(REPEATS)]
    return [statistics.median(column) for column in zip(*runs, strict=True)]


async def _p99_ms_during(crowd, happening):
    crowd.latencies.clear()
    await happening
    return percentile(crowd.latencies, 99) * 1000


def crowd():
    async def scene(server, crowd):
        await crowd.open_tables(ROOMS, THINK_SECONDS)
        await asyncio.sleep(3)
        p99 = await _p99_ms_during(crowd, asyncio.sleep(60))
        token = crowd.tables[-1].players[0].token
        for visitor in crowd.visitors:
            visitor.leaving = True
        server.kill()
        await asyncio.sleep(1)
        began = time.perf_counter()
        server.start()
        assert (await crowd.connect(token=token)).token == token
        return p99, time.perf_counter() - began

    p99, restart = _medians(scene)
    report("10,000 players for a minute", f"none dropped, p99 {p99:.1f} ms")
    report("Restart after `kill -9` with those rooms, to a player seated", f"{restart:.2f} s")


async def _lobby_churn(crowd):
    lookers = await in_batches(lambda _: crowd.connect(), range(1000))
    await in_batches(lambda looker: looker.ask(ListRooms(follow=True)), lookers)
    maker = await crowd.connect()

    async def churn():
        for number in range(200):
            if number:
                await maker.ask(Leave())
            await maker.ask(Create())
            await asyncio.sleep(0.05)

    p99 = await _p99_ms_during(crowd, churn())
    for looker in lookers:
        looker.hang_up()
    return p99


async def _spectators(crowd):
    await crowd.open_tables(1, think_seconds=0.1)

    async def watch():
        fans = await in_batches(lambda _: crowd.connect(), range(100))
        await in_batches(lambda fan: fan.ask(Join(f"table {len(crowd.tables) - 1}", True)), fans)
        await asyncio.sleep(8)

    return await _p99_ms_during(crowd, watch())


async def _reconnecting(crowd):
    async with Crowd(crowd.port) as returning:
        rooms = [f"returning {number}" for number in range(250)]
        seated = await in_batches(lambda room: returning.seat(room, Visitor), rooms)
        await in_batches(lambda players: players[0].ask(Start()), seated)
    tokens = [player.token for player in itertools.chain(*seated)]
    await asyncio.sleep(1)

    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tests.bench.storm", str(crowd.port), *tokens),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
    )
    await process.stdout.readline()
    p99 = await _p99_ms_during(crowd, process.communicate(b"\n"))
    assert process.returncode == 0
    return p99


def disturbances():
    async def scene(_server, crowd):
        await crowd.open_tables(ROOMS, THINK_SECONDS)
        await asyncio.sleep(3)
        return await _lobby_churn(crowd), await _spectators(crowd), await _reconnecting(crowd)

    causes = ("1,000 watch a changing lobby", "100 spectators come and watch", "1,000 reconnect")
    for cause, p99 in zip(causes, _medians(scene), strict=True):
        report(f"p99 in 2,500 rooms while {cause}", f"{p99:.1f} ms")


async def _be_rude(port, junk):
    """Never reads, and comes back a second after each time that it is dropped."""
    while True:
        _, writer = await asyncio.open_connection("127.0.0.1", port)
        with contextlib.closing(writer), contextlib.suppress(OSError, RuntimeError):
            writer.write(encode(Hello([1], "rude")))
            while True:
                writer.write(junk)
                await writer.drain()
                await asyncio.sleep(0.01)
        await asyncio.sleep(1)


def rude_clients():
    nested = b"\x91" * 8000
    junk = [encode(Ping()) * 5000, encode(ListRooms()) * 3000, HEADER.pack(len(nested)) + nested]

    async def scene(server, crowd):
        await crowd.open_tables(250, think_seconds=0.25)
        calm = await _p99_ms_during(crowd, asyncio.sleep(8))
        rude = [asyncio.create_task(_be_rude(server.port, kind)) for kind in junk * 4]
        await asyncio.sleep(1)
        disturbed = await _p99_ms_during(crowd, asyncio.sleep(8))
        for task in rude:
            task.cancel()
        return disturbed, calm

    disturbed, calm = _medians(scene, "--max-rate", 50)
    figure = f"{disturbed:.1f} ms, and {calm:.1f} without them"
    report("p99 in 250 rooms while 12 clients flood and never read, at the default rate", figure)


def idle_server():
    async def scene(server, crowd):
        await in_batches(lambda number: crowd.seat(str(number), Visitor), range(250))
        await asyncio.sleep(5)
        cpu = cpu_seconds(server.process)
        await asyncio.sleep(20)
        return [(cpu_seconds(server.process) - cpu) / 20]

    report("Idle server, 1,000 quiet players", f"{_medians(scene)[0]:.1%} of a core")


def server_growth():
    """An hour of 250 rooms at a move every 2 s is 450,000 moves."""

    async def scene(server, crowd):
        await crowd.open_tables(250)
        samples = []
        for hours in (1, 2, 3):
            while crowd.moves < hours * 450_000:
                await asyncio.sleep(0.1)
                crowd.latencies.clear()
            files = sum(path.stat().st_size for path in server.data_dir.iterdir())
            samples.append(f"{rss_kib(server.process) / 1024:.1f} + {files / 2**20:.1f}")
        return samples

    figure = ", ".join(_with_crowd(scene)) + " MiB"
    report("Server memory + files after 1, 2 and 3 hours' games", figure)
