"""Words, pastes and letters of other scripts, on screens whose keys are letters."""

import pytest

from tests.client.tui.rooms import hosting, in_a_game
from tests.support.textual_client import textual_client
from uno_client.files.preferences import Preferences
from uno_protocol.messages import Chat, Reaction
from uno_protocol.requests import AddBot, Create, Join, ListRooms, Start


async def test_what_is_typed_after_t_is_chat_and_nothing_else(server, friend, room):
    async with textual_client(address=server.address, room=room) as mei:
        await mei.sees("Start the game")
        ravi, heard = await friend("Ravi", Join(room)), []
        ravi.subscribe(lambda update: isinstance(update, Chat) and heard.append(update.text))
        mei.press("t")
        mei.type("so, quit?")
        await mei.sees("Mei: so, quit?")
        mei.type("s")
        await mei.until(lambda: heard == ["so, quit?", "s"])
        assert mei.state.room.phase == "waiting"
        mei.press("escape")
        await mei.sees("► s Start the game")


async def test_a_word_typed_without_t_neither_deals_nor_leaves(server, friend, room, monkeypatch):
    monkeypatch.setattr("uno_client.tui.word_watch.WORD_SECONDS", 60)
    monkeypatch.setattr("uno_client.tui.screens.waiting_room.WORD_SECONDS", 60)
    async with textual_client(address=server.address, room=room) as mei:
        await mei.sees("Start the game")
        await friend("Ravi", Join(room))
        for word in ["hi ", "sorry ", "quick ", "is ", "bye"]:
            mei.press(*word, "escape")
        await mei.sees("hi sorry quick is bye", "► s Start the game")
        assert mei.state.room.phase == "waiting"
        mei.press("q", "enter")  # which hurries it
        await mei.reaches("LobbyScreen")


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


@pytest.mark.parametrize("phrase", ["oops", "me too", "lol 3", "easy 1", "fine", "quite good"])
async def test_the_rest_of_a_phrase_whose_first_letter_opens_a_dialog_changes_nothing(
    server, friend, room, phrase
):
    async with in_a_game(server, friend, room) as (mei, _ravi):
        before = mei.state.room, mei.app.client.news.log()
        mei.press(phrase[0])
        await mei.sees("esc close")
        mei.type(phrase[1:])
        await mei.until(lambda: not mei.in_dialog)
        await mei.app.client.ask(ListRooms())
        assert mei.place == "TableScreen" and not mei.in_dialog
        assert (mei.state.room, mei.app.client.news.log()) == before
        assert mei.app.launch.preferences == Preferences(recent_servers=[str(server.address)])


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


@pytest.mark.parametrize("name", ["山田\u3000太郎", "می\u200cخواهم"])
async def test_a_full_width_space_or_a_joiner_can_be_typed(name):
    async with textual_client() as mei:
        mei.press("n")
        mei.type(name)
        await mei.until(lambda: mei.app.launch.name == name)
