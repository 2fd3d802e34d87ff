"""What `Client` decides for every front end."""

import pytest

from tests.support.online import connected, host_on_loopback, relay, running_client, until
from tests.support.server_process import ServerProcess
from uno_client.errors import InGame
from uno_client.files.folders import data_folder
from uno_client.files.preferences import Preferences, load_preferences, save_preferences
from uno_client.play.invitation import ways_in
from uno_client.play.outcomes import Entered, NoSeat, NotEntered, SeatGone, StillSeated
from uno_client.text.parse.invitation import Invitation
from uno_protocol.requests import Configure, Create, Join, Lock, Remove, Start


@pytest.fixture
async def ravi(server):
    """The host of a room."""
    async with connected(server, "ravi") as ravi:
        await ravi.ask(Create())
        ravi.invitation = Invitation(server.address, ravi.state.room.room)
        yield ravi


async def sit_down_and_deal(mei, ravi):
    await mei.connect(ravi.invitation)
    await ravi.ask(Start())
    await until(lambda: mei.state.hand)


async def test_a_new_room_has_the_last_rules_chosen_unless_the_server_will_not_take_them(server):
    async with running_client() as mei:
        await mei.connect(Invitation(server.address))
        await mei.create(Create(preset="party"))
        await mei.configure(Configure(rules={"hand_size": 5}, options={"private": True}))
    async with running_client(address=server.address, room="again") as mei:
        assert await mei.start() == Entered("again", created=True)
        room = mei.state.room
        assert (room.preset, room.rules.hand_size, room.options.private) == ("party", 5, False)
        assert mei.launch.recent_servers() == [server.address]
        await mei.leave()
        await mei.create(Create(preset="classic"))
        assert mei.state.room.rules.hand_size == 7
    save_preferences(Preferences(rules={"teams": True, "goal": "places"}))
    async with running_client(address=server.address, room="plain") as mei:
        assert await mei.start() == Entered("plain", created=True)


async def test_keeping_a_seat_hands_it_to_a_bot_at_once_and_it_can_be_gone_back_to(ravi):
    async with running_client() as mei:
        await sit_down_and_deal(mei, ravi)
        assert mei.before_quitting().keep == "Go, and keep my seat"
        assert await mei.quit() == ["Your seat is kept."]
        await until(lambda: ravi.state.room.seats[1].away, seconds=5)
        assert await mei.connect(ravi.invitation._replace(room="other")) == StillSeated("other")
        await mei.hang_up()
        await ravi.ask(Remove("mei"))
        assert await mei.go_back() == SeatGone(ravi.invitation.room)
        assert mei.kept_seat() is None


async def test_no_way_elsewhere_walks_out_on_a_running_game(ravi):
    async with running_client() as mei:
        await sit_down_and_deal(mei, ravi)
        for go in (mei.go_back, mei.continue_solo, mei.solo, lambda: mei.connect(ravi.invitation)):
            with pytest.raises(InGame):
                await go()
            assert mei.state.online and mei.state.in_game


async def test_a_seat_that_could_not_be_saved_is_not_promised(ravi):
    data_folder().mkdir(parents=True)
    (data_folder() / "tokens").touch()
    async with running_client() as mei:
        assert "you lose your seat" in mei.words_for(await mei.connect(ravi.invitation))[0]
        await ravi.ask(Start())
        await until(lambda: mei.state.hand)
        assert mei.before_leaving().keep is None
        assert await mei.close() == []


async def test_quitting_frees_a_seat_in_the_waiting_room_without_a_question(ravi):
    async with running_client() as mei:
        await mei.connect(ravi.invitation)
        await ravi.ask(Lock(True))
        assert mei.before_quitting() is None
        await mei.quit()
        await until(lambda: len(ravi.state.room.seats) == 1, seconds=5)
        refused = await mei.connect(ravi.invitation)
        assert isinstance(refused, NotEntered) and mei.state.online
        assert mei.words_for(refused)[0].startswith("The host has locked that room.")


async def test_a_seat_is_given_up_only_for_a_room_that_says_yes(server, ravi):
    async with running_client(address=server.address, room="first") as mei:
        await mei.start()
        await ravi.ask(Lock(True))
        for room in (ravi.invitation.room, "k7m2xq9hp"):  # a private id, with a letter missing
            assert isinstance(await mei.connect(Invitation(server.address, room)), NotEntered)
            assert mei.state.room.room == "first"
        await ravi.ask(Lock(False))
        assert await mei.connect(ravi.invitation) == Entered(ravi.invitation.room)
        assert "You left the room." not in [line.text for line in mei.news.log()]


@pytest.mark.parametrize(("name_given", "next_run"), [(False, "Mei Lin"), (True, "mei")])
async def test_a_corrected_name_keeps_its_seat_for_the_next_run(ravi, name_given, next_run):
    async with running_client(name_given=name_given) as mei:
        await sit_down_and_deal(mei, ravi)
        await mei.rename(" Mei  Lin")
    assert load_preferences().name == (None if name_given else "Mei Lin")
    async with running_client(next_run) as mei:
        await mei.go_back()
        assert mei.state.my_name == "Mei Lin" and mei.state.hand


async def test_a_latecomer_is_offered_the_next_round_and_watch_holds_for_one_room(server, ravi):
    async with running_client() as mei, running_client("bo", watch=True) as bo:
        await sit_down_and_deal(mei, ravi)
        await bo.connect(Invitation(server.address))
        await bo.join(Join(ravi.invitation.room))
        assert bo.state.room.you is None
        await bo.leave()
        late = await bo.join(Join(ravi.invitation.room))
        assert isinstance(late, NoSeat)
        await bo.join(late.offers[0][1])
        assert bo.state.room.queued


async def test_leaving_with_the_line_down_hangs_up(server, ravi):
    async with relay(server) as wifi, running_client() as mei:
        await mei.connect(ravi.invitation._replace(address=wifi.address))
        wifi.point_at(None)
        await until(lambda: not mei.state.online)
        await mei.leave()
        assert mei.connection is None


async def test_a_host_gets_a_room_and_their_doors_back_and_the_same_seat_from_uno_server(
    monkeypatch, tmp_path
):
    pytest.importorskip("asyncssh")
    host_on_loopback(monkeypatch)
    async with running_client() as mei:
        room = (await mei.host()).room
        await mei.set_door("ssh", True)
        assert mei.before_quitting().keep == "Stop hosting and quit"
        await mei.quit()
    async with running_client() as mei:
        assert await mei.host() == Entered(room)
        assert ways_in(mei.connection, room).ssh
        await mei.set_door("ssh", False)
        await until(lambda: not ways_in(mei.connection, room).ssh)
    assert load_preferences().doors == []
    with ServerProcess(tmp_path, "--data-dir", data_folder().parent / "server") as server:
        async with running_client() as mei:
            assert await mei.connect(Invitation(server.address)) == Entered(room)
            assert [seat.name for seat in mei.state.room.seats] == ["mei"]
