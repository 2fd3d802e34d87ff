"""When the table has waited for its host, anyone seated may take the role."""

import pytest

from tests.support.world import on_turn
from uno_protocol.requests import (
    Draw,
    Join,
    Play,
    Ready,
    Remove,
    Say,
    Start,
    TakeHost,
)

NO_TIMER = {"turn_seconds": 0}


def test_an_idle_host_blocks_nothing(world):
    mei, ravi = world.room("mei", "ravi")
    world.wait(59)
    assert ravi.send(Start()) == "not_host"
    world.wait(2)
    assert ravi.state.room.host_idle
    ravi.do(Start())
    assert (mei.state.room.host, mei.state.room.host_idle) == (1, False)


def test_a_host_who_speaks_up_keeps_the_role(world):
    mei, ravi = world.room("mei", "ravi")
    world.wait(61)
    mei.do(Say("still here"))
    assert ravi.send(Start()) == "not_host"
    world.wait(61)
    assert ravi.state.room.host_idle


def test_a_host_offline_for_a_minute_can_be_replaced_in_a_moving_game(world):
    mei, ravi = world.game("mei", "ravi", rules={"hand_size": 15}, options={"bot_delay_ms": 9000})
    mei.drop()
    until = world.clock.now + 61
    world.play_until([ravi], lambda: world.clock.now > until)
    assert ravi.state.room.host_idle


def test_a_host_who_waits_alone_for_friends_is_not_idle(world):
    world.room("mei")
    world.wait(600)
    kim = world.client("kim")
    kim.do(Join("den"))
    world.wait(59)
    assert kim.send(TakeHost()) == "not_host"


@pytest.mark.parametrize("hosts_turn", [False, True])
def test_in_a_round_the_host_is_idle_only_on_their_own_turn(world, hosts_turn):
    mei, ravi = players = world.game("mei", "ravi", preset="numbers", options=NO_TIMER)
    if mei.state.my_turn != hosts_turn:
        on_turn(players).do(Draw(mei.state.table.move))
    world.wait(600)
    assert ravi.state.room.host_idle is hosts_turn


def test_a_jump_in_past_an_idle_host_withdraws_the_offer_of_their_role(world):
    rules = {"jump_in": True, "opening": "number"}
    _, ravi, _ = players = world.game(
        "mei", "ravi", "kim", preset="numbers", rules=rules, options=NO_TIMER
    )
    while ravi.state.table.turn != 0:
        on_turn(players).do(Draw(ravi.state.table.move))
    world.wait(61)
    assert ravi.state.room.host_idle
    round = world.hub.directory.find("den").state.match.round
    round.hands[1].append(round.top)
    ravi.do(Play(ravi.state.table.move, round.top))
    assert not ravi.state.room.host_idle


def test_taking_over_never_lets_anyone_ban_the_host(world):
    mei, ravi = world.room("mei", "ravi")
    world.wait(61)
    assert ravi.send(Remove("mei")) == "was_host"
    ravi.do(Start())
    world.restart()
    assert ravi.connect().send(Remove("mei")) == "was_host"
    world.play_round([ravi])
    ravi.do(Remove("mei"))  # offline, with no game: only the chair is cleared away
    mei.connect().do(Join("den"))


def test_a_host_who_alone_is_ready_is_waiting_and_not_waited_for(world):
    mei, ravi, _kim = world.room("mei", "ravi", "kim")
    mei.do(Ready(True))
    world.wait(300)
    assert ravi.send(TakeHost()) == "not_host"
    ravi.do(Ready(True))
    world.wait(61)
    ravi.do(TakeHost())


def test_clearing_an_absent_hosts_chair_shields_no_bystander_from_removal(world):
    mei, ravi, kim = players = world.game("mei", "ravi", "kim", rules={"hand_size": 1})
    world.play_round(players)
    mei.drop()
    world.wait(61)
    kim.do(Remove("mei"))
    kim.do(Remove("ravi"))
    assert ravi.state.room is None
