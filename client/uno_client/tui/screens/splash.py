"""What shows while a server is being reached."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.content import Content

from uno_client.text.i18n import _
from uno_client.tui.screens.page import Page, Shortcut
from uno_client.tui.widgets.drawing import Drawing, centered
from uno_client.tui.widgets.logo import logo

if TYPE_CHECKING:
    from uno_client.tui.navigator import Navigator


class Splash(Page):
    DEFAULT_CSS = "Splash #body { align-vertical: middle; }"

    def __init__(self, navigator: Navigator, words: str) -> None:
        super().__init__(navigator)
        self._words = words

    def body(self) -> ComposeResult:
        yield Drawing(self._draw)

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut("escape", _("cancel"), self.navigator.go_home)]

    def _line_state(self) -> Content:
        return Content()

    def _draw(self, width: int) -> list[Content]:
        cards = logo(self.navigator.look, width, self.roomy)
        return [*cards, Content(), centered(Content(self._words), width)]
