"""The intervals, the groups and the seating, without any bot's process."""

import itertools
from collections import Counter
from random import Random

import pytest

from uno_arena.contestants import Contestant
from uno_arena.ranking import Wins, groups
from uno_arena.seating import Rota


def equal_bots(count, players, deals, luck, seed):
    """In a `luck` share of deals the cards alone decide, so that one seat wins at every turn."""
    rng, contestants = Random(seed), [Contestant(str(n), level="random") for n in range(count)]
    seating = Rota(contestants, players, deals, rng)
    decided = [rng.random() < luck for _ in range(deals)]
    for turn, deal in itertools.product(range(players), range(deals)):
        seating.seat(deal, turn)
        seating.record(deal, turn, [0 if decided[deal] else rng.randrange(players)])
    return [contestant.record for contestant in contestants]


def wins_of(deals):
    record = Wins()
    for deal in deals:
        for played, won in enumerate(deal):
            record.add(won, played, sum(deal[:played]))
    return record


@pytest.mark.parametrize("luck", [0, 0.7])
def test_the_intervals_hold_the_true_share_as_often_as_they_claim(luck):
    records = [record for seed in range(100) for record in equal_bots(4, 4, 100, luck, seed)]
    held = sum(low <= 0.25 <= high for low, high in map(Wins.interval, records))
    assert 0.94 <= held / len(records) < 1


def test_equal_bots_stay_in_one_group():
    for seed in range(10):
        records = sorted(equal_bots(24, 4, 200, 0.3, seed), key=lambda record: -record.share)
        assert set(groups(records)) == {1}


def test_single_games_get_the_usual_interval():
    record = wins_of([[True]] * 30 + [[False]] * 70)
    assert record.interval() == pytest.approx((0.2186, 0.3961), abs=1e-4)


def test_deals_that_are_won_or_lost_whole_count_as_one_game_each():
    whole = wins_of([[True] * 4] * 30 + [[False] * 4] * 70)
    assert whole.interval() == pytest.approx((0.2186, 0.3961), abs=1e-4)


def test_a_group_ends_only_where_no_interval_crosses():
    records = [wins_of([[True]] * won + [[False]] * (1000 - won)) for won in (600, 560, 520, 400)]
    assert groups(records) == [1, 1, 1, 2]


@pytest.mark.parametrize(("count", "players"), [(24, 4), (7, 2), (5, 4), (11, 10)])
def test_everyone_meets_every_seat_and_opponent_about_equally(count, players):
    contestants = [Contestant(str(n), level="random") for n in range(count)]
    seating, seats, meetings = Rota(contestants, players, 600, Random(1)), Counter(), Counter()
    for turn, deal in itertools.product(range(players), range(600)):
        table = seating.seat(deal, turn)
        assert len(set(table)) == players
        seats.update(enumerate(table))
        meetings.update(itertools.permutations(table, 2))
    assert (len(seats), len(meetings)) == (count * players, count * (count - 1))
    assert max(seats.values()) - min(seats.values()) <= 2
    assert max(meetings.values()) - min(meetings.values()) <= 5 * players
