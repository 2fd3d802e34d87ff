"""The winner's ribbon, and the podium with its cup. Tournaments draw them too."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from uno_client.tui.look import Look
from uno_client.tui.table.draw.canvas import (
    Canvas,
    Cells,
    Pen,
    Sprite,
    blend,
    cells,
    clip,
    joined,
    wrap,
)
from uno_client.tui.table.draw.card_font import SMALL
from uno_client.tui.wrapping import flow

_CUP = (
    "▄▄▄█████████▄▄▄",
    "█  █████████  █",
    "▀▄ ████ ████ ▄▀",
    "  ▀▀███████▀▀  ",
    "      ▀█▀      ",
    "    ▄█████▄    ",
)
_ASCII_CUP = (
    "  .---------.  ",
    " /|         |\\ ",
    " \\|         |/ ",
    "   \\       /   ",
    "    '-. .-'    ",
    "    __|_|__    ",
)
_STEP_WIDTH = 20
_MOST_IN_A_COLUMN = 3  # names; more stand side by side, on wider steps


class Step(NamedTuple):
    rank: int
    names: list[Cells]  # everyone with this rank
    color: str
    points: str


def ribbon(look: Look, words: str, width: int, color: str, stars: int) -> Sprite:
    pen = Pen(look.palette.background, color, bold=True)
    end = cells(f" {look.glyphs.star * stars} ", pen)
    lines = wrap(cells(words, pen), width - 2 * len(end))
    length = max(map(len, lines))
    band = [end + line + cells(" " * (length - len(line)), pen) + end for line in lines]
    above, below = (cells(" " if look.ascii else half, Pen(color)) * len(band[0]) for half in "▄▀")
    return [above, *band, below]


def podium(look: Look, steps: Sequence[Step], width: int, most_rows: int) -> Sprite:
    """Draws up to three steps. With few rows it leaves out the cup, and then the numerals."""
    crowded = any(len(step.names) > _MOST_IN_A_COLUMN for step in steps)
    pitch = min(3 * _STEP_WIDTH, width // len(steps)) if crowded else min(_STEP_WIDTH, width // 3)
    if crowded:
        steps = [
            step._replace(names=_side_by_side(step, pitch - 1, most_rows - 2)) for step in steps
        ]
    winners = len(steps[0].names)
    cup = _cup(look) if most_rows - winners >= len(_CUP) + 4 else ()
    above = max(len(cup) + winners, *(len(step.names) for step in steps))
    tallest = max(1, min(most_rows - above, 8))
    canvas = Canvas(width, above + tallest, None)
    middle = (width - pitch + 1) // 2 + (pitch // 2 if crowded and len(steps) == 2 else 0)
    for place, (step, column) in enumerate(zip(steps, (0, -1, 1), strict=False)):
        height = max(1, tallest - place * (1 + (tallest > 7)))
        area = Region(middle + column * pitch, canvas.height - height, pitch - 1, height)
        _draw_step(canvas, look, step, area)
    for y, line in enumerate(cup, above - winners - len(cup)):
        canvas.center(Region(middle, 0, pitch - 1, 1), y, line)
    return canvas.sprite()


def _side_by_side(step: Step, width: int, most_rows: int) -> list[Cells]:
    """The step's names in lines. Those that don't fit are counted in the last line."""
    lines, pen = flow(step.names, width, 2), Pen(step.color, None, bold=True)
    kept = lines if len(lines) <= most_rows else lines[: max(0, most_rows - 1)]
    rows = [joined((name for _x, name in line), cells("  ", pen)) for line in kept]
    others = len(step.names) - sum(map(len, kept))
    return [*rows, cells(f"+{others}", pen)] if others else rows


def _cup(look: Look) -> Sprite:
    gold = look.palette.accent
    rows = [cells(row, Pen(gold)) for row in (_ASCII_CUP if look.ascii else _CUP)]
    star = Pen(gold) if look.ascii else Pen(look.palette.background, gold)
    rows[2] = rows[2][:7] + cells(look.glyphs.star, star) + rows[2][8:]
    return rows


def _draw_step(canvas: Canvas, look: Look, step: Step, area: Region) -> None:
    background, ellipsis = look.palette.background, look.glyphs.ellipsis
    canvas.fill(area, blend(background, step.color, 0.7 if step.rank > 1 and look.shades else 1))
    for row, name in enumerate(step.names, -len(step.names)):
        canvas.center(area, row, clip(name, area.width, ellipsis))
    numeral = SMALL.get(str(step.rank)) if area.height > 3 and not look.ascii else None
    points = step.points if area.height > 1 else f"{step.rank}: {step.points}"
    lines = [*(numeral or [str(step.rank)] * (area.height > 1)), points]
    for row, line in enumerate(lines, min(1, area.height - len(lines))):
        words = cells(line, Pen(background, bold=True))
        canvas.center(area, row, clip(words, area.width, ellipsis))
