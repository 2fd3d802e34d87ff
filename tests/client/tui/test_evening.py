"""What a group does between games: seats, readiness, phrases, scores and saved rules."""

import contextlib

import pytest
import zxingcpp
from PIL import Image

from tests.support.online import host_on_loopback
from tests.support.textual_client import textual_client, until
from uno_client.files.preferences import Preferences, load_preferences
from uno_protocol.messages import Chat, Doors, Reaction, Sheet, SheetRow, Total
from uno_protocol.requests import AddBot, Create, End, Join, React, Ready, Say, Start


@contextlib.asynccontextmanager
async def hosting(server, friend, room, **options):
    """Mei's room, which Ravi has joined."""
    async with textual_client(address=server.address, room=room, **options) as mei:
        await mei.reaches("WaitingRoom")
        ravi = await friend("Ravi", Join(room))
        await mei.sees("2/8")
        yield mei, ravi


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
        await ravi.ask(React("oops"))
        await mei.until(lambda: not mei.in_dialog and "boo" not in mei.text())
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


async def test_a_word_whose_first_letter_opens_a_dialog_reaches_the_chat(
    server, friend, room, monkeypatch
):
    monkeypatch.setattr("uno_client.tui.word_watch.WORD_SECONDS", 60)
    async with hosting(server, friend, room) as (mei, ravi):
        heard = []
        ravi.subscribe(lambda update: isinstance(update, Chat | Reaction) and heard.append(update))
        mei.press("s")
        await mei.reaches("TableScreen")
        words = ["ok", "lol", "eek", "quick"]
        for word in words:
            mei.type(word)
        mei.press("e", "1")  # a key that the dialog offers is the dialog's
        await mei.until(lambda: len(heard) == 5)
        assert [chat.text for chat in heard[:4]] == words and isinstance(heard[4], Reaction)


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


def photograph(client):
    """The screen's half blocks and coloured spaces, as a camera would see them."""
    strips = client._strips()
    picture = Image.new("L", (strips[0].cell_length, 2 * len(strips)))
    for y, strip in enumerate(strips):
        cells = [(cell, part.style) for part in strip for cell in part.text]
        for x, (cell, style) in enumerate(cells):
            for half, inked in enumerate(("▀█", "▄█")):
                color = style.color if cell in inked else style.bgcolor
                picture.putpixel((x, 2 * y + half), color.get_truecolor().green)
    return picture.resize((picture.width * 4, picture.height * 4), Image.Resampling.NEAREST)


@pytest.mark.parametrize(
    ("size", "ascii", "name", "path"),
    [
        ((80, 24), False, "4821", "4821"),
        ((42, 30), False, "名" * 24, ""),
        ((80, 40), True, "7", "7"),
    ],
)
async def test_every_player_gets_every_way_in_and_a_code_that_scans(
    server, friend, size, ascii, name, path
):
    await friend("Ravi", Create(name))
    async with textual_client(address=server.address, room=name, size=size, ascii=ascii) as mei:
        await mei.reaches("WaitingRoom")
        mei.state.doors = Doors(["192.168.100.200"], 7108, ssh_port=7122, web_port=7109)
        mei.press("i")
        await mei.sees("Invite friends", "Copy")
        (code,) = zxingcpp.read_barcodes(picture := photograph(mei))
        corner = code.position.top_left
        assert picture.getpixel((corner.x + 2, corner.y + 2)) == 0  # zxing reads white on black too
        assert code.text == f"http://192.168.100.200:7109/{path}"
        assert mei.shows("ssh -p 7122") and not mei.shows("Let phones in")


async def test_a_host_opens_the_web_door_with_a_key_after_one_warning(monkeypatch):
    host_on_loopback(monkeypatch)
    async with textual_client() as mei:
        mei.press("h")
        await mei.sees("i let phones in")
        mei.press("i", "tab", "w")  # with no key between them, so quickly, they would be a word
        await mei.sees("plain http", "► Cancel")
        mei.press("up", "enter")
        await mei.sees("http://127.0.0.1:", "Close the web door")
    assert load_preferences().doors == ["web"]


async def test_a_long_paste_stays_in_the_chat_line_with_the_reason(server, friend, room):
    async with hosting(server, friend, room) as (mei, _ravi):
        mei.paste("\n" + "x" * 150 + "\r\n" + "y" * 151)
        mei.press("enter")
        await mei.sees("Shorten this one by 2")
        mei.press("backspace", "backspace", "enter")
        await mei.until(lambda: mei.app.client.news.log()[-1].text == "x" * 150 + " " + "y" * 149)


async def test_a_key_of_another_script_is_answered_on_any_screen(server, friend, room):
    ravi = await friend("Ravi", Create(room), AddBot())
    async with textual_client() as mei:
        mei.press("し")
        await mei.sees("し is not a key here")
        mei.paste(f"come and play!\nuno-client --host {server.address} --room {room}\n")
        mei.press("enter")
        await mei.reaches("WaitingRoom")
        await ravi.ask(Start())
        await mei.reaches("TableScreen")
        mei.press("в")
        await mei.sees("в is not a key here")
        mei.press("？")
        await mei.sees("Cards", "Rules", "Keys")
        assert not mei.shows("is not a key")
