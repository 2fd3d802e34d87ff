"""Latecomers, leavers, sleeping phones, and what the organiser can do about them."""

import pytest

from tests.tournament.cups import Cup
from uno_client.text.tournaments import points_story
from uno_protocol.messages import Chat, Left, Table
from uno_protocol.requests import (
    Create,
    End,
    GiveSeat,
    Join,
    Leave,
    ListRooms,
    Lock,
    MakeHost,
    Pause,
    Remove,
    Rename,
    Say,
    Start,
    StepAway,
    TakeHost,
)
from uno_protocol.tournaments import CreateTournament


def names(cup):
    cup.world.wait(0.5)
    return sorted(row.name for row in cup.seen.ranking)


def test_the_organiser_plays_only_after_joining_and_it_takes_two(world):
    cup = Cup(world, 1)
    assert (cup.seen.you, cup.organiser.send(Start())) == (None, "too_few_players")
    cup.organiser.do(Join("cup"))
    cup.start()
    assert cup.organiser.state.hand and cup.seen.glances and cup.seen.organising


def test_a_latecomer_plays_from_the_next_heat(world):
    cup = Cup(world, 2, start=True)
    late = cup.add("p0")
    assert (late.state.tournament.your_name, late.state.room) == ("p0 2", None)
    assert late.send(Say("hello?")) == "no_game"
    cup.finish_heat()
    cup.play_heat()
    assert [points is None for points in cup.row("p0 2").heats] == [True, False]


def test_chat_stays_at_its_table(world):
    cup = Cup(world, 8, start=True)
    cup.at_table(1)[0].do(Say("hi"))
    assert [player for player in cup.players if player.all(Chat)] == cup.at_table(1)


def test_a_sleeping_phone_is_dealt_in_and_wakes_at_its_table(world):
    cup = Cup(world, 4)
    cup.players[0].drop()
    world.wait(600)
    cup.start()
    assert not cup.row("p0").online
    assert len(cup.players[0].connect().state.hand.cards) == 2


def test_whoever_a_bot_played_for_is_last_however_well_it_did(world):
    cup = Cup(world, 3, start=True, options={"bot_delay_ms": 0})
    cup.players[0].do(StepAway())
    cup.finish_heat()
    row = cup.players[1].state.tournament.results[0].rows[-1]
    assert (row.name, row.absent, row.points, cup.row("p0").rounds) == ("p0", True, 0, 0)


def test_someone_gone_for_a_whole_heat_is_seated_again_only_once_back(world):
    cup = Cup(world, 3, heat_seconds=60)
    cup.players[0].drop()
    cup.play_heat()
    cup.start()
    assert sorted(cup.seen.tables[0]) == ["p1", "p2"]
    cup.players[0].connect()
    cup.finish_heat()
    cup.start()
    assert len(cup.seen.tables[0]) == 3


def test_a_leaver_keeps_their_points_and_gets_their_hand_back_in_the_same_heat(world):
    cup = Cup(world, 3)
    cup.play_heat()
    cup.start()
    leaver, points = cup.players[0], cup.row("p0").points
    cards = leaver.state.hand.cards
    leaver.do(Leave())
    assert (leaver.state.tournament, cup.row("p0").left, cup.row("p0").points) == (
        None,
        True,
        points,
    )
    cup.organiser.do(Lock(True))
    assert world.client("stranger").send(Join("cup")) == "room_locked"
    leaver.do(Join("cup"))
    assert (leaver.state.hand.cards, cup.row("p0").left) == (cards, False)


def test_someone_who_leaves_before_playing_leaves_no_row(world):
    cup = Cup(world, 2)
    cup.players[0].do(Leave())
    cup.players[1].do(Join("cup", watch=True))
    assert names(cup) == []


def test_a_table_where_nobody_is_left_gives_no_points_and_holds_nobody_up(world):
    cup = Cup(world, 4, table_size=2, start=True)
    for player in (gone := cup.at_table(2)):
        player.do(Leave())
    cup.finish_heat()
    assert [cup.row(player.name).points for player in gone] == [0, 0]
    cup.start()
    for player in cup.at_table(1):
        player.do(Leave())
    assert cup.seen.phase == "between"


def test_a_table_where_all_are_offline_waits_for_the_bell(world):
    cup = Cup(world, 2, start=True)
    for player in cup.players:
        player.drop()
    world.wait(26)
    assert (cup.seen.phase, [row.points for row in cup.seen.ranking]) == ("between", [0, 0])


def test_the_removed_lose_their_row_and_stay_out(world):
    cup = Cup(world, 3, start=True)
    assert cup.players[1].send(Remove("p0")) == "not_host"
    cup.players[0].drop()
    cup.organiser.do(Remove("P0"))
    assert cup.players[0].connect().last(Left).reason == "removed"
    assert cup.players[0].send(Join("cup")) == "removed"
    cup.finish_heat()
    assert names(cup) == ["p1", "p2"]


def test_taking_the_name_of_someone_removed_does_not_bring_their_heat(world):
    cup = Cup(world, 2)
    cup.play_heat()
    world.wait(0.5)
    best, worst = (row.name for row in cup.seen.ranking)
    renamed = cup.players[int(worst[1])]
    story = points_story(renamed.state.tournament)
    cup.organiser.do(Remove(best))
    cup.organiser.do(Rename(best, worst))
    world.wait(0.5)
    seen = renamed.state.tournament
    assert points_story(seen) == story
    assert [row.name for row in seen.results[0].rows] == [f"{best} (1)", best]


def test_a_new_name_shows_at_the_table_and_in_the_ranking(world):
    cup = Cup(world, 2, start=True)
    assert cup.players[0].send(Rename("P1")) == "name_taken"
    assert cup.players[0].send(Rename("rude", "p1")) == "not_host"
    cup.players[0].do(Rename("Mei"))
    cup.organiser.do(Rename("Ravi", "p1"))
    seats = sorted(seat.name for seat in cup.players[1].state.room.seats)
    assert names(cup) == seats == sorted(cup.seen.tables[0]) == ["Mei", "Ravi"]


@pytest.mark.parametrize("taker_is", ["a latecomer", "at the same table", "at another table"])
def test_a_seat_is_given_back_with_its_hand_and_points(world, taker_is):
    cup = Cup(world, 6, table_size=3)
    cup.play_heat()
    cup.start()
    sleeper, neighbour, _ = cup.at_table(1)
    taker = {"at the same table": neighbour, "at another table": cup.at_table(2)[0]}.get(taker_is)
    taker = taker or cup.add("new")
    cards, points = sleeper.state.hand.cards, cup.row(sleeper.name).points
    assert cup.organiser.send(GiveSeat(sleeper.name, taker.name)) == "not_offline"
    sleeper.drop()
    cup.organiser.do(GiveSeat(sleeper.name, taker.name))
    seen = taker.state.tournament
    assert (seen.own.name, seen.own.points, taker.state.hand.cards) == (sleeper.name, points, cards)
    assert taker.name not in names(cup)
    assert sleeper.connect().last(Left).cause == "given"
    cup.restart()
    cup.finish_heat()
    rows = taker.state.tournament.results[1].rows
    assert not next(row for row in rows if row.name == sleeper.name).absent


def test_without_its_organiser_a_heat_ends_and_a_player_can_stand_in_until_they_return(world):
    cup = Cup(world, 2, start=True, heat_seconds=100)
    player = cup.players[0]
    cup.organiser.drop()
    cup.play(99)
    assert player.send(TakeHost()) == "not_host"
    cup.play(27)
    assert (player.state.tournament.phase, player.send(Start())) == ("between", "not_host")
    world.wait(60)
    assert player.state.tournament.organiser_idle
    assert player.send(Remove("teacher")) == "was_host"
    player.do(Start())
    assert player.state.tournament.organising
    assert cup.organiser.connect().state.tournament.organising
    assert player.send(Pause(True)) == "not_host"


def test_giving_a_seat_leaves_the_neighbours_clock_alone(world):
    cup = Cup(world, 2, start=True)
    mover, sleeper = sorted(cup.players, key=lambda each: not each.state.my_turn)
    sleeper.drop()
    world.wait(5)
    cup.organiser.do(GiveSeat(sleeper.name, (taker := cup.add("new")).name))
    assert taker.state.table.turn_ms == pytest.approx(mover.all(Table)[0].turn_ms - 5000, abs=100)


def test_nobody_can_give_away_an_absent_organisers_seat(world):
    cup = Cup(world, 2)
    giver, taker = cup.players
    cup.organiser.do(Join(cup.id))
    cup.organiser.drop()
    world.wait(61)
    assert giver.send(GiveSeat("teacher", "p1")) == "was_host"
    taker.do(TakeHost())
    assert taker.send(GiveSeat("teacher", "p0")) == "was_host"
    seen = cup.organiser.connect().state.tournament
    assert (seen.organising, seen.own.name) == (True, "teacher")


def test_an_organiser_who_only_talks_keeps_the_role(world):
    cup = Cup(world, 2)
    world.wait(900)
    assert cup.players[0].send(TakeHost()) == "not_host"


def test_the_role_is_handed_over_or_passed_on_and_the_last_to_leave_closes_it(world):
    cup = Cup(world, 2, start=True)
    first, second = cup.players
    projector = cup.watch()
    cup.organiser.do(MakeHost("p1"))
    assert cup.organiser.connect().state.tournament.organiser == "p1"
    second.do(Leave())
    assert first.state.tournament.organising
    first.do(Leave())
    assert projector.last(Left).reason == "closed"
    assert (world.store.load(), world.store.load_tournaments()) == ([], [])
    assert world.store.sql.execute("SELECT * FROM rounds").fetchall() == []


def test_ending_it_before_the_first_heat_closes_it(world):
    cup = Cup(world, 1)
    cup.organiser.do(End())
    assert cup.players[0].last(Left).reason == "closed"
    assert cup.players[0].send(Join("cup")) == "no_such_room"


def test_after_the_podium_players_move_on_and_keep_their_places(world):
    cup = Cup(world, 2, heats=1)
    assert cup.players[0].send(Create()) == "already_in_room"
    cup.play_heat()
    cup.players[0].do(Create())
    cup.add("late")
    assert (names(cup), cup.row("p0").left) == (["p0", "p1"], False)


@pytest.mark.parametrize(("heats_played", "hours"), [(0, 1), (1, 24)])
def test_an_abandoned_tournament_closes(world, heats_played, hours):
    cup = Cup(world, 2)
    if heats_played:
        cup.play_heat()
    for client in (cup.organiser, *cup.players):
        client.drop()
    world.wait(hours * 3600 - 60)
    assert world.hub.directory.find("cup")
    world.wait(61)
    assert world.hub.directory.find("cup") is None


def test_a_private_one_is_not_listed_and_a_client_without_tournaments_is_told_to_update(world):
    cup = Cup(world, 0, room=None, options={"private": True})
    old = world.client("old", features=())
    old.do(ListRooms())
    assert (old.state.lobby.rooms, old.send(Join(cup.id))) == ([], "needs_update")


def test_an_address_opens_only_so_many(world):
    codes = [world.client("t", address="192.0.2.1").send(CreateTournament()) for _ in range(5)]
    assert codes == [None] * 4 + ["too_many_tournaments"]
