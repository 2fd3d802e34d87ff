"""Who sits with whom in a heat. Players are numbers here."""

import itertools
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random

from uno_protocol.tournaments import table_sizes

_MOST_SWAPS_TRIED = 5000  # about 20 ms, spent only when some must meet again


def by_rank(ranks: Mapping[int, int], table_size: int, rng: Random) -> list[list[int]]:
    """Seats the best at the first table. Lots decide between equals, and who sits where."""
    players = sorted(rng.sample(list(ranks), len(ranks)), key=ranks.__getitem__)
    return [rng.sample(table, len(table)) for table in _split(players, table_size)]


def apart(
    players: Sequence[int], earlier: Iterable[Sequence[int]], table_size: int, rng: Random
) -> list[list[int]]:
    """Seats by lot, then swaps players to part those who met at the `earlier` tables."""
    met: dict[int, Counter[int]] = {player: Counter() for player in players}
    for table in earlier:
        for one, other in itertools.permutations(met.keys() & table, 2):
            met[one][other] += 1
    tables = _split(rng.sample(players, len(players)), table_size)
    table_of = {player: table for table in tables for player in table}

    def meetings(player: int, table: list[int], but: int) -> int:
        return sum(met[player].get(other, 0) for other in table if other != but)

    def meets_again(player: int) -> bool:
        return meetings(player, table_of[player], player) > 0

    unhappy = list(filter(meets_again, players))
    for _ in range(_MOST_SWAPS_TRIED):
        if not unhappy or len(tables) == 1:
            break
        one, other = rng.choice(unhappy), rng.choice(players)
        here, there = table_of[one], table_of[other]
        before = meetings(one, here, one) + meetings(other, there, other)
        # A swap that gains nothing is made too, since it may open the way for one that does.
        if here is not there and meetings(one, there, other) + meetings(other, here, one) <= before:
            here[here.index(one)], there[there.index(other)] = other, one
            table_of[one], table_of[other] = there, here
            moved = here + there
            unhappy = [p for p in unhappy if p not in moved] + list(filter(meets_again, moved))
    return tables


def _split(players: list[int], table_size: int) -> list[list[int]]:
    rest = iter(players)
    return [list(itertools.islice(rest, size)) for size in table_sizes(len(players), table_size)]
