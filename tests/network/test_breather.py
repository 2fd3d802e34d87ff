import pytest

from tests.support.world import FakeClock
from uno_server.network.breather import CROWD, GAP_SECONDS, Breather


def seconds_rested(connections, between_commits):
    clock = FakeClock(now=0)
    breather = Breather(range(connections), clock.time, clock.advance)
    for _ in range(100):
        clock.advance(between_commits)
        breather.rest()
    return clock.now - 100 * between_commits


def test_a_crowded_server_spaces_its_commits():
    assert seconds_rested(CROWD, GAP_SECONDS / 4) == pytest.approx(100 * GAP_SECONDS * 3 / 4)


def test_a_server_whose_commits_are_already_far_apart_never_rests():
    assert seconds_rested(CROWD, GAP_SECONDS * 1.01) == pytest.approx(0)


def test_a_few_quick_players_are_never_slowed():
    assert seconds_rested(CROWD - 1, GAP_SECONDS / 100) == pytest.approx(0)
