import pytest
from msgspec.structs import replace

from uno_protocol.labels import looks_private
from uno_protocol.messages import Chat, Hand, Left, Lobby, Refused
from uno_protocol.requests import (
    AddBot,
    Create,
    Draw,
    Join,
    Leave,
    ListRooms,
    Say,
    Start,
)
from uno_server.rooms.rates import ROOMS_PER_ADDRESS


def names(client):
    return [seat.name for seat in client.state.room.seats]


def test_a_room_without_an_id_gets_a_short_one(world):
    (mei,) = world.room("mei", id=None)
    assert len(mei.state.room.room) == 4
    assert (mei.state.room.host, mei.state.room.you) == (0, 0)


@pytest.mark.parametrize("typed", ["Den123", " DEN123 ", "ｄｅｎ１２３", "den\u202e123"])
def test_a_room_id_matches_in_any_case_width_and_spacing(world, typed):
    (mei,) = world.room("mei", id="Den123")
    ravi = world.client("ravi")
    assert ravi.send(Create(typed)) == "room_taken"
    ravi.do(Join(typed))
    assert names(mei) == ["mei", "ravi"]


def test_each_mistake_gets_its_own_reason(world):
    (mei,) = world.room("mei", options={"max_players": 2})
    ravi, kim = world.client("ravi"), world.client("kim")
    assert mei.send(Start()) == "too_few_players"
    assert mei.send(Draw(0)) == "no_game"
    assert ravi.send(Draw(0)) == "not_in_room"
    assert ravi.send(Join("attic")) == "no_such_room"
    assert ravi.send(Create("x" * 25)) == "bad_room_id"
    assert ravi.send(Create(preset="wild west")) == "unknown_preset"
    ravi.do(Join("den"))
    assert ravi.send(Join("den")) == "already_in_room"
    assert ravi.send(Create()) == "already_in_room"
    assert ravi.send(Start()) == "not_host"
    assert kim.send(Join("den")) == "room_full"
    assert mei.send(AddBot()) == "room_full"
    mei.do(Start())
    assert kim.send(Join("den")) == "game_running"
    waiting = ravi if mei.state.my_turn else mei
    assert waiting.send(Draw(waiting.state.table.move)) == "not_your_turn"


def test_a_repeated_name_is_numbered_and_still_fits(world):
    long = "麻" * 20
    clients = world.room("mei", "MEI", "ｍｅｉ", long, long)
    assert names(clients[0]) == ["mei", "MEI 2", "ｍｅｉ 3", long, "麻" * 18 + " 2"]


def test_when_the_host_leaves_an_online_player_becomes_host(world):
    mei, ravi, kim = world.room("mei", "ravi", "kim")
    ravi.drop()
    mei.do(Leave())
    assert mei.last(Left).reason == "left"
    assert names(kim) == ["ravi", "kim"]
    assert kim.state.room.host == kim.state.room.you == 1


def test_the_room_closes_when_its_last_person_leaves(world):
    (mei,) = world.game("mei", bots=2)
    fan = world.client("fan")
    fan.do(Join("den", watch=True))
    mei.do(Leave())
    assert fan.last(Left).reason == "closed"
    world.restart()
    assert world.client("kim").send(Join("den")) == "no_such_room"


def test_a_spectator_sees_the_table_and_no_hand(world):
    players = world.game("mei", "ravi")
    fan = world.client("fan")
    fan.do(Join("den", watch=True))
    assert fan.state.table == replace(players[0].state.table, events=[])
    assert fan.send(Draw(fan.state.table.move)) == "not_seated"
    world.play_round(players)
    assert fan.state.result == players[0].state.result
    assert not fan.all(Hand)


def test_a_latecomer_watches_now_and_plays_the_next_round(world):
    players = world.game("mei", "ravi")
    kim = world.client("kim")
    kim.do(Join("den", queue=True))
    assert (kim.state.room.you, kim.state.room.queued) == (None, True)
    world.play_round(players)
    players[0].do(Start())
    assert kim.state.hand.seat == 2


def test_a_queued_latecomer_with_no_seat_is_told_and_keeps_watching(world):
    players = world.game("mei", "ravi", options={"max_players": 2})
    kim = world.client("kim")
    kim.do(Join("den", queue=True))
    world.play_round(players)
    assert kim.last(Refused).code == "room_full"
    assert (kim.state.room.you, kim.state.room.queued) == (None, False)


def test_chat_reaches_the_room_without_controls_and_is_rationed(world):
    mei, ravi = world.room("mei", "ravi")
    mei.do(Say("\x1b[2J你好\u202e\r\nall"))
    assert ravi.last(Chat) == Chat("mei", "[2J你好 all", 0)
    assert mei.send(Say("x" * 301)) == "bad_chat"
    assert [mei.send(Say("hi")) for _ in range(5)] == [None] * 4 + ["chat_too_fast"]


def test_the_lobby_comes_a_page_at_a_time_with_open_rooms_first(world):
    world.room("mei", id="open")
    for number in range(25):
        world.game("ravi", bots=1, id=f"busy {number}")
    kim = world.client("kim")
    kim.do(ListRooms())
    first = kim.state.lobby
    assert (len(first.rooms), first.pages, first.rooms[0].room) == (20, 2, "open")
    kim.do(ListRooms(page=9))
    assert (len(kim.state.lobby.rooms), kim.state.lobby.page) == (6, 1)


def test_lobby_updates_are_merged_and_reach_a_whole_crowd(world):
    crowd = [world.client("kim") for _ in range(120)]
    for kim in crowd:
        kim.do(ListRooms(follow=True))
    world.room("mei", "ravi", bots=3, preset="party", rules={"hand_size": 5})
    world.wait(2)
    assert {len(kim.all(Lobby)) for kim in crowd} == {2}
    (listing,) = crowd[0].state.lobby.rooms
    assert (len(listing.names), listing.preset, listing.changes) == (5, "party", {"hand_size": 5})


def test_a_private_room_is_unlisted_and_its_id_is_the_invitation(world):
    (mei,) = world.room("mei", id=None, options={"private": True})
    ravi = world.client("ravi")
    assert ravi.send(Create("secret", options={"private": True})) == "private_id"
    ravi.do(ListRooms())
    assert ravi.state.lobby.rooms == []
    assert len(mei.state.room.room) == 10 and looks_private(mei.state.room.room, margin=1)
    ravi.do(Join(mei.state.room.room.upper()))


def test_an_address_may_open_rooms_without_end_if_it_closes_them(world):
    mei = world.client("mei", address="192.0.2.7")
    for _ in range(ROOMS_PER_ADDRESS + 1):
        mei.do(Create())
        mei.do(Leave())
    assert mei.state.room is None
