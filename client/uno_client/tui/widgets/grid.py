"""Fits large tables into a window, by folding their columns or by splitting them into pages."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from math import ceil

from rich.cells import cell_len
from textual.content import Content

from uno_client.text.scores import Grid
from uno_client.tui.widgets.drawing import KEY, MUTED, clickable, fit, flow, spread

TURN = 1  # a click on the page number turns this many pages

_WIDEST_COLUMN = 14


def draw_grid(grid: Grid, colors: Mapping[str, str], width: int) -> Iterator[Content]:
    """Draws the grid. Columns that don't fit continue below, with the first column repeated."""
    # A row with nothing in the first column, such as a handicap, moves its label there.
    labelled = ([a, b, *rest] if a else [b, a, *rest] for a, b, *rest in grid.rows)
    labels, *columns = zip(grid.header, *labelled, strict=True)
    first = _column(labels, colors, width // 2)
    others = (_column(cells, colors, _WIDEST_COLUMN) for cells in columns)
    rows = [flow(cells, width - first[0].cell_length - 2) for cells in zip(*others, strict=True)]
    for band in zip(*rows, strict=True):
        yield Content()
        for at, (label, rest) in enumerate(zip(first, band, strict=True), -1):
            line = label + rest.pad_left(2)
            yield line.stylize("bold on $panel") if at in grid.totals else line


def _column(cells: tuple[str, ...], colors: Mapping[str, str], widest: int) -> list[Content]:
    width = min(max(map(cell_len, cells)), widest)
    left = not all(cell.lstrip("+-").replace(".", "").isdigit() for cell in cells[1:] if cell)
    column = []
    for row, cell in enumerate(cells):
        text = Content.styled(cell, colors.get(cell, "" if row else MUTED))
        column.append(fit(text.pad_left(0 if left else max(0, width - cell_len(cell))), width))
    return column


def paged(
    blocks: Sequence[Sequence[Content]],
    pitch: int,
    width: int,
    height: int,
    page: int,
    start: int = 0,
) -> list[Content]:
    """Draws one page of blocks, in columns `pitch` apart. Page 0 holds the block at `start`."""
    tall, columns = max(map(len, blocks), default=1), max(1, (width + 1) // pitch)
    turns = len(blocks) > columns * (height // tall)
    down = max(1, (height - turns) // tall)
    pages = ceil(len(blocks) / (columns * down)) or 1
    page = (page + start // (columns * down)) % pages
    shown = blocks[page * columns * down :][: columns * down]
    stacks = [
        [line for block in shown[top : top + down] for line in [*block, *[Content()] * tall][:tall]]
        for top in range(0, len(shown), down)
    ]
    rows = zip_longest(*stacks, fillvalue=Content())
    lines = [Content(" ").join(fit(cell, min(width, pitch - 1)) for cell in row) for row in rows]
    if pages > 1:
        turner = Content.assemble(("[", KEY), (f" {page + 1}/{pages} ", MUTED), ("]", KEY))
        lines = [*lines, *[Content()] * height][: height - 1]
        lines.append(spread(Content(), clickable(turner, TURN), width))
    return lines
