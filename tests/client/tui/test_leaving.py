import functools
import socket

from tests.client.tui.rooms import in_a_game
from tests.support.online import host_on_loopback
from tests.support.textual_client import textual_client, until
from uno_client.files.folders import config_folder, data_folder
from uno_client.files.tokens import TokenKeeper
from uno_client.net.connection import Connection
from uno_client.net.transports import TcpRoute
from uno_client.play import local_server
from uno_protocol.requests import Create, ListRooms, Remove, Start


async def test_ctrl_c_asks_first_and_a_returning_player_lands_at_the_table(server, friend, room):
    async with in_a_game(server, friend, room) as (mei, _ravi):
        cards = mei.state.hand.cards
        mei.press("ctrl+c")
        await mei.sees("keep my seat")
        assert mei.app.return_code is None
        mei.press("ctrl+c")
        await mei.exits()
    async with textual_client(address=server.address) as mei:
        await mei.reaches("TableScreen")
        assert mei.state.hand.cards == cards


async def test_giving_up_a_seat_hands_it_to_a_bot(server, friend, room):
    async with in_a_game(server, friend, room) as (mei, ravi):
        mei.press("q")
        await mei.click("give up my seat")
        await mei.reaches("LobbyScreen")
        await until(lambda: ravi.state.room.seats[1].bot)


async def test_a_connection_that_is_closed_for_good_is_a_sentence_at_home(server):
    async with textual_client(address=server.address) as mei:
        await mei.reaches("LobbyScreen")
        token = mei.app.client.connection.tokens.token
        elsewhere = Connection(TcpRoute(server.address), "Mei", TokenKeeper(token))
        await elsewhere.open()
        await mei.sees("Play against bots", "connected from somewhere else")
        await elsewhere.close()


async def test_quitting_a_hosted_game_asks_and_hosting_again_brings_it_back(monkeypatch):
    host_on_loopback(monkeypatch)
    async with textual_client() as mei:
        await mei.click("Host a game")
        await mei.sees("Friends join with uno-client --host")
        mei.press("b")
        await mei.click("Easy")
        await mei.click("Start the game")
        await mei.reaches("TableScreen")
        room, server = mei.state.room.room, mei.app.client._hosted
        mei.press("ctrl+c")
        await mei.sees("stops the server for everyone", "► Keep hosting")
        mei.press("q")
        await mei.exits()
    assert server._process.poll() == 0

    async with textual_client() as mei:
        await mei.click(f"Back to room {room}")
        await mei.reaches("TableScreen")
        assert mei.state.room.room == room
        mei.press("m")
        await mei.click("End the game")
        await mei.sees("with no winner", "► Cancel")
        mei.press("up", "enter")
        await mei.reaches("WaitingRoom")


async def test_a_guest_has_no_home_and_no_files_and_is_shown_the_way_back(server, monkeypatch):
    monkeypatch.setenv("UNO_RETURN_COMMAND", "ssh mei+k7m2x9q4tb@den")
    way_back = "To get back to your seat: ssh mei+k7m2x9q4tb@den"
    door = socket.create_connection(server.address).detach()
    async with textual_client(guest_socket=door) as mei:
        await mei.sees("Lobby", way_back)
        mei.press("ctrl+p", "c", "enter")
        await mei.sees("Start the game", way_back)
        assert mei.shows(f"--room {mei.state.room.room}")
        mei.press("down", "right")
        await mei.sees("Rules: Classic")
        mei.press("q")
        await mei.reaches("LobbyScreen")
        mei.press("q")
        await mei.exits()
    assert mei.app.return_code == 0
    assert not config_folder().exists()
    assert not data_folder().exists()


async def test_enter_at_home_goes_back_to_a_kept_seat_for_as_long_as_there_is_one(
    server, friend, room
):
    async with in_a_game(server, friend, room) as (_mei, ravi):
        pass
    async with textual_client() as mei:
        await mei.sees(f"► r Back to room {room}")
        mei.press("enter")
        await mei.reaches("TableScreen")
        mei.press("q")
        await mei.click("keep my seat")
        await mei.sees(f"► r Back to room {room}")
        await ravi.ask(Remove("Mei"))
        mei.press("enter")
        await mei.sees("Lobby", "has no seat for you now")
        mei.press("q")
        await mei.sees("► p Play against bots")
        assert not mei.shows("Back to room")


async def test_hosting_beside_a_running_server_says_what_a_player_can_do(monkeypatch, tmp_path):
    options = "--bind", "127.0.0.1", "--port", "0", "--data-dir", str(tmp_path / "shared")
    running = local_server.LocalServer(*options)
    monkeypatch.setattr(local_server, "LocalServer", functools.partial(type(running), *options))
    try:
        await running.listening()
        async with textual_client() as mei:
            await mei.click("Host a game")
            await mei.sees("already running on this computer", "localhost")
    finally:
        running.stop()


async def test_a_keyless_guest_finds_the_way_back_at_the_table_and_on_returning(
    server, friend, room, monkeypatch
):
    def guest():
        return textual_client(guest_socket=socket.create_connection(server.address).detach())

    monkeypatch.setenv("UNO_RETURN_LOGIN", "Mei+k7m2x9q4tb")
    monkeypatch.setenv("UNO_RETURN_COMMAND", "ssh Mei+k7m2x9q4tb@den")
    ravi = await friend("Ravi", Create(room))
    async with guest() as mei:
        await mei.click(f"{room}  Ravi")
        await mei.reaches("WaitingRoom")
        await ravi.ask(Start())
        await mei.reaches("TableScreen")
        await mei.sees("Mei+k7m2x9q4tb")
        mei.press("m")
        await mei.sees("is the host", "ssh Mei+k7m2x9q4tb@den")
    async with guest() as mei:
        await mei.click(f"{room}  Ravi")
        await mei.sees("Log in again as Mei+CODE")


async def test_a_tournament_run_from_home_is_hosted_here_and_asks_before_it_is_left(monkeypatch):
    host_on_loopback(monkeypatch)
    async with textual_client() as mei:
        await mei.click("Run a tournament")
        await mei.click("Open the tournament")
        await mei.sees("Start heat 1 of 3", "let phones in")
        await mei.app.client.ask(ListRooms())
        assert [listing.tournament for listing in mei.state.lobby.rooms] == [True]
        mei.press("q")
        await mei.click("Leave the tournament")
        await mei.reaches("LobbyScreen")
