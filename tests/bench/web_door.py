"""The web door: bytes to the first table and for a move, a tap's wait, and memory for a guest."""

import asyncio
import contextlib
import random
import re
import statistics
import time

import psutil

from tests.bench.measuring import cpu_seconds, fresh_server, percentile, report, rss_kib
from tests.web.phone import phone
from uno_client.play.guard import RESULT_SECONDS

SECONDS = 30
# Quicker than people, but past every guard: an ignored tap would leave its table to the turn timer.
THINKING_SECONDS = (RESULT_SECONDS + 0.05, 1.2)


def web_door():
    with fresh_server("--web", "--web-port", 0) as server:
        report("Web: to the first table", f"{asyncio.run(_first_table(server)) / 1000:.1f} kB")
    for phones in (20, 200):
        with fresh_server("--web", "--web-port", 0) as server:
            asyncio.run(_crowd(server, phones))


async def _first_table(server):
    """All that a new phone receives, headers included."""

    async def fetch(path):
        nonlocal total
        async with robin.session.get(robin.origin + path, auto_decompress=False) as response:
            body = await response.read()
            total += len(body) + sum(len(key + value) + 4 for key, value in response.raw_headers)
            return body

    total = 0
    async with phone(server.web_port) as robin:
        for file in re.findall(r'(?:src|href)="(/-/[^"]*)"', (await fetch("/7")).decode()):
            await fetch(file)
        await robin.give_name("Robin")
        await fetch("/7")
        await robin.enter("/7")
        for _ in range(3):
            await robin.send("add_bot", "normal")
        await asyncio.sleep(THINKING_SECONDS[1])
        await robin.tap("do", "start")
        await robin.until(lambda: robin.hand)
        return total + sum(len(frame.encode()) for frame in robin.frames)


async def _crowd(server, count):
    port, waits = server.web_port, []
    (door,) = psutil.Process(server.process.pid).children()
    await _first_table(server)  # so that the templates are compiled
    empty = rss_kib(door)
    async with contextlib.AsyncExitStack() as stack:
        phones = [
            await stack.enter_async_context(phone(port, f"Player {n}", f"/table{n // 4}"))
            for n in range(count)
        ]
        tables = [phones[n : n + 4] for n in range(0, count, 4)]
        for each in phones:
            each.frames.clear()
        cpu, until = cpu_seconds(door), time.monotonic() + SECONDS
        moves = sum(await asyncio.gather(*(_play(table, until, waits) for table in tables)))
        cpu, memory = cpu_seconds(door) - cpu, rss_kib(door) - empty
        frames = [frame for each in phones for frame in each.frames]
        sizes = [len(f.encode()) for f in frames if "data-move" in f and "<main" not in f]
        sent = sum(len(frame.encode()) for frame in frames)

    crowd = f"Web, {count} phones at {moves / SECONDS:.0f} moves a second"
    report(
        f"{crowd}: to each phone for a move, deals and results included; within a round, p95",
        f"{sent / moves / 4000:.1f} kB; {percentile(sizes, 95) / 1000:.1f} kB",
    )
    report(
        f"{crowd}: from a tap to its answer, median and p95",
        f"{statistics.median(waits) * 1000:.1f} ms, {percentile(waits, 95) * 1000:.1f} ms",
    )
    report(f"{crowd}: the door's CPU a move", f"{cpu / moves * 1000:.1f} ms")
    report(f"{crowd}: the door's memory a guest", f"{memory / count / 1024:.2f} MB")


async def _play(table, until, waits):
    """Gives the number of moves."""
    first = None
    while time.monotonic() < until:
        await asyncio.sleep(random.uniform(*THINKING_SECONDS))
        mover = next((each for each in table if each.next_tap()), None)
        if mover is None:
            await table[0].send("do", "start")
            continue
        first = mover.move if first is None else first
        tap = mover.next_tap()
        mover.heard.clear()
        tapped_at, before = time.monotonic(), (mover.move, mover.values("cancel"))
        await mover.send(*tap)
        while (mover.move, mover.values("cancel")) == before:  # the new table, or a question
            await mover.heard.wait()
            mover.heard.clear()
        waits.append(time.monotonic() - tapped_at)
        last = mover.move
    return last - first + 1
