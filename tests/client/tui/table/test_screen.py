import pytest

from tests.client.tui.table.stage import Stage
from tests.client.tui.table.table_app import TableApp
from tests.support.textual_client import TextualClient
from uno_client.tui.look import Look
from uno_client.tui.palettes import DARK
from uno_client.tui.terminal import presses
from uno_protocol.requests import Play, Say


@pytest.mark.parametrize(("keys", "said"), [("tdq摸", "dq摸"), ("damn", "damn")])
async def test_typing_never_plays_a_card_with_or_without_t(keys, said, monkeypatch):
    monkeypatch.setattr(presses, "SETTLE_SECONDS", 0)
    stage = Stage().table(playable=["B3"])
    async with TableApp(stage).run_test() as pilot:
        stage.now += 1
        await pilot.press(*keys, "enter", "enter")
        assert stage.sent == [Say(said)]
        assert "enter play" in pilot.app.shown()
        stage.now += 1
        await pilot.press("enter")
        assert stage.sent[1:] == [Play(1, "B3")]


async def test_an_input_methods_word_is_chat_and_its_lone_letter_is_not():
    stage = Stage().table(playable=["B3"])
    async with TableApp(stage).run_test() as pilot:
        assert [pilot.app.screen.take_text(text) for text in "しв快"] == [False, False, True]
        await pilot.press("enter")
        assert stage.sent == [Say("快")]


async def test_esc_puts_a_line_away_and_up_brings_it_back():
    stage = Stage().table(playable=["B3"])
    async with TableApp(stage).run_test() as pilot:
        await pilot.press(*"tno", "escape", *"tok", "enter", *"tno", "escape", "t", "up", "enter")
        assert stage.sent == [Say("ok"), Say("no")]


async def test_a_result_is_not_celebrated_again_on_coming_back_to_it():
    stage = Stage(2).table().finish([[], ["R1"]])
    still = stage.text()
    async with TableApp(stage).run_test() as pilot:
        stage.now += 1
        await pilot.press("up")
        assert pilot.app.shown() == still


async def test_a_click_plays_a_card_and_a_double_click_only_one():
    stage = Stage().table(playable=["B3", "BS"])
    async with TableApp(stage).run_test() as pilot:
        stage.now += 1
        mei = TextualClient(pilot.app, pilot)
        mei.click_at(*stage.find("B ⊘"), times=2)
        await mei.settles()
        await pilot.pause()
        assert stage.sent == [Play(1, "BS")]


async def test_help_and_a_seats_menu_are_the_apps():
    stage = Stage().table(turn=1)
    async with TableApp(stage).run_test() as pilot:
        await pilot.press("?")
        await pilot.click(offset=stage.find("Ravi"))
        assert pilot.app.calls == ["help", "Ravi"]


@pytest.mark.parametrize("bell", [True, False])
async def test_a_turn_rings_once_and_shows_in_the_title(bell):
    stage = Stage().table(turn=1)
    stage.client.launch.preferences.bell = bell
    async with TableApp(stage).run_test() as pilot:
        stage.table().table()
        assert (pilot.app.calls, pilot.app.title) == (["bell"] * bell, "Your turn - UNO")
        stage.table(turn=1)
        assert pilot.app.title == "UNO"


async def test_the_picture_follows_the_windows_size_and_the_look():
    stage = Stage().table(playable=["B3"])
    async with TableApp(stage).run_test() as pilot:
        for size in [(120, 30), (8, 3), (80, 24)]:
            await pilot.resize_terminal(*size)
            stage.size = pilot.app.size
            await pilot.pause()
            assert pilot.app.shown() == stage.text()
        pilot.app.screen.restyle(Look(DARK, ascii=True))
        assert pilot.app.shown().isascii()
