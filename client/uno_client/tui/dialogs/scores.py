"""Who won the evening: the room's totals, then a row for each round."""

from collections.abc import Iterator, Mapping

from rich.cells import cell_len
from textual.content import Content

from uno_client.net.state import State
from uno_client.text.i18n import _
from uno_client.text.safe import safe
from uno_client.text.scores import Grid, sheet_grid, totals_grid
from uno_client.tui.dialogs.dialog import TextDialog
from uno_client.tui.look import current_look
from uno_client.tui.widgets.drawing import MUTED, fit, flow, wrap

_WIDEST_COLUMN = 14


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
        return [line for grid in grids for line in _draw_grid(grid, colors, width)]


def _draw_grid(grid: Grid, colors: Mapping[str, str], width: int) -> Iterator[Content]:
    """Columns that don't fit go below the others, beside the first one again."""
    columns = list(zip(grid.header, *grid.rows, strict=True))
    first, *others = (_column(cells, colors, left=not at) for at, cells in enumerate(columns))
    rows = [flow(cells, width - first[0].cell_length - 2) for cells in zip(*others, strict=True)]
    for band in zip(*rows, strict=True):
        yield Content()
        yield from (label + rest.pad_left(2) for label, rest in zip(first, band, strict=True))


def _column(cells: tuple[str, ...], colors: Mapping[str, str], *, left: bool) -> list[Content]:
    width = min(max(map(cell_len, cells)), _WIDEST_COLUMN)
    column = []
    for row, cell in enumerate(cells):
        text = Content.styled(cell, colors.get(cell, "" if row else MUTED))
        column.append(fit(text.pad_left(0 if left else max(0, width - cell_len(cell))), width))
    return column
