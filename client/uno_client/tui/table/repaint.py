"""Puts a canvas on the terminal, by the few escapes that turn the last canvas into it.

Textual would write each changed line from its left edge, naming both colours for every run. Here
only the changed cells are written, those of one style together, so a card names its colours once.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.color import Color, ColorSystem
from rich.console import COLOR_SYSTEMS
from rich.control import Control
from rich.segment import Segment
from rich.style import Style
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from uno_client.tui.table.draw.canvas import Canvas, Cell
from uno_client.tui.terminal import internals

_LONGEST_BRIDGE = 3  # unchanged cells, rewritten rather than jumped over


class Stretch(NamedTuple):
    """Neighbouring cells that one style can show. It has no ink if it is all spaces."""

    paper: str
    ink: str
    bold: bool
    y: int
    x: int
    width: int
    text: str


def runs(row: Sequence[Cell], y: int, start: int, end: int) -> Iterator[Stretch]:
    """Splits part of a row by style. A space joins any run that has the same background."""
    first, text, ink, paper, bold = start, "", "", row[start].paper, False
    for x in range(start, end):
        character, its_ink, its_paper, its_bold = row[x]
        blank = character == " "
        if its_paper != paper or not (blank or not ink or (its_ink, its_bold) == (ink, bold)):
            yield Stretch(paper or "", ink, bold, y, first, x - first, text)
            first, text, ink, paper, bold = x, "", "", its_paper, False
        if not blank:
            ink, bold = its_ink, its_bold
        text += character
    yield Stretch(paper or "", ink, bold, y, first, end - first, text)


def as_content(rows: Iterable[Sequence[Cell]]) -> list[Content]:
    """Turns a canvas's rows into lines for a widget that Textual draws."""
    return [Content().join(map(_styled, runs(row, 0, 0, len(row)) if row else ())) for row in rows]


def _styled(run: Stretch) -> Content:
    style = ["bold" * run.bold, run.ink, run.paper and f"on {run.paper}"]
    return Content.styled(run.text, " ".join(style).strip())


def repaint(before: Canvas, after: Canvas, rows: Iterable[int], system: ColorSystem) -> str:
    """The escapes for those rows. They leave the cursor anywhere, and the style plain."""
    changes = (run for y in rows for run in _changes(before.rows[y], after.rows[y], y))
    written, paper, ink, bold, at = [], "", "", False, (-1, -1)
    for run in sorted(changes):
        codes = [_code(run.paper, system, False)] if run.paper != paper else []
        paper = run.paper
        if run.ink:
            codes += [_code(run.ink, system, True)] if run.ink != ink else []
            codes += ["1" if run.bold else "22"] if run.bold != bold else []
            ink, bold = run.ink, run.bold
        if at != (run.y, run.x):
            same_row = at[0] == run.y
            written.append(f"\x1b[{run.x + 1}G" if same_row else f"\x1b[{run.y + 1};{run.x + 1}H")
        written.append(f"\x1b[{';'.join(codes)}m{run.text}" if codes else run.text)
        at = run.y, run.x + run.width
    return "".join(written) + "\x1b[0m" if written else ""


def _changes(old: Sequence[Cell], new: Sequence[Cell], y: int) -> Iterator[Stretch]:
    spans: list[range] = []
    for x, (was, now) in enumerate(zip(old, new, strict=True)):
        if was == now or (was.character == now.character == " " and was.paper == now.paper):
            continue
        if spans and _worth_bridging(new, spans[-1].stop, x):
            spans[-1] = range(spans[-1].start, x + 1)
        else:
            spans.append(range(x, x + 1))
    for span in spans:
        yield from runs(new, y, span.start, span.stop)


def _worth_bridging(row: Sequence[Cell], start: int, end: int) -> bool:
    """Whether these unchanged cells are cheaper to write again than to jump over."""
    papers = {cell.paper for cell in row[start - 1 : end + 1]}
    return start == end or (end - start <= _LONGEST_BRIDGE and len(papers) == 1)


@lru_cache(1024)
def _code(color: str, system: ColorSystem, foreground: bool) -> str:
    return ";".join(Color.parse(color).downgrade(system).get_ansi_codes(foreground))


class CanvasView(Widget):
    """Fills its screen and writes its own changes, but leaves covered rows to Textual."""

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0, None)

    def show(self, canvas: Canvas) -> None:
        before, self.canvas, app = self.canvas, canvas, self.app
        if (before.width, before.height) != (canvas.width, canvas.height):
            self.refresh()
            return
        changed = {y for y, row in enumerate(canvas.rows) if row != before.rows[y]}
        on_top = app.screen is self.screen
        covered = changed & self._covered_rows() if on_top else changed
        if covered:
            # Asked through a screen that lies beneath a dialog, Textual repaints the whole window.
            painter = self if on_top else app.screen
            painter.refresh(*(Region(0, y, canvas.width, 1) for y in covered))
        system = COLOR_SYSTEMS.get(app.console.color_system or "", ColorSystem.TRUECOLOR)
        if escapes := repaint(before, canvas, changed - covered, system):
            # An input method shows what is being typed at the terminal's cursor.
            internals.write(app, escapes + str(Control.move_to(*app.cursor_position)))

    def _covered_rows(self) -> set[int]:
        return {y for over in self.screen.query("Input, Toast") for y in over.region.line_range}

    def render_lines(self, crop: Region) -> list[Strip]:
        """Bypasses Textual's cache of lines, which knows nothing of what `show` wrote."""
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        canvas = self.canvas
        if y >= canvas.height or not canvas.width:
            return Strip.blank(self.size.width, self.rich_style)
        segments = (
            Segment(run.text, Style(color=run.ink or None, bgcolor=run.paper, bold=run.bold))
            for run in runs(canvas.rows[y], y, 0, canvas.width)
        )
        return Strip(segments, canvas.width).adjust_cell_length(self.size.width, self.rich_style)
