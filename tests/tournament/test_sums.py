"""Table sizes, seating and points, with no server."""

import itertools
from random import Random

import pytest

from uno_protocol.tournaments import lasts_minutes, table_sizes
from uno_server.rooms.tournament import seating
from uno_server.rooms.tournament.points import SeatScore, as_points, awards, ranking


def table(*scores, rounds=None):
    """None is someone absent, with a score that would have won."""
    return [
        SeatScore(
            n, 999 if score is None else score, rounds[n] if rounds else 0, score is None, True
        )
        for n, score in enumerate(scores)
    ]


def points(seats, lowest_wins=False):
    given = sorted(awards(seats, lowest_wins=lowest_wins), key=lambda award: award.seat.member)
    return [as_points(award.tenths) for award in given]


@pytest.mark.parametrize("size", range(2, 7))
def test_any_number_is_seated_at_tables_that_differ_by_one_at_most(size):
    for players in range(2, 201):
        sizes = table_sizes(players, size)
        assert sum(sizes) == players
        assert 2 <= sizes[-1] <= sizes[0] <= min(sizes[-1], size) + 1
        if players % size == 0:
            assert set(sizes) == {size}


@pytest.mark.parametrize(
    ("players", "sizes"), [(5, [5]), (6, [3, 3]), (7, [4, 3]), (9, [5, 4]), (23, [4] * 5 + [3])]
)
def test_tables_are_as_near_four_as_can_be(players, sizes):
    assert table_sizes(players, 4) == sizes


def test_the_defaults_fit_a_lesson():
    assert lasts_minutes(3, 480) == 29


@pytest.mark.parametrize(("players", "heats"), [(16, 3), (23, 3), (24, 4), (200, 9)])
def test_nobody_meets_an_opponent_again_where_that_can_be_avoided(players, heats):
    rng, tables = Random(1), []
    for _ in range(heats):
        heat = seating.apart(range(players), tables, 4, rng)
        assert sorted(itertools.chain(*heat)) == list(range(players))
        tables += heat
    pairs = [pair for table in tables for pair in itertools.combinations(sorted(table), 2)]
    assert len(pairs) == len(set(pairs))


def test_the_last_heat_seats_by_rank():
    tables = seating.by_rank({n: 9 - n for n in range(9)}, 4, Random(1))
    assert list(map(sorted, tables)) == [[4, 5, 6, 7, 8], [0, 1, 2, 3]]


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ((50, 9, -9, -50), [12, 8, 4, 0]),
        ((7, 7, 0, 0), [10, 10, 2, 2]),
        ((1, 0), [12, 0]),
        ((0, 0, 0), [6, 6, 6]),
        ((5, 4, 4, 2, 1, 0), [12, 8.4, 8.4, 4.8, 2.4, 0]),
        ((-80, None, -90), [12, 0, 6]),
        ((None, None), [0, 0]),
    ],
)
def test_points_are_twelve_times_the_share_of_opponents_beaten(scores, expected):
    assert points(table(*scores)) == expected


def test_where_the_lowest_score_wins_it_gets_the_most_points():
    assert points(table(0, 40, None), lowest_wins=True) == [12, 6, 0]


def test_equal_points_are_split_by_rounds_won_and_otherwise_share_the_place():
    given = awards(table(0, 0, 0, -1, rounds=[1, 2, 1, 5]), lowest_wins=False)
    hauls = ranking(range(5), [{award.seat.member: award for award in given}])
    assert [(n, haul.rank) for n, haul in hauls.items()] == [(1, 1), (0, 2), (2, 2), (3, 4), (4, 5)]
    assert hauls[4].by_heat == [None]
