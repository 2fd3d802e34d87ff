"""What all benchmarks share: a fresh server, its CPU and memory, and the rows of the report."""

import contextlib
import os
import statistics
import tempfile

import psutil

from tests.support.server_process import ServerProcess

REPEATS = int(os.environ.get("UNO_BENCH_REPEATS", "3"))


@contextlib.contextmanager
def fresh_server(*arguments):
    """Saving, timers and limits are on; only the rate is raised."""
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(folder, "--max-rate", 1_000_000, *arguments) as server,
    ):
        yield server


def cpu_seconds(process):
    times = psutil.Process(process.pid).cpu_times()
    return times.user + times.system


def rss_kib(process):
    return psutil.Process(process.pid).memory_info().rss / 1024


def percentile(values, percent):
    return statistics.quantiles(values, n=100, method="inclusive")[percent - 1]


def alternate(**contenders):
    """Runs each in turn, `REPEATS` times over, and gives each one's median."""
    runs = [{name: run() for name, run in contenders.items()} for _ in range(REPEATS)]
    return {name: statistics.median(run[name] for run in runs) for name in contenders}


def median_rows(*contenders):
    """The same for contenders that each give a row of figures: a row of medians for each."""
    runs = [[run() for run in contenders] for _ in range(REPEATS)]
    return [
        list(map(statistics.median, zip(*rows, strict=True))) for rows in zip(*runs, strict=True)
    ]


def report(measure, figure):
    print(f"| {measure} | {figure} |", flush=True)
