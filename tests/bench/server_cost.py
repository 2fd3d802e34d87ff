"""The server's CPU a move and memory a player, beside its peers."""

import asyncio
import ssl
import tempfile
from pathlib import Path
from typing import NamedTuple

import trustme
import uvloop

from tests.bench.crowd import Crowd
from tests.bench.measuring import alternate, cpu_seconds, fresh_server, report, rss_kib
from tests.bench.peer_servers import run_peer

WARM_UP_SECONDS, SECONDS = 3, 8  # as the peers' driver has them


class Cost(NamedTuple):
    microseconds_a_move: float
    kib_a_player: float


def ours(rooms, think_ms=0, arguments=(), tls=None):
    async def drive(server):
        empty = rss_kib(server.process)
        async with Crowd(server.port, tls) as crowd:
            await crowd.open_tables(rooms, think_ms / 1000)
            await asyncio.sleep(WARM_UP_SECONDS)
            cpu, moves = cpu_seconds(server.process), crowd.moves
            await asyncio.sleep(SECONDS)
            cpu, moves = cpu_seconds(server.process) - cpu, crowd.moves - moves
            assert not crowd.faults, crowd.faults[:5]
            return Cost(cpu / moves * 1e6, (rss_kib(server.process) - empty) / (rooms * 4))

    with fresh_server(*arguments) as server:
        return uvloop.run(drive(server))


def _beside(figures, unit):
    own = figures.pop("ours")
    others = [f"{own / value:.2f}× {name}'s {value:.1f}" for name, value in figures.items()]
    return f"{own:.1f} {unit}: " + ", ".join(others)


def saturated():
    figures = alternate(
        ours=lambda: ours(250).microseconds_a_move,
        Colyseus=lambda: run_peer("colyseus", 250)["cpu_us_per_move"],
        **{"boardgame.io": lambda: run_peer("boardgameio", 250)["cpu_us_per_move"]},
    )
    report("CPU a move, 250 rooms, saturated", _beside(figures, "µs"))


def paced():
    figures = alternate(
        ours=lambda: ours(250, 250).microseconds_a_move,
        Colyseus=lambda: run_peer("colyseus", 250, 250)["cpu_us_per_move"],
    )
    report("CPU a move, 1,000 moves a second", _beside(figures, "µs"))


def memory():
    figures = alternate(
        ours=lambda: ours(1000).kib_a_player,
        Colyseus=lambda: run_peer("colyseus", 1000)["rss_kib_per_player"],
    )
    report("Memory a player, 1,000 rooms", _beside(figures, "KiB"))


def scaling():
    figures = alternate(
        many=lambda: ours(2500).microseconds_a_move, few=lambda: ours(250).microseconds_a_move
    )
    many, few = figures.values()
    report(
        "CPU a move, 2,500 rooms against 250", f"{many / few:.2f}× ({many:.1f} and {few:.1f} µs)"
    )


def tls():
    authority, trusting = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trusting)
    with tempfile.TemporaryDirectory() as folder:
        pem = Path(folder) / "server.pem"
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
        arguments = ("--tls-cert", pem, "--tls-key", pem)
        figures = alternate(
            ours=lambda: ours(250, 0, arguments, trusting).microseconds_a_move,
            **{"plain TCP": lambda: ours(250).microseconds_a_move},
        )
    report("CPU a move over TLS, saturated", _beside(figures, "µs"))
