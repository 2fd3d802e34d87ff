"""The end of a match: a ribbon, and the best three on a podium under the cup."""

from itertools import groupby

from textual.geometry import Region

from uno_client.play.ranking import Placing, ranking
from uno_client.text.i18n import _, ngettext
from uno_client.text.safe import safe
from uno_client.tui.table.draw.canvas import Canvas, Cells, Pen, Sprite, blend, cells, joined
from uno_client.tui.table.draw.card_font import SMALL
from uno_client.tui.table.draw.ribbon import ribbon
from uno_client.tui.table.draw.scene import Scene
from uno_client.tui.table.draw.scoreboard import player_name
from uno_client.tui.table.input.keys import Gesture, Verb
from uno_client.tui.wrapping import flow
from uno_protocol.messages import Result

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
_SHARING_A_STEP = 3  # names; any more are listed with the rest


def draw_podium(
    canvas: Canvas, scene: Scene, result: Result, area: Region, headline: str
) -> Region:
    """Returns what is left of the area. A low window does without the cup, then the numerals."""
    placings = ranking(result, scene.room.rules)
    ranks = [list(equals) for _rank, equals in groupby(placings, lambda placing: placing.rank)]
    steps = [equals[:_SHARING_A_STEP] for equals in ranks[:3]]
    rest = [each for each in placings if not any(each in step for step in steps)]
    title = ribbon(scene, headline, area.width, scene.palette.accent, stars=3)
    footer = _footer(scene, result, rest, area.width)
    spare = area.height - len(title) - len(steps[0]) - len(footer) - 1  # with a line for chat
    cup = _cup(scene) if spare >= len(_CUP) + 4 else ()
    tallest = max(1, min(spare - len(cup), 8))
    y = area.y + max(0, spare - len(cup) - tallest) // 3
    for line in (*title, *cup):
        canvas.center(area, y - area.y, line)
        y += 1
    ground, width = y + len(steps[0]) + tallest, min(_STEP_WIDTH, area.width // 3)
    for place, (step, column) in enumerate(zip(steps, (0, -1, 1), strict=False)):
        height = max(1, tallest - place * (1 + (tallest > 7)))
        x = area.x + (area.width - width + 1) // 2 + column * width
        _draw_step(canvas, scene, result, step, Region(x, ground - height, width - 1, height))
    for y, (line, gesture) in enumerate(footer, ground):
        canvas.center(area, y - area.y, line, gesture)
    return area.shrink((min(area.height, ground + len(footer) - area.y), 0, 0, 0))


def _cup(scene: Scene) -> Sprite:
    look, gold = scene.look, scene.palette.accent
    rows = [cells(row, Pen(gold)) for row in (_ASCII_CUP if look.ascii else _CUP)]
    star = Pen(gold) if look.ascii else Pen(look.palette.background, gold)
    rows[2] = rows[2][:7] + cells(look.glyphs.star, star) + rows[2][8:]
    return rows


def _draw_step(
    canvas: Canvas, scene: Scene, result: Result, step: list[Placing], area: Region
) -> None:
    look, first = scene.look, step[0]
    fill = scene.color_of(result.names[first.seat])
    if first.rank > 1 and look.shades:
        fill = blend(look.palette.background, fill, 0.7)
    pen = Pen(look.palette.background, None, True)
    canvas.fill(area, fill)
    for row, placing in enumerate(step, -len(step)):
        canvas.center(area, row, scene.clip(player_name(scene, result, placing), area.width))
    points = ngettext("{points} point", "{points} points", first.score).format(points=first.score)
    numeral = SMALL.get(str(first.rank)) if area.height > 3 and not look.ascii else None
    lines = [*(numeral or [str(first.rank)] * (area.height > 1)), points]
    for row, line in enumerate(lines, min(1, area.height - len(lines))):
        canvas.center(area, row, scene.clip(cells(line, pen), area.width))


def _footer(
    scene: Scene, result: Result, rest: list[Placing], width: int
) -> list[tuple[Cells, Gesture | None]]:
    """Those who missed the podium; then the evening's wins, and the way to the last round."""
    gap, glyphs = scene.plain("   "), scene.glyphs
    others = [
        scene.muted(f"{each.rank} ")
        + player_name(scene, result, each)
        + scene.plain(f" {each.score}")
        for each in rest
    ]
    totals = [each for each in scene.state.sheet.totals if each.wins] if scene.state.sheet else []
    wins = [
        scene.strong(safe(each.name), scene.color_of(each.name))
        + scene.strong(f" {glyphs.star}{each.wins}", scene.palette.accent)
        for each in totals
    ]
    lines: list[tuple[Cells, Gesture | None]] = [
        (joined((part for _x, part in line), gap), None) for line in flow(others, width, len(gap))
    ]
    if sum(each.wins for each in totals) > len(result.champions):  # not the evening's only game
        evening = joined([scene.muted(_("Won tonight")), *wins], gap)
        lines.append((scene.clip(evening, width), Gesture(Verb.SCORES)))
    key = scene.strong(f"{glyphs.down} ", scene.palette.accent)
    return [*lines, (key + scene.muted(_("the last round")), Gesture(Verb.SCROLL, 1))]
