"""Each bot's share of wins, and the interval that holds its true share 95 times in 100.

The games of one deal are not independent, so the spread is measured between deals.
"""

import math
from dataclasses import dataclass
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


@dataclass(slots=True)
class Wins:
    games: int = 0
    wins: int = 0
    # Sums over deals, of the products of a deal's games and wins:
    _games_games: int = 0
    _games_wins: int = 0
    _wins_wins: int = 0

    def add(self, won: bool, games_before: int, wins_before: int) -> None:
        """Counts a game. The bot has had `games_before` and `wins_before` with the same deal."""
        self.games += 1
        self.wins += won
        self._games_games += 2 * games_before + 1
        self._games_wins += (games_before + 1) * (wins_before + won) - games_before * wins_before
        self._wins_wins += won * (2 * wins_before + 1)

    @property
    def share(self) -> float:
        return self.wins / self.games if self.games else 0

    def interval(self) -> tuple[float, float]:
        """Agresti and Coull's interval, which adds about two deals won and two lost.

        That keeps it honest after few games, and when every deal has gone the same way.
        """
        if not self.games:
            return 0, 1
        size, added = self._games_games / self.games, _Z**2 / 2
        games = self.games + 2 * added * size
        share = (self.wins + added * size) / games
        squares = self._wins_wins - 2 * share * self._games_wins + share**2 * self._games_games
        squares += added * size**2 * (share**2 + (1 - share) ** 2)
        margin = _Z * math.sqrt(squares) / games
        return max(0, min(self.share, share - margin)), min(1, max(self.share, share + margin))


def groups(ranked: list[Wins]) -> list[int]:
    """Numbers the groups of a ranking from 1. A group ends where no interval crosses over."""
    intervals, numbers = [wins.interval() for wins in ranked], [1] * len(ranked)
    for place in range(1, len(ranked)):
        lowest_above = min(low for low, _high in intervals[:place])
        highest_below = max(high for _low, high in intervals[place:])
        numbers[place] = numbers[place - 1] + (highest_below < lowest_above)
    return numbers
