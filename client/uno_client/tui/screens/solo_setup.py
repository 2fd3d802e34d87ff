"""Choosing the bots and the rules for a game alone. What is chosen stays for the next one."""

from functools import partial
from typing import get_args

from textual.app import ComposeResult
from textual.content import Content

from uno_client.files.preferences import MOST_BOTS
from uno_client.play.room_setup import Setup
from uno_client.text.i18n import _
from uno_client.text.settings import level_label
from uno_client.tui import journeys
from uno_client.tui.navigator import Navigator
from uno_client.tui.screens.page import Page, Shortcut
from uno_client.tui.widgets.menu import BigButton, Menu, Row, stepped
from uno_client.tui.widgets.rules_panel import SOLO_OPTIONS, RulesPanel
from uno_protocol.requests import Configure
from uno_protocol.settings import Level


class SoloSetup(Page):
    DEFAULT_CSS = """
    SoloSetup #body { max-width: 64; max-height: 30; }
    SoloSetup BigButton { margin: 1 0; }
    """

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self._preferences = navigator.launch.preferences
        self._setup = Setup.remembered(navigator.launch)
        self._button = BigButton()
        self._bots = Menu().add_class("panel")
        self._rules = RulesPanel(SOLO_OPTIONS)

    def body(self) -> ComposeResult:
        yield from (self._button, self._bots, self._rules)

    def heading(self) -> str:
        return _("Against bots")

    def shortcuts(self) -> list[Shortcut]:
        return [*super().shortcuts(), Shortcut("escape", _("back"), self.navigator.go_home)]

    def redraw(self) -> None:
        deal = partial(journeys.play_solo, self.navigator)
        self._button.show([Row(_("Start the game"), deal, key="s")])
        level = level_label(self._preferences.bot_level)
        self._bots.border_title = Content(_("Bots"))
        self._bots.show(
            [
                Row(_("How many"), value=str(self._preferences.bots), step=self._step_count),
                Row(_("How good"), value=level, step=self._step_level),
            ]
        )
        self._rules.show(self._setup, self._change)
        super().redraw()

    def _step_count(self, by: int) -> None:
        self._preferences.bots = stepped(range(1, MOST_BOTS + 1), self._preferences.bots, by)
        self._change(Configure())

    def _step_level(self, by: int) -> None:
        self._preferences.bot_level = stepped(get_args(Level), self._preferences.bot_level, by)
        self._change(Configure())

    def _change(self, change: Configure) -> None:
        self._setup = self._setup.after(change)
        self._setup.remember(self.navigator.launch, change)
        self.redraw()
