"""What the seeded commands share."""

import argparse
import itertools
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path


def parser_for(module, description):
    parser = argparse.ArgumentParser(prog=f"python -m {module}", description=description)
    parser.add_argument("--seed", type=int, default=0, help="the first one")
    parser.add_argument("--folder", help="for the data, such as /dev/shm")
    return parser


def run_seeds(arguments, run, enough):
    """Adds up what `run(seed, folder)` counts, seed after seed, until `enough(tally)`."""
    tally = Counter()
    for seed in itertools.count(arguments.seed):
        with tempfile.TemporaryDirectory(dir=arguments.folder) as folder:
            try:
                tally += run(seed, Path(folder))
            except Exception:  # whatever it was, the seed is what repeats it
                sys.exit(f"{traceback.format_exc()}Seed {seed} failed.")
        if enough(tally):
            break
    print("", ", ".join(f"{count:,} {what}" for what, count in tally.most_common()), sep="\n")
    print(f"Every check held for seeds {arguments.seed} to {seed}.")
    print(f"This process used {time.process_time():.0f} s of CPU.")


def run_for_seconds(module, description, run):
    """The whole of a command that runs seed after seed until its `--seconds` are up."""
    parser = parser_for(module, description)
    parser.add_argument("--seconds", type=float, default=10)
    arguments = parser.parse_args()
    stop_at = time.monotonic() + arguments.seconds
    run_seeds(arguments, run, enough=lambda _: time.monotonic() >= stop_at)
