"""From the scores at each table to points, and from the points to the ranking."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from uno_protocol.tournaments import HEAT_POINTS

_TENTHS = 10  # with at most seven at a table, every share of 12 is whole in tenths


class SeatScore(Struct, frozen=True, gc=False, array_like=True):
    """How an entrant's seat stands in a heat."""

    member: int
    score: int
    rounds: int  # won
    absent: bool  # they made under half of the seat's moves
    moved: bool  # they made any


class Award(Struct, frozen=True, gc=False):
    seat: SeatScore
    rank: int
    beat: int
    tied: int
    tenths: int


class Haul(Struct, gc=False):
    """An entrant's awards, added up."""

    by_heat: list[int | None]  # tenths
    rounds: int = 0
    rank: int = 0

    @property
    def tenths(self) -> int:
        return sum(filter(None, self.by_heat))


def awards(table: Sequence[SeatScore], *, lowest_wins: bool) -> list[Award]:
    """Awards one table's points, best first. A table where nobody played gets none."""
    sign = -1 if lowest_wins else 1
    keys = [(0, 0) if seat.absent else (1, sign * seat.score) for seat in table]
    played = not all(seat.absent for seat in table)
    given = []
    for seat, key in zip(table, keys, strict=True):
        beat, tied = sum(other < key for other in keys), (keys.count(key) - 1) * played
        tenths = HEAT_POINTS * _TENTHS * (2 * beat + tied) // (2 * (len(table) - 1))
        given.append(Award(seat, 1 + sum(other > key for other in keys), beat, tied, tenths))
    return sorted(given, key=lambda award: award.rank)


def ranking(entrants: Sequence[int], heats: Sequence[Mapping[int, Award]]) -> dict[int, Haul]:
    """Ranks by points, then by rounds won. Equals share a rank, and keep their order."""
    hauls = {}
    for entrant in entrants:
        own = [heat.get(entrant) for heat in heats]
        rounds = sum(award.seat.rounds for award in own if award and not award.seat.absent)
        hauls[entrant] = Haul([award.tenths if award else None for award in own], rounds)
    keys = {entrant: (-haul.tenths, -haul.rounds) for entrant, haul in hauls.items()}
    ranked, ranks = sorted(hauls, key=keys.__getitem__), dict[tuple[int, int], int]()
    for place, entrant in enumerate(ranked, 1):
        hauls[entrant].rank = ranks.setdefault(keys[entrant], place)
    return {entrant: hauls[entrant] for entrant in ranked}


def as_points(tenths: int) -> float:
    return tenths / _TENTHS if tenths % _TENTHS else tenths // _TENTHS
