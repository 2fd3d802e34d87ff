import pytest
from textual.app import App
from textual.events import Key
from textual.screen import ModalScreen

from tests.client.tui.table.stage import Stage
from uno_client.files.preferences import Preferences
from uno_client.tui.look import look_for
from uno_client.tui.table import TableScreen
from uno_protocol.requests import Play, Say


class Host(App):
    def __init__(self, stage):
        super().__init__()
        self.stage, self.calls = stage, []

    def on_mount(self):
        self.push_screen(TableScreen(self.stage.session, lambda: self.stage.now))

    def bell(self):
        self.calls.append("bell")

    def action_help(self):
        self.calls.append("help")

    def action_preferences(self):
        self.push_screen(ModalScreen())

    def action_leave(self):
        self.calls.append("leave")

    def shown(self):
        return "\n".join(strip.text for strip in self.screen._compositor.render_strips())


async def test_typing_never_plays_a_card():
    stage = Stage().table(playable=["B3"])
    async with Host(stage).run_test() as pilot:
        stage.now += 1
        await pilot.press("T", "d", "t", "q", "摸", "enter", "enter")
        assert stage.sent == [Say("dtq摸")]
        assert "enter play" in pilot.app.shown()
        stage.now += 1
        await pilot.press("enter")
        assert stage.sent[1:] == [Play(1, "B3")]


async def test_the_keys_behind_one_that_opened_a_dialog_do_nothing():
    stage = Stage().table(playable=["B3"])
    async with Host(stage).run_test() as pilot:
        stage.now += 1
        table = pilot.app.screen
        for letter in "odc":
            table.post_message(Key(letter, letter))
        await pilot.pause()
        assert pilot.app.screen is not table and stage.sent == []


async def test_a_click_plays_a_card_and_a_double_click_only_one():
    stage = Stage().table(playable=["B3", "BS"])
    async with Host(stage).run_test() as pilot:
        stage.now += 1
        await pilot.click(offset=stage.find("B ⊘"), times=2)
        assert stage.sent == [Play(1, "BS")]


async def test_help_and_leaving_are_the_apps():
    async with Host(Stage().table(turn=1)).run_test() as pilot:
        await pilot.press("?", "Q")
        assert pilot.app.calls == ["help", "leave"]


@pytest.mark.parametrize("bell", [True, False])
async def test_a_turn_rings_once_and_shows_in_the_title(bell):
    stage = Stage().table(turn=1)
    stage.session.launch.preferences.bell = bell
    async with Host(stage).run_test() as pilot:
        written = []
        pilot.app._driver.write = written.append
        stage.table().table().table(turn=1)
        assert pilot.app.calls == ["bell"] * bell
        assert written == ["\x1b]2;Your turn - UNO\x07", "\x1b]2;Host\x07"]


async def test_the_terminal_shows_the_picture_through_moves_resizes_and_restyling():
    stage = Stage().table(playable=["B3"])
    async with Host(stage).run_test() as pilot:
        for size in [(160, 48), (42, 30), (8, 3), (80, 24)]:
            await pilot.resize_terminal(*size)
            stage.size = pilot.app.size
            stage.table(["R1", "B3", "B4"], ["B3"], top=f"B{stage.move}")
            await pilot.pause()
            assert pilot.app.shown() == stage.text()
        stage.session.look = look_for(Preferences(), ascii=True)
        pilot.app.screen.restyle()
        await pilot.pause()
        assert pilot.app.shown().isascii()
