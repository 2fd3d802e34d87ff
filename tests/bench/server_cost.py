"""The server's CPU a move, wait for a move and memory a player, beside its peers."""

import asyncio
import time
from functools import partial
from typing import NamedTuple

import uvloop

from tests.bench.crowd import Crowd
from tests.bench.measuring import (
    cpu_seconds,
    fresh_server,
    median_rows,
    percentile,
    report,
    rss_kib,
)
from tests.bench.peer_servers import run_peer

ROOMS, WARM_UP_SECONDS, SECONDS = 250, 3, 8
THINK_MS = 250  # with 250 rooms, 1,000 moves a second
WAYS = {"TLS": True, "plain": False}  # our clients use the first


class Cost(NamedTuple):
    """Named as the peers' driver names them."""

    cpu_us_per_move: float
    rss_kib_per_player: float
    p50_ms: float  # from sending a move until all four are told
    p99_ms: float


def ours(rooms, think_ms, tls):
    async def drive(server):
        empty = rss_kib(server.process)
        async with Crowd(server.port, tls) as crowd:
            await crowd.open_tables(rooms, think_ms / 1000)
            await asyncio.sleep(WARM_UP_SECONDS)
            crowd.latencies.clear()
            cpu, moves = cpu_seconds(server.process), crowd.moves
            began = time.process_time()
            await asyncio.sleep(SECONDS)
            # A server with time to spare spends it on smaller commits, and is not saturated.
            assert time.process_time() - began < 0.9 * SECONDS, "the crowd cannot keep up"
            cpu, moves = cpu_seconds(server.process) - cpu, crowd.moves - moves
            assert not crowd.faults, crowd.faults[:5]
            memory = (rss_kib(server.process) - empty) / (rooms * 4)
            waits = (percentile(crowd.latencies, percent) * 1000 for percent in (50, 99))
            return Cost(cpu / moves * 1e6, memory, *waits)

    with fresh_server() as server:
        return uvloop.run(drive(server))


def peer(name, rooms, think_ms, tls):
    figures = run_peer(name, rooms, think_ms, tls, WARM_UP_SECONDS, SECONDS)
    return Cost(*(figures[field] for field in Cost._fields))


def _beside(name, *load):
    """Ours and the peer's."""
    return [Cost(*row) for row in median_rows(partial(ours, *load), partial(peer, name, *load))]


def _compare(measure, costs, field, unit, name="Colyseus"):
    own, theirs = (getattr(cost, field) for cost in costs)
    report(measure, f"{own:.4g} {unit}: {own / theirs:.2f}× {name}'s {theirs:.4g}")


def saturated():
    for way, tls in WAYS.items():
        costs = _beside("colyseus", ROOMS, 0, tls)
        _compare(f"CPU a move, saturated, {way}", costs, "cpu_us_per_move", "µs")


def paced():
    for way, tls in WAYS.items():
        costs, load = _beside("colyseus", ROOMS, THINK_MS, tls), f"1,000 moves a second, {way}"
        _compare(f"Until all four are told, median, {load}", costs, "p50_ms", "ms")
        _compare(f"Until all four are told, p99, {load}", costs, "p99_ms", "ms")
        _compare(f"CPU a move, {load}", costs, "cpu_us_per_move", "µs")


def memory():
    costs = _beside("colyseus", ROOMS * 4, 0, True)
    _compare("Memory a player, 1,000 rooms, TLS", costs, "rss_kib_per_player", "KiB")


def boardgameio():
    costs = _beside("boardgameio", ROOMS, 0, False)
    _compare("CPU a move, saturated, plain", costs, "cpu_us_per_move", "µs", "boardgame.io")


def scaling():
    rows = median_rows(partial(ours, ROOMS * 10, 0, True), partial(ours, ROOMS, 0, True))
    many, few = (Cost(*row).cpu_us_per_move for row in rows)
    figure = f"{many / few:.2f}× ({many:.1f} and {few:.1f} µs)"
    report("CPU a move, 2,500 rooms against 250, TLS", figure)
