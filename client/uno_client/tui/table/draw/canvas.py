"""A grid of cells to draw on, which also remembers what a click on each part of it means."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from rich.cells import cell_len
from textual.color import Color
from textual.geometry import Region

from uno_client.tui.glyphs import Box
from uno_client.tui.table.input.keys import NOTHING, Gesture
from uno_client.tui.wrapping import flow, line_spans

QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"  # by bit: top left, top right, bottom left, bottom right


class Cell(NamedTuple):
    character: str  # empty in the second half of a wide one
    ink: str
    paper: str | None  # none: whatever is underneath
    bold: bool


Cells: TypeAlias = tuple[Cell, ...]
Sprite: TypeAlias = Sequence[Cells]


class Pen(NamedTuple):
    ink: str
    paper: str | None = None
    bold: bool = False


@lru_cache(2048)
def cells(text: str, pen: Pen) -> Cells:
    """Turns text into cells. Nothing parses them, so no name or chat line can act as markup."""
    made: list[Cell] = []
    last = 0
    for character in text:
        if width := cell_len(character):
            last = len(made)
            made += [Cell(character, *pen), Cell("", *pen)][:width]
        elif made and character.isprintable():  # an accent joins its letter
            made[last] = Cell(made[last].character + character, *pen)
    return tuple(made)


def clip(line: Cells, width: int, ellipsis: str) -> Cells:
    if len(line) <= width:
        return line
    if width < 1:
        return ()
    end = width - 1 if line[width - 1].character else width - 2
    return (*line[:end], line[end]._replace(character=ellipsis))


def narrowed(sprite: Sprite, part: float) -> Sprite:
    """Keeps the middle `part` of the sprite's width, to show a card being turned over."""
    margin = int((len(sprite[0]) - 1) * (1 - part) / 2)
    if not margin:
        return sprite
    clear = cells(" " * margin, Pen(""))
    inner = (clip(row[margin:], len(row) - 2 * margin, " ") for row in sprite)
    return [clear + (row if row[0].character else clear[:1] + row[1:]) for row in inner]


def joined(parts: Iterable[Cells], gap: Cells) -> Cells:
    return tuple(cell for part in parts if part for cell in (*gap, *part))[len(gap) :]


def packed(parts: Iterable[Cells], width: int, gap: Cells) -> list[Cells]:
    """Joins the parts into lines of at most `width`, and breaks none of them."""
    return [joined((part for _x, part in line), gap) for line in flow(parts, width, len(gap))]


def wrap(line: Cells, width: int) -> list[Cells]:
    return [line[span] for span in line_spans([cell.character for cell in line], width)]


@lru_cache(1024)
def blend(color: str, toward: str, amount: float) -> str:
    return Color.parse(color).blend(Color.parse(toward), amount).hex


class Canvas:
    """Anything drawn beyond the edges is dropped, so callers need not check bounds."""

    def __init__(self, width: int, height: int, paper: str | None) -> None:
        self.width, self.height = width, 0
        self.rows: list[list[Cell]] = []
        self._blank = Cell(" ", "", paper, False)
        self._clickables: list[tuple[Region, Gesture]] = []
        self.grow(height)

    @property
    def area(self) -> Region:
        return Region(0, 0, self.width, self.height)

    def grow(self, rows: int) -> None:
        self.rows += [[self._blank] * self.width for _ in range(rows)]
        self.height += rows

    def put(self, x: int, y: int, line: Cells, gesture: Gesture | None = None) -> None:
        start, end = max(x, 0), min(x + len(line), self.width)
        if start >= end or not 0 <= y < self.height:
            return
        if gesture:
            self.clickable(Region(x, y, len(line), 1), gesture)
        row = self.rows[y]
        # Half of a wide character cannot be shown: neither of one beneath, nor of one cut off.
        if start and not row[start].character:
            _erase(row, start - 1)
        if end < self.width and not row[end].character:
            _erase(row, end)
        row[start:end] = [
            cell if cell.paper else Cell(cell.character, cell.ink, under.paper, cell.bold)
            for cell, under in zip(line[start - x :], row[start:end], strict=False)
        ]
        if not row[start].character:
            _erase(row, start)
        if end - x < len(line) and not line[end - x].character:
            _erase(row, end - 1)

    def center(self, area: Region, row: int, line: Cells, gesture: Gesture | None = None) -> None:
        self.put(area.x + (area.width - len(line)) // 2, area.y + row, line, gesture)

    def blit(self, x: int, y: int, sprite: Sprite) -> None:
        for row, line in enumerate(sprite, y):
            self.put(x, row, line)

    def fill(self, area: Region, paper: str) -> None:
        self.blit(area.x, area.y, [cells(" " * area.width, Pen("", paper))] * area.height)

    def box(self, area: Region, box: Box, pen: Pen) -> None:
        edge = box.across * (area.width - 2)
        self.put(area.x, area.y, cells(box.top_left + edge + box.top_right, pen))
        self.put(area.x, area.bottom - 1, cells(box.bottom_left + edge + box.bottom_right, pen))
        for x in (area.x, area.right - 1):
            self.blit(x, area.y + 1, [cells(box.upright, pen)] * (area.height - 2))

    def clickable(self, area: Region, gesture: Gesture) -> None:
        self._clickables.append((area, gesture))

    def gesture_at(self, x: int, y: int) -> Gesture:
        hits = (gesture for area, gesture in reversed(self._clickables) if area.contains(x, y))
        return next(hits, NOTHING)

    def sprite(self) -> Sprite:
        return tuple(map(tuple, self.rows))


def _erase(row: list[Cell], x: int) -> None:
    row[x] = row[x]._replace(character=" ")


def shade(canvas: Canvas, area: Region, color_at: Callable[[float, float], str]) -> None:
    """Paints the area in quarter cells, with at most two colours in each cell.

    `color_at` takes a point, measured in cells from the area's middle.
    """
    for y in range(area.height):
        for x in range(area.width):
            across, down = x - area.width / 2, y - area.height / 2
            dots = [color_at(across + dx, down + dy) for dy in (0.25, 0.75) for dx in (0.25, 0.75)]
            paper = max(dots, key=dots.count)
            ink = next((dot for dot in dots if dot != paper), "")
            shape = QUADRANTS[sum((dot == ink) << bit for bit, dot in enumerate(dots))]
            canvas.rows[area.y + y][area.x + x] = Cell(shape, ink, paper, False)
