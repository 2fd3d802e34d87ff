import pytest

from uno_protocol.messages import Left, Notice, Result
from uno_protocol.requests import (
    Configure,
    End,
    Join,
    ListRooms,
    ListStandings,
    Lock,
    Remove,
    Start,
    TakeHost,
)
from uno_protocol.settings import PRESETS


@pytest.mark.parametrize("request_", [Configure("party"), End(), Lock(True), TakeHost()])
def test_only_the_host_commands(world, request_):
    _, ravi = world.room("mei", "ravi")
    assert ravi.send(request_) == "not_host"


def test_everyone_sees_a_change_of_rules(world):
    mei, ravi = world.room("mei", "ravi", rules={"hand_size": 3})
    mei.do(Configure(rules={"jump_in": True}, options={"turn_seconds": 15}))
    room = ravi.state.room
    assert (room.rules.hand_size, room.rules.jump_in, room.options.turn_seconds) == (3, True, 15)
    mei.do(Configure("Party"))
    assert (ravi.state.room.preset, ravi.state.room.rules) == ("party", PRESETS["party"])


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (Configure(rules={"teams": True, "goal": "places"}), "teams_with_places"),
        (Configure(rules={"teams": True}, options={"max_players": 3}), "teams_uneven"),
        (Configure(rules={"hand_size": 16}), "bad_setting"),
        (Configure(rules={"jumpin": True}), "bad_setting"),
        (Configure(options={"max_players": 2}), "too_many_seated"),
    ],
)
def test_an_impossible_change_is_refused_and_changes_nothing(world, change, code):
    (mei,) = world.room("mei", bots=2)
    before = mei.state.room
    assert mei.send(change) == code
    assert mei.connect().state.room == before


def test_the_rules_hold_for_the_whole_game(world):
    (mei,) = world.game("mei", bots=1)
    assert mei.send(Configure("party")) == "game_running"


def test_a_room_changes_its_id_with_its_privacy(world):
    (mei,) = world.room("mei")
    mei.do(Configure(options={"private": True}))
    secret, kim = mei.state.room.room, world.client("kim")
    assert kim.send(Join("den")) == "no_such_room"
    mei.do(Configure(options={"private": False}))
    kim.do(ListRooms())
    assert [listing.room for listing in kim.state.lobby.rooms] == [mei.state.room.room] != [secret]


def test_a_locked_room_keeps_out_newcomers_but_not_its_players(world):
    mei, ravi = world.room("mei", "ravi")
    mei.do(Lock(True))
    kim = world.client("kim")
    assert kim.send(Join("den")) == kim.send(Join("den", watch=True)) == "room_locked"
    ravi.drop()
    assert ravi.connect().state.room.locked
    mei.do(Lock(False))
    kim.do(Join("den"))


def test_a_removed_player_stays_out(world):
    mei, ravi = world.room("mei", "ravi", bots=1)
    mei.do(Remove("RAVI"))
    mei.do(Remove("Ada"))
    assert ravi.last(Left).reason == "removed"
    assert ravi.send(Join("den")) == "removed"
    assert mei.send(Remove("mei")) == "no_such_seat"
    assert len(mei.state.room.seats) == 1


def test_nobody_wins_by_removing_opponents(world):
    mei, _ = world.game("mei", "ravi")
    mei.do(Remove("ravi"))
    assert (mei.state.room.phase, mei.state.room.seats[1].bot) == ("playing", "normal")
    assert [seat.vacated for seat in mei.state.room.seats] == [False, True]
    assert mei.send(Remove("ravi")) == "game_running"
    mei.do(ListStandings())
    assert (mei.all(Result), mei.state.room.seats[0].wins, mei.state.standings.recent) == (
        [],
        0,
        [],
    )
    world.play_round([mei])
    assert mei.state.result.hands[mei.state.result.winners[0]] == []


def test_an_ended_game_has_no_winner(world):
    mei, ravi = world.game("mei", "ravi", bots=1)
    mei.do(End())
    world.wait(30)
    assert (ravi.last(Notice).code, ravi.state.room.phase) == ("game_ended", "waiting")
    assert not ravi.all(Result)
    assert mei.send(End()) == "no_game"
    mei.do(Start())
