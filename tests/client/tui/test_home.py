import asyncio
import socket

import pytest

from tests.support.textual_client import textual_client
from uno_client.files.preferences import Preferences, load_preferences
from uno_client.net import discovery
from uno_client.net.address import Address
from uno_client.play.records import Record
from uno_client.tui.screens import home


@pytest.fixture
def dead_address():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield Address(*bound.getsockname())


async def test_a_solo_game_is_dealt_as_chosen_and_can_be_left_and_continued():
    async with textual_client(preferences=Preferences(options={"bot_delay_ms": 10_000})) as mei:
        await mei.click("Choose bots and rules")
        await mei.sees("How many")
        mei.press("down", "left", "down", "right", "down", "right", "right", "right")
        await mei.sees("Rules: Party")
        mei.press("s")
        await mei.reaches("TableScreen")
        assert mei.shows("Against bots") and not mei.shows("solo") and not mei.shows("online")
        assert [seat.bot for seat in mei.state.room.seats] == [None, "hard", "hard"]
        assert mei.state.room.preset == load_preferences().preset == "party"
        await mei.until(lambda: mei.state.hand)
        cards = mei.state.hand.cards

        mei.press("q")
        await mei.click("Save it for later")
        await mei.click("Continue your game")
        await mei.reaches("TableScreen")
        assert mei.state.hand.cards == cards

        mei.press("q")
        await mei.click("Abandon it")
        await mei.sees("Play against bots")
        await mei.pilot.pause()
        assert not mei.shows("Continue your game")


async def test_rules_that_the_solo_table_cannot_play_are_refused_with_the_reason():
    async with textual_client(preferences=Preferences(rules={"teams": True}, bots=2)) as mei:
        await mei.sees("Play against bots")
        mei.press("enter")
        await mei.sees("Teams need an even number", "Choose bots and rules")
        assert mei.app.client.connection is None


async def test_a_name_is_checked_and_remembered():
    async with textual_client() as mei:
        await mei.sees("Hello, Mei")
        mei.press("Ｎ")
        mei.type("x" * 21)
        await mei.sees("A name needs 1 to 20 characters")
        mei.press("ctrl+u")
        await mei.until(lambda: not mei.shows("xxx"))
        mei.type(" 美 ")
        await mei.sees("Hello, 美")
    assert load_preferences().name == "美"


async def test_a_typed_address_leads_to_the_lobby_and_is_offered_again(server):
    async with textual_client() as mei:
        await mei.sees("No games found")
        mei.press("a")
        mei.type(f" {server.address} ")
        await mei.reaches("LobbyScreen")
        mei.press("q")
        await mei.sees(f"1 {server.address} recent")
        mei.press("1")
        await mei.reaches("LobbyScreen")


async def test_an_unreachable_address_is_one_sentence_at_home_and_is_kept_to_mend(dead_address):
    async with textual_client() as mei:
        await mei.sees("Type an address")
        mei.press("a")
        mei.type(str(dead_address))
        await mei.sees("Play against bots", str(dead_address))
        await mei.until(lambda: not mei.in_dialog)
        mei.press("a")
        await mei.sees("The host's screen shows it", str(dead_address))
    assert load_preferences().recent_servers == []


async def test_an_unreachable_host_on_the_command_line_exits_1_with_a_sentence(dead_address):
    async with textual_client(address=dead_address) as mei:
        await mei.exits()
    assert mei.app.return_code == 1
    assert str(dead_address) in mei.app.return_value


async def test_enter_joins_a_found_server_whose_name_is_only_text(server, monkeypatch):
    async def browse(on_change):
        on_change([discovery.FoundServer("a[/b]z\x1b%s{0}", server.address, "[b]Bo")])
        await asyncio.Event().wait()

    monkeypatch.setattr(discovery, "browse", browse)
    async with textual_client(preferences=Preferences(recent_servers=["not/an/address"])) as mei:
        await mei.sees("a[/b]z%s{0}", "[b]Bo's game")
        assert not mei.shows("No games found")
        mei.press("up", "up", "enter")
        await mei.reaches("LobbyScreen")


async def test_preferences_take_effect_at_once_and_are_remembered():
    async with textual_client() as mei:
        await mei.click("options")
        await mei.sees("Language / 语言 / 言語")
        mei.press("down", "right", *["down", "enter"] * 5)
        await mei.until(lambda: not mei.app.launch.preferences.motion)
        await mei.sees("简体中文")
        assert not mei.app.current_theme.dark
    assert load_preferences() == Preferences(
        language="zh", theme="light", color_blind=True, glyphs="unicode", bell=False, motion=False
    )


async def test_a_change_of_symbols_reaches_the_dialog_that_made_it():
    async with textual_client() as mei:
        await mei.click("options")
        await mei.sees("► Back")
        mei.press("up", "up", "up", "left")
        await mei.until(lambda: mei.shows("ASCII") and "►" not in mei.text())


async def test_a_pasted_invitation_leads_to_its_room(server, room):
    async with textual_client() as mei:
        await mei.sees("Type an address")
        mei.press("a")
        mei.type(f"uno-client --host {server.address} --room {room}")
        await mei.sees(f"Room {room}", "Start the game")


async def test_home_shows_the_record_and_streak_against_each_level(monkeypatch):
    records = {"hard": Record(9, 4, 3, 3), "easy": Record(2, 1, 0, 1)}
    monkeypatch.setattr(home, "load_records", lambda: records)
    async with textual_client() as mei:
        await mei.sees("Your wins Easy 1/2 Hard 4/9 ★ 3 in a row")
