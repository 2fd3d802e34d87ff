"""Losing the line is never a decision: whoever comes back finds things as they left them."""

import pytest

from tests.support.world import mover_and_other, on_turn, simple_move
from uno_protocol.messages import Chat, Hand, History, Left, PastMove, Shown, Table, Watcher
from uno_protocol.requests import (
    AddBot,
    Challenge,
    Configure,
    Create,
    Join,
    Leave,
    Lock,
    Play,
    Ready,
    Remove,
    Say,
    Start,
)

HOUR = 3600
PRIVATE, PUBLIC = ({"private": private} for private in (True, False))
MATCH = {"goal": "points", "target_points": 5000}


def names(client):
    return [seat.name for seat in client.state.room.seats]


def watcher(world, name="tv", **how):
    client = world.client(name)
    client.do(Join("den", **(how or {"watch": True})))
    return client


def test_a_room_waits_an_hour_for_its_host_who_went_to_send_the_link(world):
    (mei,) = world.room("mei", bots=1, id=None, options=PRIVATE)
    before = mei.state.room
    mei.drop()
    world.wait(HOUR - 1)
    assert mei.connect().state.room == before
    mei.drop()
    world.wait(HOUR + 1)
    assert mei.connect().state.room is None
    assert mei.last(Left) == Left("closed", "expired")


def test_a_seat_is_kept_for_an_hour_and_its_player_is_told_once_why_it_went(world):
    mei, ravi = world.room("mei", "ravi")
    ravi.drop()
    world.wait(HOUR - 1)
    assert names(mei) == ["mei", "ravi"]
    world.wait(2)
    assert names(mei) == ["mei"]
    assert ravi.connect().connect().all(Left) == [Left("left", "expired")]


def test_a_match_keeps_its_seats_for_longer(world):
    mei, ravi = players = world.game("mei", "ravi", rules=MATCH)
    world.play_round(players)
    ravi.drop()
    mei.drop()
    world.wait(2 * HOUR)
    assert ravi.connect().state.room.you == 1


@pytest.mark.parametrize("cut", [1, 70, 600])
@pytest.mark.parametrize("phase", ["waiting", "playing", "between", "over"])
@pytest.mark.parametrize("restart", [False, True])
def test_everyone_is_put_back_as_they_were_though_the_room_is_locked(world, cut, phase, restart):
    players = world.room("mei", "ravi", rules={"hand_size": 2} | ({} if phase == "over" else MATCH))
    if phase != "waiting":
        players[0].do(Start())
    if phase in ("between", "over"):
        world.play_round(players)
    everyone = [*players, watcher(world), watcher(world, "kim", queue=True)]
    players[0].do(Lock(True))
    players[1].send(Ready(True))

    def seen():
        rooms = [client.state.room for client in everyone]
        return [(r.you, r.queued, r.seats, r.watchers, r.phase, r.host) for r in rooms]

    before = seen()
    for client in everyone:
        client.drop()
    if restart:
        world.restart()
    world.wait(cut)
    for client in reversed(everyone):
        client.connect()
    assert seen() == before


def test_a_newcomer_to_a_full_room_gets_a_seat_that_has_been_offline_for_a_minute(world):
    mei, ravi, lee = world.room("mei", "ravi", "lee", options={"max_players": 3})
    kim = world.client("kim")
    mei.drop()
    ravi.drop()
    world.wait(59)
    assert kim.send(Join("den")) == "room_full"
    world.wait(2)
    kim.do(Join("den"))
    assert names(lee) == ["mei", "kim", "lee"]  # the host's goes last
    assert ravi.connect().last(Left) == Left("left", "newcomer")


def test_no_newcomer_gets_the_seat_of_a_rooms_only_person_or_a_seat_in_a_match(world):
    (mei,) = world.room("mei", bots=1, options={"max_players": 2})
    players = world.game("ravi", "lee", id="attic", rules=MATCH, options={"max_players": 2})
    world.play_round(players)
    mei.drop()
    players[1].drop()
    world.wait(600)
    kim = world.client("kim")
    assert kim.send(Join("den")) == kim.send(Join("attic")) == "room_full"


def test_a_reload_by_the_only_one_who_is_not_ready_deals_nothing(world):
    mei, ravi = world.room("mei", "ravi", bots=1)
    mei.do(Ready(True))
    ravi.drop()
    assert mei.state.room.deal_ms == 60_000
    world.wait(59)
    ravi.connect()
    world.wait(600)
    assert (mei.state.room.phase, mei.state.room.deal_ms) == ("waiting", None)


def test_the_deal_waits_for_someone_who_was_ready_and_comes_as_they_return(world):
    mei, ravi = world.room("mei", "ravi", bots=1)
    ravi.do(Ready(True))
    ravi.drop()
    world.wait(300)
    mei.do(Ready(True))
    world.wait(59)
    assert mei.state.room.phase == "waiting"
    assert ravi.connect().state.hand.seat == 1


def test_after_a_minute_a_new_game_is_dealt_without_them_and_they_play_the_next_round(world):
    mei, ravi = world.room("mei", "ravi", bots=1, rules=MATCH)
    ravi.do(Ready(True))
    mei.drop()
    world.wait(60.1)
    assert (ravi.state.room.phase, names(ravi)) == ("playing", ["ravi", "Ada"])
    assert ravi.state.room.watchers == [Watcher("mei", queued=True, online=False)]
    assert ravi.state.is_host
    world.play_round([ravi])
    ravi.do(Ready(True))  # and nobody waits for them again
    assert mei.connect().state.room.queued and not mei.all(Hand)
    world.play_round([ravi])
    assert names(mei) == ["ravi", "Ada", "mei"]


def test_between_rounds_a_bot_covers_after_the_minute(world):
    mei, ravi = players = world.game("mei", "ravi", rules=MATCH)
    world.play_round(players)
    ravi.drop()
    mei.do(Ready(True))
    world.wait(59)
    assert mei.state.room.phase == "between"
    world.wait(2)
    assert (mei.state.room.phase, names(mei)) == ("playing", ["mei", "ravi"])


@pytest.mark.parametrize(("seconds", "dealt"), [(59, 3), (61, 2)])
def test_the_host_deals_at_once_without_those_who_have_been_gone_a_minute(world, seconds, dealt):
    mei, ravi = world.room("mei", "ravi", bots=1)
    ravi.drop()
    world.wait(seconds)
    mei.do(Start())
    assert len(mei.state.table.counts) == dealt


def test_all_are_told_why_ready_deals_nothing(world):
    players = world.room("mei", "ravi", "kim", rules={"teams": True})
    for player in players:
        player.do(Ready(True))
    assert players[2].state.room.no_deal.code == "teams_uneven"
    players[0].do(AddBot())
    assert players[2].state.room.no_deal is None


def test_nobody_is_dealt_a_game_alone(world):
    mei, ravi = world.room("mei", "ravi")
    mei.do(Ready(True))
    ravi.drop()
    world.wait(600)
    room = mei.state.room
    assert (room.phase, room.deal_ms, room.no_deal.code) == ("waiting", None, "too_few_players")


def test_a_lock_spares_the_queue_and_someone_whose_seat_lapsed(world):
    mei, ravi = players = world.game("mei", "ravi")
    kim = watcher(world, "kim", queue=True)
    mei.do(Lock(True))
    world.play_round(players)
    assert kim.state.room.you == 2
    ravi.drop()
    world.wait(HOUR + 1)
    world.restart()
    ravi.connect().do(Join("den"))
    ravi.do(Leave())
    assert ravi.send(Join("den")) == "room_locked"


def test_the_rooms_own_people_follow_a_changed_id_and_nobody_else_does(world):
    mei, ravi, lee = world.room("mei", "ravi", "lee")
    tv = watcher(world)
    for client in (ravi, lee, tv):
        client.drop()
    mei.do(Configure(options=PRIVATE))
    secret = mei.state.room.room
    ravi.connect().do(Join("den"))
    tv.connect().do(Join("DEN", watch=True))
    world.wait(HOUR + 1)
    lee.connect().do(Join("den"))
    assert {client.state.room.room for client in (ravi, lee, tv)} == {secret}
    assert world.client("stranger").send(Join("den")) == "no_such_room"


def test_a_secret_id_is_not_given_to_someone_whom_the_host_cannot_see(world):
    mei, stranger = world.room("mei", "stranger")
    stranger.drop()
    world.wait(HOUR + 1)
    mei.do(Configure(options=PRIVATE))
    assert stranger.connect().send(Join("den")) == "no_such_room"


def test_the_seated_see_watchers_by_name_and_the_host_removes_them(world):
    mei, ravi = world.game("mei", "ravi")
    stranger, kim = watcher(world, "stranger"), watcher(world, "kim", queue=True)
    kim.drop()
    assert ravi.state.room.watchers == [Watcher("stranger"), Watcher("kim", True, False)]
    assert (stranger.state.room.watchers, stranger.state.room.your_name) == ([], "stranger")
    mei.do(Remove("stranger"))
    mei.do(Remove("kim"))
    mei.do(Say("alone at last"))
    assert stranger.last(Left) == kim.connect().last(Left) == Left("removed")
    assert not stranger.all(Chat) and not mei.state.room.watchers


def test_what_was_said_in_private_is_not_shown_to_passers_by(world):
    (mei,) = world.room("mei", id=None, options=PRIVATE)
    mei.do(Say("secret"))
    mei.do(Configure(options=PUBLIC))
    mei.do(Say("welcome"))
    kim = world.client("kim")
    kim.do(Join(mei.state.room.room, watch=True))
    assert [chat.text for chat in kim.last(History).entries] == ["welcome"]


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (Join("attic", leave=True), "room_locked"),
        (Join("cellar", leave=True), "no_such_room"),
        (Join("attic"), "already_in_room"),
        (Create("attic", leave=True), "room_taken"),
        (Create(preset="wild west", leave=True), "unknown_preset"),
    ],
)
def test_a_move_that_is_refused_costs_no_seat(world, move, code):
    (mei,) = world.game("mei", bots=1)
    (kim,) = world.room("kim", id="attic")
    kim.do(Lock(True))
    assert mei.send(move) == code
    assert not mei.all(Left) and mei.connect().state.hand


@pytest.mark.parametrize("move", [Join("attic", leave=True), Create("cellar", leave=True)])
def test_a_move_gives_up_the_old_seat(world, move):
    mei, ravi = world.room("mei", "ravi")
    world.room("kim", id="attic")
    mei.do(move)
    assert names(ravi) == ["ravi"]
    assert mei.state.room.room == mei.connect().state.room.room == move.room


def test_a_watcher_moves_on_freely_and_may_ask_again_for_what_they_have(world):
    (mei,) = world.room("mei")
    tv = watcher(world)
    tv.do(Join("den", watch=True))
    tv.do(Create("attic"))
    assert (mei.state.room.watchers, tv.state.room.you) == ([], 0)


def test_a_challenged_hand_is_shown_again_until_the_challenger_moves_on(world):
    players = world.game("mei", "ravi", preset="classic", rules={"opening": "number"})
    mover, other = mover_and_other(players)
    round = world.hub.directory.find("den").state.match.round
    round.hands[round.turn].append("W+4")
    mover.do(Play(mover.state.table.move, "W+4", "R"))
    other.do(Challenge(other.state.table.move))
    first, again = other.connect().all(Shown)
    assert first == again and not mover.connect().all(Shown)
    world.play_until(players, lambda: on_turn(players) is other)
    other.do(simple_move(other.state))
    assert len(other.connect().all(Shown)) == 2


def test_a_move_that_a_bot_made_for_someone_says_so(world):
    mover, other = mover_and_other(world.game("mei", "ravi", preset="numbers"))
    mover.drop()
    world.wait(22)
    other.do(simple_move(other.state))
    assert [table.by_bot for table in other.all(Table)] == [False, True, False]
    past = mover.connect().last(History).entries
    assert [move.by_bot for move in past if isinstance(move, PastMove)] == [False, True, False]
