"""The arena by the clock, as a teacher runs it, beside RLCard's `env.run` with random agents."""

import contextlib
import json
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import psutil

from tests.bench.measuring import alternate, report

RANDOM_BOT = """import random
def choose(turn):
    return random.choice(turn.playable) if turn.playable else "draw"
"""


def arena(files, players, games):
    """Moves, seconds, and the most memory that all its processes held, in MB."""
    with tempfile.TemporaryDirectory() as folder:
        for number in range(files):
            Path(folder, f"bot{number}.py").write_text(RANDOM_BOT)
        saved = Path(folder, "ranking.json")
        command = [sys.executable, "-m", "uno_arena", folder, "--json", saved]
        command += ["--players", str(players), "--games", str(games)]
        began, most = time.perf_counter(), 0
        run = psutil.Popen(command, stdout=subprocess.DEVNULL)
        while not psutil.wait_procs([run], 0.5)[0]:
            with contextlib.suppress(psutil.NoSuchProcess):
                held = sum(each.memory_info().rss for each in (run, *run.children()))
                most = max(most, held / 1e6)
        return json.loads(saved.read_text())["moves"], time.perf_counter() - began, most


def ours(games):
    moves, seconds, _memory = arena(2, 2, games)
    return moves / seconds


def rlcard():
    import rlcard
    from rlcard.agents.random_agent import RandomAgent

    env = rlcard.make("uno", config={"seed": 7})
    env.set_agents([RandomAgent(env.num_actions)] * env.num_players)
    began = time.perf_counter()
    for _ in range(2000):
        env.run(is_training=True)  # False would also work out each action's probability
    return env.timestep / (time.perf_counter() - began)


def arena_moves():
    own, theirs = alternate(ours=partial(ours, 20_000), rlcard=rlcard).values()
    figure = f"{own:,.0f} moves a second: {own / theirs:.1f}× RLCard's {theirs:,.0f}"
    report("Two random bot files, start included", figure)


def arena_class():
    for games in (10_000, 100_000):
        _moves, seconds, memory = arena(24, 4, games)
        report(f"24 files, {games:,} four-player games", f"{seconds:.0f} s, {memory:.0f} MB")
