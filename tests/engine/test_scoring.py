import pytest

from tests.engine.case_files import Case
from uno_protocol.events import Stalled
from uno_protocol.requests import Draw, Play
from uno_protocol.settings import MOST_REFILLS, Rules
from uno_server.engine import apply, champions, gains, leaders, winners


def won_by_c(**rules):
    """A is left with 50 points, B with 3 and D with 20."""
    round = Case("", ["W", "B1 B2", "R1", "GS"], pile="R5", rules=rules).position()
    round.turn = 2
    apply(round, 2, Play(0, "R1"))
    return round


@pytest.mark.parametrize(("teams", "won"), [(False, [2]), (True, [0, 2])])
def test_the_first_player_out_wins_with_any_partners(teams, won):
    assert winners(won_by_c(teams=teams)) == won


@pytest.mark.parametrize("goal", ["points", "rounds"])
@pytest.mark.parametrize(
    ("scoring", "alone", "in_teams"),
    [
        ("winner", [0, 0, 73, 0], [23, 0, 23, 0]),
        ("own", [50, 3, 0, 20], [0, 23, 0, 23]),
        ("exchange", [-50, -3, 73, -20], [23, -23, 23, -23]),
    ],
)
def test_each_way_to_score_a_match(goal, scoring, alone, in_teams):
    assert gains(won_by_c(goal=goal, scoring=scoring)) == alone
    assert gains(won_by_c(goal=goal, scoring=scoring, teams=True)) == in_teams


def test_a_single_round_ignores_the_way_to_score_and_the_scores():
    assert gains(won_by_c(scoring="own")) == [0, 0, 73, 0]
    assert champions(Rules(scoring="own"), [900, 0, 73], 1, [2]) == [2]


@pytest.mark.parametrize(
    ("settings", "scores", "number", "won"),
    [
        ({"goal": "points"}, [499, 0, 20], 9, []),
        ({"goal": "points"}, [500, 0, 20], 1, [0]),
        ({"goal": "points", "scoring": "own"}, [500, 30, 20], 1, [2]),
        ({"goal": "points", "scoring": "own"}, [500, 20, 20], 1, [1, 2]),
        ({"goal": "points", "scoring": "exchange"}, [-600, 300, 300], 1, []),
        ({"goal": "rounds"}, [900, 0, 20], 4, []),
        ({"goal": "rounds"}, [90, 0, 20], 5, [0]),
        ({"goal": "rounds", "scoring": "exchange"}, [-9, 20, -11], 5, [1]),
    ],
)
def test_a_match_ends_at_its_goal_and_goes_to_the_best_total(settings, scores, number, won):
    assert champions(Rules(**settings), scores, number, round_winners=[2]) == won


def test_partners_lead_together():
    assert leaders(Rules(goal="points", teams=True), [10, 30, 10, 0]) == [1, 3]


def test_the_first_knocked_out_is_last_and_the_survivor_first():
    rules = {"knockout": 20, "goal": "places"}
    round = Case(
        "", ["G1 " * 19, "G2 " * 19, "B1"], pile="R5", draw="Y1 Y2", rules=rules
    ).position()
    for seat in (0, 1):
        apply(round, seat, Draw(0))
    assert (round.out, round.knocked_out, gains(round)) == ((2,), (0, 1), [0, 0, 500])


@pytest.mark.parametrize(
    ("refills", "stops"), [(MOST_REFILLS - 2, False), (MOST_REFILLS - 1, True)]
)
def test_a_round_that_goes_on_and_on_is_won_by_the_lowest_hand(refills, stops):
    round = Case("", ["B1", "GS", "G1 G2"], pile="R9 R5").position()
    round.refills = refills
    events = apply(round, 0, Draw(0))
    assert (round.over, Stalled() in events, round.drawn is None) == (stops,) * 3
    assert not stops or winners(round) == [2]
