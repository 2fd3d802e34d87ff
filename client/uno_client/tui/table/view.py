"""The widgets that put a canvas on the terminal, in as few bytes as Textual allows."""

from collections.abc import Iterator
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from uno_client.tui.table.canvas import Canvas, Cell

_NEARBY = 6  # unchanged cells that are cheaper to write again than to jump over


class CanvasView(Widget):
    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0, None)
        self._strips: dict[int, Strip] = {}

    def show(self, canvas: Canvas) -> None:
        before, self.canvas = self.canvas, canvas
        if (before.width, before.height) != (canvas.width, canvas.height):
            self._strips.clear()
            self.refresh()
            return
        changes: list[Region] = []
        for y, (old, new) in enumerate(zip(before.rows, canvas.rows, strict=True)):
            if old != new:
                self._strips.pop(y, None)
                changes += _differences(old, new, y)
        if changes:
            self.refresh(*changes)

    def render_line(self, y: int) -> Strip:
        if y >= self.canvas.height:
            return Strip.blank(self.size.width, self.rich_style)
        if y not in self._strips:
            self._strips[y] = Strip(_segments(self.canvas.rows[y]), self.canvas.width)
        return self._strips[y]


class _Covered(Widget):
    def render_lines(self, crop: Region) -> list[Strip]:
        return []  # Textual would otherwise render it, only to hide it


class Seams(_Covered):
    """Unseen widgets, to lie under the cards of the hand.

    Textual rewrites a changed line from the nearest widget edge on its left. Without these edges,
    moving the cursor would send again every card to the left of it. An edge would split a wide
    character, so a hand with a Chinese or Japanese word on it goes without.
    """

    DEFAULT_CSS = """
    Seams { layout: horizontal; position: absolute; height: 0; overflow: hidden; }
    Seams > * { width: 6; height: 100%; }
    """

    def __init__(self) -> None:
        super().__init__(*(_Covered() for _ in range(30)))

    def lie_under(self, area: Region) -> None:
        if area != self.region and (area or self.region):
            self.styles.offset = (area.x, area.y)
            self.styles.width, self.styles.height = area.size


def _differences(old: list[Cell], new: list[Cell], y: int) -> Iterator[Region]:
    changed = [x for x, (was, now) in enumerate(zip(old, new, strict=True)) if was != now]
    start = changed[0]
    for x, following in zip(changed, [*changed[1:], None], strict=True):
        if following is None or following - x > _NEARBY:
            # The second half of a wide character looks unchanged, but goes with the first.
            end = x + 2 if x + 1 < len(new) and not new[x + 1][0] else x + 1
            yield Region(start, y, end - start, 1)
            start = following or 0


def _segments(row: list[Cell]) -> Iterator[Segment]:
    """A space shows only its background, so it joins whichever run has the same one."""
    text, ink, paper, bold = "", "", row[0][2] if row else None, False
    for cell in row:
        blank = cell[0] == " "
        if cell[2] != paper or not (blank or not ink or (cell[1] == ink and cell[3] == bold)):
            yield Segment(text, _style(ink, paper, bold))
            text, ink, paper, bold = "", "", cell[2], False
        if not blank:
            ink, bold = cell[1], cell[3]
        text += cell[0]
    yield Segment(text, _style(ink, paper, bold))


@lru_cache(1024)
def _style(ink: str, paper: str | None, bold: bool) -> Style:
    return Style(color=ink or None, bgcolor=paper, bold=bold or None)
