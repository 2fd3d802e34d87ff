"""What shows while a server is being reached."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from uno_client.options import Launch
from uno_client.play.client import Client
from uno_client.text.i18n import N_, _
from uno_client.text.safe import safe
from uno_client.tui.screens.page import Page
from uno_client.tui.widgets.drawing import Drawing, centered
from uno_client.tui.widgets.logo import logo


def shuffling() -> str:
    return _("Shuffling the deck")


def connecting_to(server: object) -> str:
    return _("Connecting to {server}").format(server=safe(str(server)))


def first_words(launch: Launch) -> str | None:
    """What to show while starting, or None if the command line names no server."""
    if launch.solo:
        return shuffling()
    if launch.guest:
        return _("Setting the table")
    return connecting_to(launch.address) if launch.address else None


class Splash(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "show('home')", N_("cancel"), key_display=N_("esc"))
    ]

    def __init__(self, client: Client, words: str) -> None:
        super().__init__(client)
        self._words = words

    def body(self) -> ComposeResult:
        yield Drawing(self._draw)

    def line_state(self) -> Content:
        return Content()

    def _draw(self, width: int) -> list[Content]:
        return [*logo(width, self.roomy), Content(), centered(Content(self._words + "..."), width)]
