"""python -m tests.simulation --games 10000: plays seed after seed until that many have ended."""

import argparse
import itertools
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

from tqdm import tqdm

from tests.simulation.simulation import Simulation


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation", description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0, help="the first one")
    parser.add_argument("--folder", help="for the data, such as /dev/shm")
    arguments = parser.parse_args()
    tally, seeds = Counter(), itertools.count(arguments.seed)
    with tqdm(total=arguments.games, unit="game", mininterval=1) as progress:
        while tally["games"] < arguments.games:
            seed = next(seeds)
            with tempfile.TemporaryDirectory(dir=arguments.folder) as folder:
                try:
                    tally += Simulation(seed, Path(folder)).run().tally
                except Exception:  # whatever it was, the seed is what repeats it
                    sys.exit(f"{traceback.format_exc()}Seed {seed} failed.")
            progress.update(tally["games"] - progress.n)
    print(", ".join(f"{count:,} {what}" for what, count in sorted(tally.items())))
    print(f"Every check held, in {time.process_time():.0f} s of CPU.")


if __name__ == "__main__":
    main()
