"""The escape sequences that turn one canvas into the next, in few bytes.

Textual would write each changed line from its left edge, naming both colours for every run. Here
only the changed cells are written, those of one style together, so a card names its colours once.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.color import Color, ColorSystem
from textual.content import Content

from uno_client.tui.table.draw.canvas import Canvas, Cell

_LONGEST_BRIDGE = 3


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
    """A space shows only its background, so it joins whichever run has the same one."""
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
