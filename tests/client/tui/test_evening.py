"""What a group does between games: seats, readiness, phrases, scores and saved rules."""

import pytest

from tests.client.tui.rooms import hosting
from tests.support.textual_client import textual_client, until
from uno_client.files.preferences import Preferences, load_preferences
from uno_protocol.messages import Sheet, SheetRow, Total
from uno_protocol.requests import End, React, Ready, Say


def names(room):
    return [seat.name for seat in room.seats]


async def test_a_seats_menu_moves_sets_a_score_and_asks_before_a_ban(server, friend, room):
    match = Preferences(preset="classic")
    async with hosting(server, friend, room, preferences=match) as (mei, ravi):
        mei.press("2", "enter", "2", "down", "enter")  # the first Enter only goes back
        await mei.until(lambda: names(mei.state.room) == ["Ravi", "Mei"])
        mei.press("1")
        await mei.click("Set the score")
        await mei.sees("Everyone is told")
        mei.type("lots")
        await mei.sees("Type a whole number")
        mei.press("ctrl+u")
        mei.type("－５０")
        await mei.sees("-50 pts")

        mei.press("1", "up", "enter")
        await mei.sees("cannot join this room again", "► Cancel")
        mei.press("enter", "1", "up", "enter", "up")
        await mei.sees("► Remove Ravi", "cannot join")
        assert ravi.state.room
        mei.press("enter")
        await until(lambda: ravi.state.room is None)


async def test_the_cards_are_dealt_when_everyone_is_ready(server, friend, room):
    async with hosting(server, friend, room) as (mei, ravi):
        await ravi.ask(Ready(True))
        await mei.sees("✓ ready")
        mei.press("r")
        await mei.reaches("TableScreen")


async def test_phrases_take_two_keys_show_at_the_seat_and_can_be_muted(server, friend, room):
    async with hosting(server, friend, room) as (mei, ravi):
        mei.press("e", "3")
        await mei.sees("Mei: Thanks")
        await ravi.ask(Say("boo"))
        await mei.until(lambda: mei.text().count("boo") == 2)
        mei.press("2")
        await mei.click("Mute Ravi")
        await mei.until(lambda: not mei.in_dialog and "boo" not in mei.text())
        await ravi.ask(React("oops"))
        await ravi.ask(Ready(True))
        await mei.sees("✓ ready")
        assert not mei.shows("Oops")


async def test_the_room_menu_pauses_and_changes_the_timer_in_mid_game(server, friend, room):
    async with hosting(server, friend, room) as (mei, ravi):
        mei.press("s")
        await mei.reaches("TableScreen")
        mei.press("m")
        await mei.sees("► Back", "Turn timer")
        mei.press("home", "down", "down", "left")
        await until(lambda: ravi.state.room.options.turn_seconds < 60)
        mei.press("home", "enter")
        await until(lambda: ravi.state.room.paused_by == "Mei")


async def test_ending_a_match_early_is_announced_over_the_seats(server, friend, room):
    async with hosting(server, friend, room) as (mei, _ravi):
        mei.press("s")
        await mei.reaches("TableScreen")
        await mei.app.client.ask(End())
        await mei.reaches("WaitingRoom")
        await mei.until(lambda: mei.text().count("ended the game") == 2)  # and in the chat


async def test_the_log_is_reworded_when_the_language_changes(server, friend, room):
    async with hosting(server, friend, room) as (mei, _ravi):
        await mei.sees("Ravi joined")
        mei.press("o", "down", "right", "escape", "l")
        await mei.sees("Ravi 加入")
        assert not mei.shows("joined")


@pytest.mark.parametrize("size", [(42, 30), (80, 24)])
async def test_the_score_sheet_has_a_column_for_each_of_ten_players(server, room, size):
    players = [f"Player{letter}" for letter in "ABCDEFGHIJ"]
    gains = list(range(101, 111))
    async with textual_client(address=server.address, room=room, size=size) as mei:
        await mei.reaches("WaitingRoom")
        row = SheetRow(1, 1, ["PlayerA"], players, gains, [])
        mei.state.sheet = Sheet([row], [Total("a[/b]z", 0, 1, 77)])
        mei.press("f")
        await mei.sees("a[/b]z", "77", *players, *(f"+{gain}" for gain in gains))


async def test_rules_saved_in_a_room_are_a_preset_for_solo(server, room):
    changed = Preferences(rules={"jump_in": True})
    async with textual_client(address=server.address, room=room, preferences=changed) as mei:
        await mei.sees("Jump-in")  # a difference comes first
        await mei.click("Save these rules")
        await mei.sees("Name them")
        mei.type("[b]Gran")
        await mei.sees("◄ [b]Gran ►")
    preferences = load_preferences()
    preferences.rules = {}
    async with textual_client(preferences=preferences) as mei:
        mei.press("b", "down", "down", "down", "left")
        await mei.sees("◄ [b]Gran ►", "Standard + 1 change")
