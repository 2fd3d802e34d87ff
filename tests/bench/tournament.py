"""How often each bot level wins, and how long it takes to decide.

python -m tests.bench.tournament [--preset NAME] [--rounds 10000] [--seed 1000000]
"""

import argparse
import sys
from array import array
from itertools import product
from random import Random
from statistics import NormalDist, quantiles
from time import thread_time_ns
from typing import NamedTuple

from tqdm import tqdm

from tests.bots.game import Game
from tests.support.random_rules import random_rules
from uno_protocol.cards import COLORS
from uno_protocol.requests import Draw, Play
from uno_protocol.settings import PRESETS
from uno_server.bots import Bot

LEVELS = ("easy", "normal", "hard")
DECISION_LIMIT_US = 1000
LARGE_HAND = 40


class Pairing(NamedTuple):
    """One player at `level`, at a table where all others play at `against`."""

    preset: str
    players: int
    level: str
    against: str

    def __str__(self):
        return f"{self.preset}, {self.level} against {self.players - 1} {self.against}"

    @property
    def target(self):
        if self[1:] == (2, "hard", "uniform") and PRESETS[self.preset].deck != "numbers":
            return 0.65
        return 1 / self.players


MATCHUPS = (("hard", "uniform"), ("hard", "normal"), ("normal", "easy"))


class Uniform:
    """Picks uniformly among its playable cards, the sets that they lead, colours and targets.

    It always calls UNO and jumps in, and never challenges or catches.
    """

    def __init__(self, rng):
        self._rng = rng

    def watch(self, table):
        pass

    def choose(self, hand, table):
        if not hand.playable:
            return Draw(table.move) if table.turn == hand.seat else None
        rng = self._rng
        card = rng.choice([card for card in hand.cards if card in hand.playable])
        more = [mate for mate in hand.sets.get(card, ()) if rng.random() < 0.5]
        rng.shuffle(more)
        if card in hand.no_finish:
            del more[len(hand.cards) - 2 :]
        target = rng.choice(hand.targets or [None])
        return Play(table.move, card, rng.choice(COLORS), target, True, tuple(more))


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
    won, rules = 0, PRESETS[pairing.preset]
    levels = [pairing.level] + [pairing.against] * (pairing.players - 1)
    for seed in tqdm(seeds, desc=str(pairing), unit="round", leave=False, disable=None):
        rng = Random(seed)
        players = [Uniform(rng) if who == "uniform" else Bot(who, rules, rng) for who in levels]
        game = Game(rules, players, rng)
        while not game.round.over:
            game.step()
        won += game.round.out[0] == 0
    return won


def decision_times(level, seeds, large_hand):
    """Under random rules with 2 to 10 players; a large hand is filled up from the draw pile."""
    times = array("f")
    for seed in tqdm(seeds, desc=f"timing {level}", unit="round", leave=False, disable=None):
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


def report_wins(presets, seeds):
    """Whether every 95% confidence interval lies above its target. Those that don't get a `!`."""
    met = True
    print(f"Rounds won of {len(seeds):,}, in per cent")
    print("| Preset | Players |", *(f"{level} against {other} |" for level, other in MATCHUPS))
    for players, preset in product((2, 4), presets):
        print(f"| `{preset}` | {players} |", end="")
        for matchup in MATCHUPS:
            pairing = Pairing(preset, players, *matchup)
            rate = wins(pairing, seeds) / len(seeds)
            margin = NormalDist().inv_cdf(0.975) * (rate * (1 - rate) / len(seeds)) ** 0.5
            clear = rate - margin >= pairing.target
            print(f" {100 * rate:.1f} ± {100 * margin:.1f}{'' if clear else ' !'} |", end="")
            met &= clear
        print(flush=True)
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
    parser.add_argument("--preset", choices=PRESETS, action="append", help="default: all")
    parser.add_argument("--rounds", type=int, default=10_000, help="for each pairing")
    parser.add_argument("--seed", type=int, default=1_000_000, help="the first; tune on others")
    args = parser.parse_args()
    if args.rounds < 100:
        parser.error("--rounds must be at least 100")
    seeds = range(args.seed, args.seed + args.rounds)
    met = [report_wins(args.preset or PRESETS, seeds), report_times(seeds[:500])]
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
