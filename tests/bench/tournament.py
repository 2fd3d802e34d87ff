"""How often each bot level wins, and how long it takes to decide.

python -m tests.bench.tournament [--rounds 50000] [--seed 1000000]
"""

import argparse
import sys
from array import array
from random import Random
from statistics import NormalDist, quantiles
from time import thread_time_ns
from typing import NamedTuple

from msgspec.structs import replace
from tqdm import tqdm

from tests.bots.game import Game
from tests.support.random_rules import random_rules
from uno_protocol.cards import COLORS
from uno_protocol.requests import Draw, Play
from uno_protocol.settings import PRESETS
from uno_server.bots import Bot

RULES = replace(
    PRESETS["classic"],
    draw_four_bluff="refused",
    after_draw="must_play",
    uno_call=False,
    goal="round",
)
LEVELS = ("easy", "normal", "hard")
DECISION_LIMIT_US = 1000
LARGE_HAND = 40


class Pairing(NamedTuple):
    level: str
    against: str
    opponents: int
    target: float


PAIRINGS = (
    Pairing("hard", "uniform", 1, 0.62),
    Pairing("hard", "uniform", 3, 0.32),
    Pairing("hard", "normal", 1, 0.5),
    Pairing("normal", "easy", 1, 0.5),
    Pairing("easy", "uniform", 1, 0.5),
)


class Uniform:
    """Chooses uniformly among its playable cards, and among the colours."""

    def __init__(self, rng):
        self._rng = rng

    def watch(self, table):
        pass

    def choose(self, hand, table):
        if table.turn != hand.seat:
            return None
        if not hand.playable:
            return Draw(table.move)
        card = self._rng.choice([card for card in hand.cards if card in hand.playable])
        return Play(table.move, card, self._rng.choice(COLORS))


class Timed(Bot):
    """Notes the CPU time of each decision on its turn, with that of taking in the table."""

    def __init__(self, level, rules, rng, times):
        super().__init__(level, rules, rng)
        self._times = times

    def watch(self, table):
        start = thread_time_ns()
        super().watch(table)
        self._watching = thread_time_ns() - start

    def choose(self, hand, table):
        start = thread_time_ns()
        action = super().choose(hand, table)
        if table.turn == hand.seat:
            self._times.append((self._watching + thread_time_ns() - start) / 1000)
        return action


def wins(pairing, seeds):
    won = 0
    for seed in tqdm(seeds, desc=title(pairing), unit="round", leave=False):
        rng = Random(seed)
        levels = [pairing.level] + [pairing.against] * pairing.opponents
        players = [Uniform(rng) if who == "uniform" else Bot(who, RULES, rng) for who in levels]
        game = Game(RULES, players, rng)
        while not game.round.over:
            game.step()
        won += game.round.out[0] == 0
    return won


def decision_times(level, seeds, large_hand):
    """Under random rules with 2 to 10 players; a large hand is filled up from the draw pile."""
    times = array("f")
    for seed in tqdm(seeds, desc=f"timing {level}", unit="round", leave=False):
        rng = Random(seed)
        count = rng.randint(2, 10)
        rules = random_rules(rng, count)
        players = [Timed(level, rules, rng, times)]
        players += [Bot("normal", rules, rng) for _ in range(count - 1)]
        game = Game(rules, players, rng)
        while not game.round.over and 0 not in game.round.out:
            if large_hand and game.move > 2 * LARGE_HAND:
                break
            game.step()
            hand, pile = game.round.hands[0], game.round.draw_pile
            while large_hand and pile and 0 < len(hand) < LARGE_HAND:
                hand.append(pile.pop())
    return times


def title(pairing):
    return f"{pairing.level} against {pairing.opponents} {pairing.against}"


def report_wins(seeds):
    """Whether every confidence interval lies above its target."""
    met = True
    print(f"{'Rounds won of ' + format(len(seeds), ','):28}rate, 95% interval   target")
    for pairing in PAIRINGS:
        rate = wins(pairing, seeds) / len(seeds)
        margin = NormalDist().inv_cdf(0.975) * (rate * (1 - rate) / len(seeds)) ** 0.5
        print(f"{title(pairing):28}{rate:6.2%} ± {margin:5.2%}{pairing.target:13.0%}", flush=True)
        met &= rate - margin >= pairing.target
    return met


def report_times(seeds):
    """Whether 99.9% of each level's decisions came within the limit."""
    met = True
    print(f"\n{'CPU time a decision, µs':28}{'median':>8}{'99.9%':>8}{'most':>8}{'count':>9}")
    for level in LEVELS:
        for large_hand in (False, True):
            times = decision_times(level, seeds, large_hand)
            cuts = quantiles(times, n=1000, method="inclusive")
            name = f"{level}, {LARGE_HAND} cards" if large_hand else level
            print(f"{name:28}{cuts[499]:8.0f}{cuts[-1]:8.0f}{max(times):8.0f}{len(times):9,}")
            met &= cuts[-1] <= DECISION_LIMIT_US
    return met


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=50_000, help="for each pairing")
    parser.add_argument("--seed", type=int, default=1_000_000, help="the first; tune on others")
    args = parser.parse_args()
    if args.rounds < 100:
        parser.error("--rounds must be at least 100")
    seeds = range(args.seed, args.seed + args.rounds)
    met = [report_wins(seeds), report_times(seeds[:500])]
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
