"""`python -m tests.bench [NAME ...]` prints rows for docs/performance.md. Linux only."""

import argparse
import gc
import os

import psutil

from tests.bench import (
    api_games,
    arena_speed,
    client_speed,
    engine_speed,
    phone_speed,
    qq_answer,
    server_cost,
    server_load,
    tournament_load,
    web_door,
)
from uno_server.network.tcp import raise_descriptor_limit

BENCHMARKS = {
    benchmark.__name__: benchmark
    for benchmark in (
        server_cost.saturated,
        server_cost.paced,
        server_cost.memory,
        server_cost.scaling,
        server_cost.boardgameio,
        server_load.crowd,
        server_load.backup,
        server_load.disturbances,
        server_load.rude_clients,
        server_load.idle_server,
        server_load.server_growth,
        tournament_load.tournament,
        engine_speed.engine_alone,
        engine_speed.large_hands,
        arena_speed.arena_moves,
        arena_speed.arena_class,
        api_games.api_games,
        qq_answer.qq_answer,
        web_door.web_door,
        phone_speed.phone_speed,
        client_speed.start_up,
        client_speed.keys,
        client_speed.moves,
        client_speed.slow_link,
        client_speed.idle_client,
        client_speed.ssh,
        client_speed.client_growth,
    )
}
SERVER = ["saturated", "paced", "memory", "crowd", "backup"]  # its main figures, in 12 minutes

parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
parser.add_argument(
    "names", nargs="*", help=f"server, or of {', '.join(BENCHMARKS)} (default: all)"
)
asked = parser.parse_args().names or BENCHMARKS
names = [name for word in asked for name in (SERVER if word == "server" else [word])]
if unknown := [name for name in names if name not in BENCHMARKS]:
    parser.error(f"no benchmark is named {unknown[0]}")
raise_descriptor_limit()
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy starts from bytecode
gc.disable()  # a pause in the driver would count as the server's latency
for name in names:
    psutil.cpu_times_percent()
    BENCHMARKS[name]()
    if (stolen := psutil.cpu_times_percent().steal) > 2:
        print(f"The hypervisor took {stolen}% of the CPU meanwhile: run `{name}` again.")
    gc.collect()
