from collections import Counter

import pytest

from tests.simulation.simulation import Simulation
from tests.simulation.tournament import TournamentSimulation
from tests.support.world import on_turn
from uno_protocol.requests import Join


def test_no_promise_is_broken_by_any_kind_of_fault(tmp_path):
    tally = Counter()
    for seed in range(20):
        tally += Simulation(seed, tmp_path / str(seed)).run().tally
    assert tally["games"] >= 20
    assert tally.keys() >= {
        *("drops", "late closes", "stalls", "dead lines", "killed clients", "leavings"),
        *("wrong servers", "changed addresses", "sleeps", "gifts"),
        *("full disks", "kills", "shutdowns", "crashes before a commit", "crashes after a commit"),
    }


def test_a_tournament_keeps_its_promises_through_the_same_faults(tmp_path):
    tally = Counter()
    for seed in range(8):
        tally += TournamentSimulation(seed, tmp_path / str(seed)).run().tally
    assert tally["heats"] > 8 and tally.keys() >= {"sleeps", "leavings", "kills", "gifts"}


def test_the_same_seed_gives_the_same_bytes(tmp_path):
    first, again, other = (
        Simulation(seed, tmp_path / str(run)).run().audit.digest.digest()
        for run, seed in enumerate([3, 3, 4])
    )
    assert first == again != other


def test_whoever_takes_their_turn_back_from_a_bot_has_ten_seconds_to_play_it(world):
    players = world.game("mei", "ravi", options={"turn_seconds": 21, "bot_delay_ms": 5000})
    absent = on_turn(players)
    absent.drop()
    world.wait(23)
    absent.connect()
    table = absent.state.table
    world.wait(9.9)
    assert absent.state.table is table and table.turn_ms == 10_000
    world.wait(0.2)
    assert absent.state.table.move > table.move


@pytest.mark.parametrize("goal", ["round", "points"])
def test_a_round_that_ended_while_the_line_was_down_is_not_left_on_the_table(world, goal):
    rules = {"goal": goal, "target_points": 5000}
    mei, ravi = world.game("mei", "ravi", bots=1, rules=rules)
    ravi.drop()
    world.play_round([mei])
    world.client("kim").do(Join("den", seat=2))
    ravi.connect()
    assert ravi.state.result == mei.state.result
    assert (ravi.state.table, ravi.state.hand) == (None, None)
