import pytest

from tests.support.server_process import ServerProcess
from tests.support.textual_client import textual_client
from uno_client.files.preferences import Preferences
from uno_client.net.connection import Connection
from uno_client.net.transports import TcpRoute
from uno_client.tui.messages import Updated
from uno_protocol.messages import Standing, Standings
from uno_protocol.requests import AddBot, Create, End, ListRooms, Lock, Start

SLOW_BOTS = {"bot_delay_ms": 10_000}


async def test_rooms_appear_live_with_players_and_rules_and_a_click_joins(server, friend, room):
    async with textual_client(address=server.address) as mei:
        await mei.reaches("LobbyScreen")
        await friend("Ravi", Create(room, "party", {"hand_size": 5}))
        await mei.sees(f"{room} Ravi", "Party + 1 change", "1/8", "Cards dealt: 5")
        await mei.click(f"{room}  Ravi")
        await mei.sees("Waiting for Ravi to start")
        mei.press("q")
        await mei.reaches("LobbyScreen")


async def test_enter_joins_the_one_room_that_is_open(tmp_path):
    with ServerProcess(tmp_path) as server:
        hosts = [Connection(TcpRoute(server.address), name) for name in ("Ann", "Bo", "Cy")]
        for host in hosts:
            await host.open()
            await host.ask(Create(host.name))
        for host in hosts[::2]:
            await host.ask(Lock(True))
        async with textual_client(address=server.address) as mei:
            await mei.sees("► Bo")
            mei.press("enter")
            await mei.sees("Waiting for Bo to start")
        for host in hosts:
            await host.close()


async def test_every_page_of_rooms_can_be_reached(server, friend):
    for number in range(51):
        await friend("Ravi", Create(f"page-{number}"))
    async with textual_client(address=server.address) as mei:
        await mei.sees("next page")
        mei.press("[")
        await mei.until(lambda: mei.state.lobby.page == mei.state.lobby.pages - 1 > 0)
        await mei.sees(mei.state.lobby.rooms[0].room)


async def test_a_latecomer_watches_now_and_plays_the_next_round(server, friend, room):
    ravi = await friend("Ravi", Create(room, options=SLOW_BOTS), AddBot(), Start())
    async with textual_client(address=server.address, room=room) as mei:
        await mei.sees("Watch now, play next round")
        mei.press("p")
        await mei.reaches("TableScreen")
        assert mei.state.room.queued
        await ravi.ask(End())
        await mei.sees("Waiting for Ravi to start")
        assert mei.state.room.you is not None


async def test_a_private_room_is_joined_by_its_id_and_a_slip_can_be_mended(server, friend):
    ravi = await friend("Ravi", Create(options={"private": True}))
    async with textual_client(address=server.address) as mei:
        await mei.reaches("LobbyScreen")
        mei.press("j")
        mei.type(ravi.state.room.room + "x")
        await mei.sees("There is no room")
        mei.press("backspace", "enter")
        await mei.sees("Waiting for Ravi to start", "private")


async def test_a_new_room_has_the_remembered_rules(server):
    last = Preferences(preset="party", rules={"hand_size": 3}, options={"turn_seconds": 15})
    async with textual_client(address=server.address, preferences=last) as mei:
        await mei.reaches("LobbyScreen")
        mei.press("v")
        await mei.reaches("WaitingRoom")
        room = mei.state.room
        assert (room.preset, room.rules.hand_size) == ("party", 3)
        assert (room.options.turn_seconds, room.options.private) == (15, True)


@pytest.mark.parametrize("rules", [{"hand_size": 99}, {"teams": True, "goal": "places"}])
async def test_remembered_rules_that_are_refused_do_not_block_creating(server, room, rules):
    async with textual_client(address=server.address, preferences=Preferences(rules=rules)) as mei:
        await mei.reaches("LobbyScreen")
        mei.press("c")
        mei.type(room)
        await mei.sees(f"Room {room}", "Rules: Standard")
        mei.press("ctrl+c")
        await mei.exits()


async def test_room_on_the_command_line_is_created_with_its_preset_and_says_so(server, room):
    async with textual_client(address=server.address, room=room, preset="numbers") as mei:
        await mei.sees(f"There was no room {room}, so it was created", "Rules: Numbers")


async def test_a_spectator_can_sit_down(server, friend, room):
    await friend("Ravi", Create(room))
    async with textual_client(address=server.address, room=room, watch=True) as mei:
        await mei.sees("1 watching")
        await mei.click("Sit down and play")
        await mei.sees("Waiting for Ravi to start")


async def test_standings_turn_their_pages_and_show_the_servers_ranks(server, monkeypatch):
    async with textual_client(address=server.address) as mei:
        await mei.until(lambda: mei.state.standings)

        def answer(request):
            rows = [Standing(f"Pupil{request.page}", 3, 1, 9, rank=20 * request.page + 1)]
            mei.state.standings = Standings(rows, [], [], page=request.page, pages=2)
            mei.app.screen.post_message(Updated(mei.state.standings))

        monkeypatch.setattr(mei.app.client, "send", answer)
        mei.press("s")
        await mei.sees("1/2", "1 Pupil0")
        mei.press("right")
        await mei.sees("2/2", "21 Pupil1")


async def test_a_player_below_the_last_page_comes_last_and_has_no_rank(server):
    async with textual_client(address=server.address) as mei:
        await mei.until(lambda: mei.state.standings)
        own, best = Standing("Mei", 1, 0, 0), Standing("Ravi", 3, 2, 9, rank=1)
        mei.state.standings = Standings([best], [], [], own_people=own)
        mei.app.screen.post_message(Updated(mei.state.standings))
        await mei.sees("1 Ravi")
        assert mei.text().index("Ravi  ") < mei.text().rindex("Mei") and "0 Mei" not in mei.text()


async def test_the_standings_are_fetched_again_when_a_game_ends(server, friend, room):
    ravi = await friend("Ravi", Create(room, options=SLOW_BOTS), AddBot(), Start())
    async with textual_client(address=server.address) as mei:
        await mei.sees(f"{room} Ravi", "Playing")
        await mei.app.client.ask(ListRooms(follow=True))  # by now, earlier requests are answered
        mei.state.standings = None
        await ravi.ask(End())
        await mei.until(lambda: mei.state.standings)
