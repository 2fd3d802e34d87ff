"""The standings, a page at a time."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from uno_client.play.client import Client
from uno_client.text.i18n import _
from uno_client.tui.dialogs.dialog import TextDialog
from uno_client.tui.look import current_look
from uno_client.tui.widgets.drawing import set_title
from uno_client.tui.widgets.standings import draw_standings
from uno_protocol.requests import ListStandings


class StandingsDialog(TextDialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,left_square_bracket", "turn(-1)", priority=True),
        Binding("right,right_square_bracket", "turn(1)", priority=True),
    ]

    def __init__(self, client: Client) -> None:
        super().__init__(_("Standings"))
        self._client = client

    def on_mount(self) -> None:
        self._client.send(ListStandings())

    def on_updated(self) -> None:
        if (standings := self._client.state.standings) and standings.pages > 1:
            page = f"{standings.page + 1}/{standings.pages} {current_look().glyphs.arrows}"
            set_title(self.frame, _("Standings") + " " + page)

    def action_turn(self, by: int) -> None:
        if standings := self._client.state.standings:
            self._client.send(ListStandings((standings.page + by) % standings.pages))
            self.scroller.scroll_home(animate=False)

    def draw(self, width: int) -> list[Content]:
        return draw_standings(self._client.state, width)
