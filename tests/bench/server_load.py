"""The server under a crowd that uses TLS: latency, restart, backup, idling and growth."""

import asyncio
import contextlib
import itertools
import subprocess
import sys
import time

import uvloop

from tests.bench.crowd import Crowd, Visitor, in_batches
from tests.bench.measuring import (
    cpu_seconds,
    fresh_server,
    median_rows,
    percentile,
    report,
    rss_kib,
)
from uno_protocol.codec import encode
from uno_protocol.framing import HEADER
from uno_protocol.requests import Create, Hello, Join, Leave, ListRooms, Ping, Start

ROOMS, THINK_SECONDS, SECONDS = 2500, 2, 25
COMERS = 1000  # who reconnect, or watch the lobby
MOST_ROOMS = 5000


def _with_crowd(scene, *arguments):
    async def play(server):
        async with Crowd(server.port) as crowd:
            figures = await scene(server, crowd)
            assert not crowd.faults, crowd.faults[:5]
            return figures

    with fresh_server(*arguments) as server:
        return uvloop.run(play(server))


def _medians(scene, *arguments):
    return median_rows(lambda: _with_crowd(scene, *arguments))[0]


async def _p99_ms_during(crowd, happening):
    crowd.latencies.clear()
    await happening
    return percentile(crowd.latencies, 99) * 1000


async def _restart_seconds(server, crowd):
    token = crowd.tables[-1].players[0].token
    for visitor in crowd.visitors:
        visitor.leaving = True
    server.kill()
    await asyncio.sleep(1)
    began = time.perf_counter()
    server.start()
    assert (await crowd.connect(token=token)).token == token
    return time.perf_counter() - began


def crowd():
    async def scene(server, crowd):
        await crowd.open_tables(ROOMS, THINK_SECONDS)
        await asyncio.sleep(3)
        calm = await _p99_ms_during(crowd, asyncio.sleep(SECONDS))
        return calm, *await _reconnecting(crowd), await _restart_seconds(server, crowd)

    calm, disturbed, back, restart = _medians(scene)
    report("10,000 players", f"none dropped, p99 {calm:.1f} ms")
    report(
        "The same while 1,000 reconnect at once", f"p99 {disturbed:.1f} ms, back in {back:.1f} s"
    )
    report("Restart after `kill -9` with those rooms, to a player seated", f"{restart:.2f} s")


def backup():
    async def scene(server, crowd):
        command = [sys.executable, "-m", "uno_server", "--data-dir", server.data_dir]
        command += ["--backup", server.folder / "backup"]
        seconds, tenth = [], MOST_ROOMS // 10
        for first in range(0, MOST_ROOMS, tenth):
            await _deal_and_go(crowd.port, range(first, first + tenth), tls=False)
            if first in (0, MOST_ROOMS - tenth):
                began = time.perf_counter()
                subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
                seconds.append(time.perf_counter() - began)
        return seconds

    few, many = _medians(scene)
    report("`--backup` of 5,000 rooms", f"{many:.2f} s: {many / few:.1f}× that of 500")


async def _lobby_churn(crowd):
    lookers = await in_batches(lambda _: crowd.connect(), range(COMERS))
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


async def _deal_and_go(port, numbers, tls=True):
    """Leaves a game under way in a room for each number. Gives its players' tokens."""
    async with Crowd(port, tls) as passing:
        seated = await in_batches(lambda number: passing.seat(f"kept {number}", Visitor), numbers)
        await in_batches(lambda players: players[0].ask(Start()), seated)
    return [player.token for player in itertools.chain(*seated)]


async def _reconnecting(crowd):
    """The others' p99, and the seconds until all are back."""
    tokens = await _deal_and_go(crowd.port, range(COMERS // 4))
    await asyncio.sleep(1)

    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tests.bench.storm", str(crowd.port), *tokens),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
    )
    await process.stdout.readline()
    process.stdin.write(b"\n")
    began = time.perf_counter()
    p99 = await _p99_ms_during(crowd, process.stdout.readline())
    seconds = time.perf_counter() - began
    assert await process.wait() == 0
    return p99, seconds


def disturbances():
    async def scene(_server, crowd):
        await crowd.open_tables(ROOMS, THINK_SECONDS)
        await asyncio.sleep(3)
        return await _lobby_churn(crowd), await _spectators(crowd)

    causes = ("1,000 watch a changing lobby", "100 spectators come and watch")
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
    """An hour of 250 rooms at a move every 2 s is 450,000 moves. Score sheets fill in four."""

    async def scene(server, crowd):
        await crowd.open_tables(250)
        samples = []
        for hours in (1, 4, 6):
            while crowd.moves < hours * 450_000:
                await asyncio.sleep(0.1)
                crowd.latencies.clear()
            files = sum(path.stat().st_size for path in server.data_dir.iterdir())
            samples.append(f"{rss_kib(server.process) / 1024:.1f} + {files / 2**20:.1f}")
        return samples

    figure = ", ".join(_with_crowd(scene)) + " MiB"
    report("Server memory + files after 1, 4 and 6 hours' games", figure)
