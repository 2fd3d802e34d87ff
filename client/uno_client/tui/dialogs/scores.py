"""Who is winning: a room's totals with a row for each round, and a tournament's ranking."""

from textual.content import Content

from uno_client.net.state import State
from uno_client.text.i18n import _
from uno_client.text.safe import safe
from uno_client.text.scores import sheet_grid, totals_grid
from uno_client.text.tournaments import points_story
from uno_client.tui.dialogs.dialog import TextDialog
from uno_client.tui.look import current_look
from uno_client.tui.tournament_pictures import draw_ranking
from uno_client.tui.widgets.drawing import MUTED, wrap
from uno_client.tui.widgets.grid import draw_grid


class ScoresDialog(TextDialog):
    def __init__(self, state: State) -> None:
        super().__init__(_("Score sheet"))
        self._state = state

    def draw(self, width: int) -> list[Content]:
        sheet, room = self._state.sheet, self._state.room
        if not (sheet and sheet.rows and room):
            return wrap(Content.styled(_("No round has been finished here yet."), MUTED), width)
        palette = current_look().palette
        colors = {safe(seat.name): f"bold {palette.player(seat.tint)}" for seat in room.seats}
        grids = totals_grid(sheet), sheet_grid(sheet)
        return [line for grid in grids for line in draw_grid(grid, colors, width)]


class RankingDialog(TextDialog):
    """The tournament's ranking, for a player at one of its tables."""

    def __init__(self, state: State) -> None:
        super().__init__(_("Ranking"))
        self._state = state

    def draw(self, width: int) -> list[Content]:
        if not (cup := self._state.tournament):
            return []
        story = [line for words in points_story(cup) for line in wrap(Content(words), width)]
        rows = (len(cup.ranking) + 1) // 2 if width > 50 else len(cup.ranking)
        return [*story, *[Content()] * bool(story), *draw_ranking(cup, width, rows, 0)]
