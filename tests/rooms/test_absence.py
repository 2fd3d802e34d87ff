"""Players who are slow, away or offline, and the clocks that wait for them."""

import pytest

from tests.support.world import Client, World, mover_and_other, simple_move
from uno_protocol.events import Drew, TimedOut
from uno_protocol.messages import Refused, Result, Table, Welcome
from uno_protocol.requests import (
    Back,
    Create,
    Draw,
    End,
    Hello,
    Join,
    Leave,
    Start,
    StepAway,
    TakeHost,
)

NO_TIMER = {"turn_seconds": 0}
DAY = 24 * 3600


def seat_of(client, seen_by):
    return seen_by.state.room.seats[client.state.room.you]


def events_of(client):
    return [event for table in client.all(Table) for event in table.events]


def test_a_token_brings_back_the_seat_and_a_name_does_not(world):
    mei, ravi = world.game("mei", "ravi")
    mei.drop()
    assert not seat_of(mei, ravi).online
    assert world.client("mei").state.room is None
    again = world.client("someone else", token=mei.token)
    assert (again.last(Welcome).room, again.state.hand) == ("den", mei.state.hand)
    assert (seat_of(mei, ravi).name, seat_of(mei, ravi).online) == ("mei", True)


def test_an_unknown_token_counts_as_none(world):
    assert world.client("mei", token="chosen by me").token != "chosen by me"


def test_the_timer_makes_the_harmless_move(world):
    mover, other = mover_and_other(world.game("mei", "ravi", options={"turn_seconds": 30}))
    seat, table = mover.state.hand.seat, mover.state.table
    assert table.turn_ms == 30_000
    world.wait(29.9)
    assert mover.state.table is table
    world.wait(0.2)
    assert other.state.my_turn
    assert other.state.table.top == table.top
    assert {TimedOut(seat), Drew(seat, 1, "turn")} <= set(events_of(other))


def test_the_timer_plays_a_drawn_card_that_may_not_be_kept(world):
    rules = {"after_draw": "must_play", "draw_to_match": True, "opening": "flip"}
    mover, other = mover_and_other(world.game("mei", "ravi", preset="numbers", rules=rules))
    world.wait(60.1)
    assert other.state.my_turn
    assert mover.state.table.pile_count == 2


def test_after_two_timeouts_a_bot_keeps_the_seat_until_the_player_acts(world):
    idler, other = mover_and_other(world.game("mei", "ravi", preset="numbers"))
    for expected in (False, True):
        world.wait(60.1)
        assert seat_of(idler, other).away is expected
        other.do(simple_move(other.state))
    world.wait(1)
    assert other.state.my_turn
    other.do(simple_move(other.state))
    idler.do(Back())
    table = idler.state.table
    world.wait(59)
    assert idler.state.table is table
    assert not seat_of(idler, other).away


def test_a_move_between_two_timeouts_starts_the_count_again(world):
    players = world.game("mei", "ravi", preset="numbers")
    idler, other = mover_and_other(players)
    world.wait(60.1)
    for player in (other, idler, other):
        player.do(simple_move(player.state))
    world.wait(60.1)
    assert not seat_of(idler, other).away


def test_a_bot_steps_in_after_twenty_seconds_offline_on_turn(world):
    mover, other = mover_and_other(world.game("mei", "ravi", preset="numbers", options=NO_TIMER))
    mover.drop()
    world.wait(19.9)
    assert not seat_of(mover, other).away
    world.wait(1.1)
    assert seat_of(mover, other).away
    assert other.state.my_turn


def test_a_bot_steps_in_when_a_move_brings_the_turn_to_someone_offline(world):
    mover, other = mover_and_other(world.game("mei", "ravi", preset="numbers", options=NO_TIMER))
    other.drop()
    mover.do(Draw(mover.state.table.move))
    world.wait(21)
    assert seat_of(other, mover).away and mover.state.my_turn


def test_no_bot_moves_for_someone_who_is_back(world):
    mover, other = mover_and_other(world.game("mei", "ravi", options=NO_TIMER))
    move = mover.state.table.move
    mover.drop()
    world.wait(20.5)
    assert seat_of(mover, other).away
    mover.connect()
    world.wait(600)
    assert other.state.table.move == move


def test_with_nobody_connected_the_game_pauses_and_then_all_get_a_minute(world):
    players = world.game("mei", "ravi", options={"turn_seconds": 10})
    mover, other = mover_and_other(players)
    move = mover.state.table.move
    for player in players:
        player.drop()
    world.wait(3600)
    other.connect()
    assert other.state.table.turn_ms == 60_000
    world.wait(59)
    mover.connect()
    world.wait(9)
    assert other.state.table.move == move
    assert other.state.turn_ends_at == world.clock.now + 1


def test_bots_do_not_play_on_for_a_spectator_alone(world):
    (mei,) = world.game("mei", bots=3)
    fan = world.client("fan")
    fan.do(Join("den", watch=True))
    mei.drop()
    world.wait(600)
    assert len(fan.all(Table)) == 1


def test_an_abandoned_room_expires_after_a_day_of_running_time_across_restarts(world):
    (mei,) = world.game("mei", bots=1)
    mei.drop()
    world.wait(DAY / 2)
    world.restart()
    world.wait(DAY / 2 - 60)
    assert list(world.hub.directory)
    world.wait(120)
    assert not list(world.hub.directory)


def test_a_solo_game_never_expires(tmp_path):
    world = World(tmp_path, solo=True)
    (mei,) = world.game("mei", bots=1)
    mei.drop()
    world.wait(DAY + 3600)
    assert mei.connect().state.room.phase == "playing"
    world.close()


def test_a_hello_delayed_from_an_earlier_try_does_not_replace_the_good_connection(world):
    mei, ravi = world.game("mei", "ravi")
    mei.drop()
    earlier_try = Client(world, "mei").dial()
    mei.connect()
    assert earlier_try.send(Hello([1], "mei", mei.token)) == "replaced"
    world.wait(2)
    assert not mei.all(Refused)
    world.play_round([mei, ravi])


def test_with_every_person_away_the_game_waits(world):
    mei, ravi = world.game("mei", "ravi", bots=2, rules={"hand_size": 15})
    world.wait(3600)
    assert mei.state.room.unattended and not mei.all(Result)
    assert events_of(mei)[-3:].count(TimedOut(0)) + events_of(mei)[-3:].count(TimedOut(1)) == 1
    move = mei.state.table.move
    ravi.do(Back())
    assert not mei.state.room.unattended
    world.wait(61)
    assert mei.state.table.move > move


def test_nobody_waits_for_someone_who_has_stepped_away(world):
    mover, other = mover_and_other(world.game("mei", "ravi", preset="numbers"))
    mover.do(StepAway())
    mover.drop()
    world.wait(1)
    assert other.state.my_turn
    assert not seat_of(mover.connect(), other).away


@pytest.mark.parametrize("loop_clock_runs", [True, False], ids=["stopped process", "closed lid"])
def test_a_server_that_wakes_from_sleep_gives_the_turn_afresh(world, loop_clock_runs):
    mover, other = mover_and_other(world.game("mei", "ravi"))
    move = mover.state.table.move
    world.wait(59.5)
    world.sleep(600, loop_clock_runs)
    world.wait(59)
    assert other.state.table.move == move
    world.wait(3)
    assert other.state.table.move > move


def test_a_room_that_comes_to_life_again_has_a_whole_day(world):
    mei, ravi = players = world.game("mei", "ravi", rules={"goal": "rounds"})
    world.play_round(players)
    mei.drop()
    ravi.drop()
    world.wait(DAY - 300)
    kim = world.client("kim")
    kim.do(Join("den"))
    world.wait(61)
    kim.do(Start())
    kim.drop()
    world.wait(3600)
    assert kim.connect().state.room.phase == "playing"


def test_a_move_takes_the_seat_back_from_its_bot_for_all_to_see(world):
    mover, other = mover_and_other(world.game("mei", "ravi"))
    mover.do(StepAway())
    mover.do(Draw(mover.state.table.move))
    assert not seat_of(mover, other).away


def test_stepping_away_and_back_cannot_hold_up_the_table(world):
    mover, other = mover_and_other(world.game("mei", "ravi", preset="numbers"))
    for _ in range(15):
        world.wait(5)
        mover.do(StepAway())
        mover.do(Back())
    assert TimedOut(mover.state.room.you) in events_of(other)


def test_a_seat_taken_back_late_in_a_turn_still_has_ten_seconds(world):
    players = world.game("mei", "ravi", preset="numbers")
    for _ in range(2):
        mover, _other = mover_and_other(players)
        world.wait(59)
        mover.do(StepAway())
        mover.do(Back())
        assert mover.state.room.turn_ms == 10_000
        mover.do(Draw(mover.state.table.move))


def test_time_spent_unable_to_save_costs_nobody_the_hosts_role_or_a_seat(world):
    _mei, ravi = world.room("mei", "ravi")
    (kim,) = world.room("kim", id="attic")
    kim.drop()
    world.store.sql.execute("PRAGMA query_only = ON")
    world.client("lee").do(Create())
    world.wait(300)
    world.store.sql.execute("PRAGMA query_only = OFF")
    world.wait(5)
    assert ravi.send(TakeHost()) == "not_host"
    assert kim.connect().last(Welcome).room == "attic"


def test_dropping_and_returning_does_not_renew_a_turn(world):
    mover, _other = mover_and_other(world.game("mei", "ravi"))
    world.wait(40)
    mover.drop()
    assert mover.connect().state.table.turn_ms == 20_000


def test_a_timeout_is_not_held_against_someone_who_left_and_joined_again(world):
    players = world.game("mei", "ravi", preset="numbers")
    mover, other = mover_and_other(players)
    world.wait(61)
    mover.do(Leave())
    other.do(End())
    mover.do(Join("den"))
    other.do(Start())
    if other.state.my_turn:
        other.do(Draw(other.state.table.move))
    world.wait(61)
    assert not seat_of(mover, other).away
