"""Each limit, at its edge. The addresses are made up: nothing here opens a socket."""

import pytest

from tests.support.world import Client, on_turn, simple_move
from uno_protocol.codec import encode
from uno_protocol.messages import Chat, Refused, Welcome
from uno_protocol.requests import (
    AddBot,
    Back,
    Create,
    Hello,
    Join,
    Leave,
    ListRooms,
    Ping,
    Say,
    Start,
)
from uno_protocol.tournaments import CreateTournament
from uno_server.network.sessions import DEFAULT_RATE

SCHOOL, NEIGHBOUR = "192.0.2.1", "192.0.2.2"


def refusal(client):
    """Its code, and the limit that its sentence names."""
    refused = client.last(Refused)
    assert str(refused.values["limit"]) in refused.message
    return refused.code, refused.values["limit"]


def test_a_frame_may_be_8_kib(world):
    (mei,) = world.room("mei")
    spare = 4 + 8192 - len(encode(Say("hi" + " " * 1000)))
    mei.do(Say("hi" + " " * (1000 + spare)))
    mei.send(encode(Say("hi" + " " * (1001 + spare)))[:4])
    assert refusal(mei) == ("frame_too_large", 8192)


def test_hello_must_come_within_10_seconds_however_much_else_does(world):
    stranger = Client(world, "mei").dial()
    world.wait(9)
    stranger.do(Ping())
    stranger.send(encode(Hello([1], "mei"))[:-1])
    assert not stranger.transport.ended
    stranger.silent = True
    world.wait(3)
    assert refusal(stranger) == ("hello_timeout", 10)
    assert not world.sessions.live


def test_20_seconds_of_silence_end_a_connection_and_pings_keep_it(world):
    mei, ravi = world.game("mei", "ravi")
    mei.silent = True
    world.wait(19)
    assert ravi.state.room.seats[0].online
    world.wait(2)
    assert refusal(mei) == ("silent", 20)
    assert [seat.online for seat in ravi.state.room.seats] == [False, True]


def test_a_server_that_slept_does_not_blame_its_clients_for_the_silence(world):
    mei = world.client("mei")
    world.clock.now += 3600
    world.wait(5)
    assert not mei.transport.ended


def test_one_who_falls_too_far_behind_is_dropped_and_may_resume(world):
    mei, ravi = world.game("mei", "ravi")
    mei.connection.pause_writing()
    world.wait(0)
    assert not ravi.state.room.seats[0].online
    assert mei.connect().state.room.you == 0


def test_one_burst_of_requests_cannot_queue_more_than_256_kib(world):
    for number in range(20):
        world.room("芽" * 20, bots=7, id=f"{'芽' * 20}{number}")
    greedy = world.client("greedy")
    greedy.session.data_received(encode(ListRooms()) * 200)
    assert world.hub.outbox.held_for(greedy.session) < (256 + 8) * 1024
    assert greedy.transport.closed


def test_pongs_that_wait_for_a_commit_count_toward_those_256_kib(world):
    greedy = Client(world, "greedy").dial()
    greedy.session.data_received(encode(Hello([1], "greedy")) + encode(Ping()) * 20_000)
    assert greedy.transport.closed


def test_50_messages_a_second_in_bursts_of_200(world):
    world.sessions.max_rate = DEFAULT_RATE
    (mei,) = world.room("mei")
    for seconds, allowed in [(4.5, 200), (0.1, 5)]:
        world.wait(seconds + 0.001)
        mei.do(encode(Back()) * allowed)
        mei.send(Back())
        assert refusal(mei) == ("rate_limited", 50)
        mei.heard.clear()
    assert not mei.transport.ended


def test_a_flood_is_cut_off_and_others_play_on(world):
    world.sessions.max_rate = DEFAULT_RATE
    mover, flooder = on_turn(world.game("mei", "ravi")), world.client("flooder")
    flooder.send(encode(ListRooms()) * 10_000)
    assert refusal(flooder) == ("rate_limited", 50)
    assert flooder.transport.ended and len(flooder.heard) < 500
    mover.do(simple_move(mover.state))


def test_chat_is_a_line_a_second_in_bursts_of_5_even_across_connections(world):
    mei, ravi = world.room("mei", "ravi")
    mei.send(encode(Say("hi")) * 6)
    assert refusal(mei) == ("chat_too_fast", 1)
    mei.drop()
    assert mei.connect().send(Say("hi")) == "chat_too_fast"
    world.wait(1)
    mei.do(Say("hi"))
    assert len(ravi.all(Chat)) == 6


def test_20_000_connections(world):
    crowd = [Client(world, "mei").dial() for _ in range(20_000)]
    assert not crowd[-1].heard
    assert refusal(Client(world, "late").dial()) == ("server_full", 20_000)
    crowd[0].drop()
    assert world.client("later").all(Welcome)


def test_5_000_rooms_listed_a_page_at_a_time(world):
    hosts = [Client(world, "mei").dial() for _ in range(5000)]
    for host in hosts:
        host.session.data_received(encode(Hello([1], "mei")) + encode(Create()))
    late = world.client("late")
    late.send(Create())
    assert refusal(late) == ("too_many_rooms", 5000)
    late.do(ListRooms(page=2**64 - 1))
    assert (late.state.lobby.page, late.state.lobby.pages) == (249, 250)
    assert len(late.state.lobby.rooms) == 20
    hosts[0].do(Leave())
    late.do(Create())


def test_100_spectators(world):
    world.game("mei", "ravi")
    *admitted, late = crowd = [world.client("fan") for _ in range(101)]
    for fan in crowd:
        fan.session.data_received(encode(Join("den", watch=True)))
        fan.transport.write = fan.transport.write if fan is late else len  # too much to decode
    world.wait(0)
    assert refusal(late) == ("too_many_spectators", 100)
    admitted[0].drop()  # the offline make way
    late.do(Join("den", watch=True))


@pytest.mark.parametrize("same", [SCHOOL, f"::ffff:{SCHOOL}"])
def test_420_connections_from_one_address(world, same):
    crowd = [Client(world, "mei", SCHOOL).dial() for _ in range(420)]
    assert not crowd[-1].heard
    assert refusal(Client(world, "late", same).dial()) == ("too_many_connections", 420)
    assert world.client("neighbour", address=NEIGHBOUR).all(Welcome)
    crowd[0].drop()
    assert world.client("later", address=SCHOOL).all(Welcome)


def test_100_rooms_from_one_address_and_then_the_longest_abandoned_makes_way(world):
    hosts = [world.client("mei", address=SCHOOL) for _ in range(100)]
    for host in hosts:
        host.do(Create())
    world.restart()
    late = world.client("late", address=SCHOOL)
    late.send(Create())
    assert refusal(late) == ("too_many_own_rooms", 100)
    world.client("neighbour", address=NEIGHBOUR).do(Create())
    for host in hosts[1:]:
        host.connect()
    world.wait(1)
    hosts[1].drop()
    world.wait(61)
    late.do(Create())
    assert [host.connect().state.room is None for host in hosts[:2]] == [True, False]


def test_4_tournaments_from_one_address_and_then_an_abandoned_one_makes_way(world):
    *organisers, late = (world.client("mei", address=SCHOOL) for _ in range(5))
    for organiser in organisers:
        organiser.do(CreateTournament())
    organisers[2].drop()
    world.wait(59)
    late.send(CreateTournament())
    assert refusal(late) == ("too_many_tournaments", 4)
    world.wait(2)
    late.do(CreateTournament())
    assert organisers[2].connect().last(Welcome).room is None


def test_300_new_players_a_minute_from_one_address_and_known_ones_still_return(world):
    for _ in range(300):
        (known := world.client("mei", address=SCHOOL)).drop()
    assert refusal(world.client("late", address=SCHOOL)) == ("too_many_tries", 300)
    assert len(known.connect().all(Welcome)) == 2
    world.wait(1)
    assert world.client("later", address=SCHOOL).all(Welcome)


def test_1200_connects_a_minute_from_one_address(world):
    mei = Client(world, "mei", SCHOOL)
    for _ in range(1200):
        mei.dial().drop()
    assert not mei.heard
    assert refusal(mei.dial()) == ("too_many_tries", 1200)


def test_after_240_failures_a_minute_even_a_right_guess_is_refused(world):
    (host,) = world.room("mei", id=None, options={"private": True})
    guesser = world.client("guesser", address=SCHOOL)
    for number in range(120):
        assert guesser.send(Join(str(number))) == "no_such_room"
        assert guesser.send(Create(host.state.room.room)) == "room_taken"
    guesser.drop()
    guesser.connect().send(Join(host.state.room.room))
    assert refusal(guesser) == ("too_many_tries", 240)
    world.wait(1)
    guesser.do(Join(host.state.room.room))


def test_class_after_class_of_40_behind_one_router_meets_no_limit(world):
    for lesson in range(3):
        pupils = [world.client(f"pupil {number}", address=SCHOOL) for number in range(40)]
        for number, pupil in enumerate(pupils):
            room = f"{lesson} {number}"
            assert pupil.send(Join("a typo")) == pupil.send(Join(room)) == "no_such_room"
            for request in (Create(room), AddBot(), Start()):
                pupil.do(request)
        for pupil in pupils * 4:  # the Wi-Fi blinks, and the old connections linger
            pupil.heard.clear()
            assert pupil.connect().last(Welcome).room
        for pupil in pupils:
            pupil.drop()
        world.wait(60 * lesson)


def test_being_turned_away_from_a_room_that_exists_is_no_guess(world):
    world.game("mei", "ravi")
    late = world.client("late", address=SCHOOL)
    assert {late.send(Join("den")) for _ in range(250)} == {"game_running"}


@pytest.mark.parametrize("address", ["127.0.0.1", "::1", "::ffff:127.0.0.1"])
def test_loopback_has_no_limits_of_its_own(world, address):
    for _ in range(430):
        world.client("mei", address=address).do(Create())
