"""Getting a seat back from another browser, and correcting a name."""

import pytest

from tests.support.world import on_turn
from uno_protocol.messages import Left, Renamed, SeatGiven
from uno_protocol.requests import GiveSeat, Join, Rename, Start

MATCH = {"goal": "points", "target_points": 5000}


def names(client):
    return [seat.name for seat in client.state.room.seats]


def test_a_seat_is_given_in_mid_round_with_its_hand_and_score(world):
    mei, ravi = players = world.game("mei", "ravi", rules=MATCH | {"scoring": "exchange"})
    world.play_round(players)
    mei.do(Start())
    score = mei.state.room.seats[1].score
    ravi.drop()
    again = world.client("ravi")
    again.do(Join("den", queue=True))
    mei.do(GiveSeat("ravi", "ravi 2"))
    assert mei.last(SeatGiven) == again.last(SeatGiven) == SeatGiven("ravi", "ravi 2", "mei")
    assert (again.state.hand, again.state.room.your_name) == (ravi.state.hand, "ravi")
    assert again.state.room.seats[1].score == score != 0
    assert ravi.connect().last(Left) == Left("left", "given") and ravi.state.room is None
    world.restart()
    world.play_round([mei.connect(), again.connect()])
    assert again.state.result.scores[1] == score + again.state.result.gains[1]


@pytest.mark.parametrize(("given_is_on_turn", "seconds_left"), [(True, 60), (False, 50)])
def test_only_the_given_seat_gets_a_fresh_turn(world, given_is_on_turn, seconds_left):
    mei, *others = world.game("mei", "ravi", "ada", options={"turn_seconds": 60})
    world.play_until([mei, *others], lambda: not mei.state.my_turn)
    owner = next(each for each in others if each.state.my_turn == given_is_on_turn)
    owner.drop()
    world.wait(10)
    world.client("new").do(Join("den", watch=True))
    mei.do(GiveSeat(owner.name, "new"))
    tv = world.client("tv")
    tv.do(Join("den", watch=True))
    assert tv.state.table.turn_ms == pytest.approx(seconds_left * 1000, abs=100)


def test_someone_dealt_in_twice_leaves_their_second_hand_to_a_bot(world):
    mei, ravi, again = world.game("mei", "ravi", "ravi")
    ravi.drop()
    mei.do(GiveSeat("ravi", "ravi 2"))
    assert again.state.hand == ravi.state.hand
    assert [seat.bot for seat in mei.state.room.seats] == [None, None, "normal"]
    world.play_round([mei, again])


def test_outside_a_round_the_second_seat_goes(world):
    mei, ravi, again = world.room("mei", "ravi", "ravi")
    ravi.drop()
    mei.do(GiveSeat("ravi", "ravi 2"))
    assert (names(mei), again.state.room.you) == (["mei", "ravi"], 1)


@pytest.mark.parametrize("restart", [False, True])
def test_a_bot_that_was_unseated_on_the_way_in_gets_its_seat_and_score_back(world, restart):
    rules = {"teams": True, "goal": "rounds", "hand_size": 2}
    ann, mei = players = world.game("ann", "mei", bots=2, rules=rules)
    world.play_round(players)
    before = ann.state.room.seats, ann.state.result, ann.state.sheet
    mei.drop()
    (again := world.client("mei")).do(Join("den"))
    assert names(ann)[2] == "mei 2"
    if restart:
        world.restart()
        for client in (ann, again):
            client.connect()
    ann.do(GiveSeat("mei", "mei 2"))
    assert (ann.state.room.seats, ann.state.result, ann.state.sheet) == before


def test_a_host_who_changed_browser_takes_the_role_and_the_seat_back(world):
    mei, again = world.room("mei", "mei")
    mei.drop()
    world.wait(61)
    again.do(GiveSeat("mei", "mei 2"))
    assert names(again) == ["mei"] and again.state.is_host


def test_whoever_is_given_the_seat_on_turn_has_a_whole_turn(world):
    mei, ravi = players = world.game("mei", "ravi", preset="numbers")
    world.play_until(players, lambda: on_turn(players) is ravi)
    world.wait(55)
    ravi.drop()
    kim = world.client("kim")
    kim.do(Join("den", watch=True))
    mei.do(GiveSeat("ravi", "kim"))
    assert kim.state.my_turn and kim.state.table.turn_ms == 60_000


@pytest.mark.parametrize(
    ("gift", "code"),
    [
        (GiveSeat("kim", "mei"), "not_offline"),
        (GiveSeat("Ada", "kim"), "no_such_seat"),
        (GiveSeat("ravi", "Ada"), "no_such_seat"),
        (GiveSeat("ravi", "ravi"), "no_such_seat"),
        (GiveSeat("ravi", "nobody"), "no_such_seat"),
    ],
)
def test_only_an_offline_persons_seat_is_given_and_only_to_a_person(world, gift, code):
    mei, ravi, kim = world.game("mei", "ravi", "kim", bots=1)
    ravi.drop()
    assert mei.send(gift) == code
    assert kim.send(GiveSeat("ravi", "kim")) == "not_host"


def test_a_corrected_name_is_announced_and_reaches_the_scores(world):
    mei, ravi = players = world.game("mei", "rvai")
    world.play_round(players)
    assert ravi.send(Rename("ＭＥＩ")) == "name_taken"
    assert ravi.send(Rename(" ")) == "bad_name"
    assert ravi.send(Rename("ravi", before="mei")) == "no_such_seat"
    ravi.do(Rename(" ravi "))
    assert mei.last(Renamed) == Renamed("rvai", "ravi")
    assert names(mei) == mei.state.result.names == mei.state.sheet.rows[0].names == ["mei", "ravi"]


def test_a_name_is_corrected_in_the_lobby_or_while_watching(world):
    (mei,) = world.room("mei")
    kim = world.client("guest")
    kim.do(Rename("tv"))
    kim.do(Join("den", watch=True))
    assert kim.state.room.your_name == "tv"
    kim.do(Rename("kim"))
    kim.connect().do(Join("den"))
    assert names(mei) == ["mei", "kim"]
