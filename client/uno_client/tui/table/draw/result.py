"""The end of a round: who won, what everyone still held, and the scores."""

from itertools import groupby

from textual.geometry import Region, Size

from uno_client.text.i18n import _, ngettext
from uno_client.text.narration import narrate_result, narrate_round, your_seat
from uno_client.text.safe import safe
from uno_client.text.scores import on_podium, score_text
from uno_client.tui.table.draw.canvas import Canvas, Cells, joined
from uno_client.tui.table.draw.card_art import FULL, MEDIUM, card_face
from uno_client.tui.table.draw.log import draw_chat
from uno_client.tui.table.draw.motion import draw_confetti
from uno_client.tui.table.draw.podium import Step, podium, ribbon
from uno_client.tui.table.draw.prompt import draw_prompt
from uno_client.tui.table.draw.scene import Scene
from uno_client.tui.table.draw.scoreboard import player_name, scoreboard
from uno_client.tui.table.input.keys import Gesture, Intent
from uno_client.tui.wrapping import flow
from uno_protocol.messages import Placing, Result

_WIDEST = 100
# The winning card, the cards left, and the rows between players: from the grandest to the tightest.
_STYLES = (
    (FULL, MEDIUM, 1),
    (FULL, Size(5, 3), 1),
    (MEDIUM, Size(5, 3), 1),
    (MEDIUM, Size(3, 2), 1),
    (MEDIUM, Size(3, 1), 1),
    (MEDIUM, Size(3, 1), 0),
    (None, Size(3, 1), 0),
)


def draw_result(canvas: Canvas, scene: Scene, result: Result) -> None:
    """A match's podium comes first, with its last round a scroll below."""
    layout, you = scene.layout, your_seat(scene.room, result.names)
    whole = layout.window.shrink((layout.header.height, 0, layout.hints.height, 0))
    whole, prompt = whole.split_horizontal(-3 if layout.narrow or whole.height > 22 else -2)
    margin = max(1, (whole.width - _WIDEST) // 2)
    area = whole.shrink((0, margin, 0, margin))
    draw_prompt(canvas, scene, prompt)
    if result.podium and scene.scrolled <= 0:
        scene.scrolled = 0
        rest = _draw_match(canvas, scene, result, area, narrate_result(result, you))
        draw_chat(canvas, scene, rest)
        draw_confetti(canvas, scene, whole, stays=True)
        return
    headline = narrate_round(result, you) if result.podium else narrate_result(result, you)
    banner, rest = _draw_round(canvas, scene, result, area, headline, first_line=int(result.podium))
    draw_chat(canvas, scene, rest)
    draw_confetti(canvas, scene, whole if you is None or you in result.winners else banner)


def _draw_match(
    canvas: Canvas, scene: Scene, result: Result, area: Region, headline: str
) -> Region:
    """Returns what is left of the area."""
    ranks = [list(equals) for _rank, equals in groupby(on_podium(result), lambda each: each.rank)]
    rest = [each for each in result.placings if not any(each in equals for equals in ranks)]
    title = ribbon(scene.look, headline, area.width, scene.palette.accent, stars=3)
    footer = _footer(scene, result, rest, area.width)
    spare = area.height - len(title) - len(footer) - 1  # with a line for chat
    steps = [_step(scene, equals) for equals in ranks]
    picture = podium(scene.look, steps, area.width, spare) if steps else ()
    lines = [*((line, None) for line in (*title, *picture)), *footer]
    top = max(0, spare - len(picture)) // 3
    for row, (line, gesture) in enumerate(lines[: area.height - top], top):
        canvas.center(area, row, line, gesture)
    return area.shrink((min(area.height, top + len(lines)), 0, 0, 0))


def _step(scene: Scene, equals: list[Placing]) -> Step:
    first = equals[0]
    points = ngettext("{points} point", "{points} points", first.score or 0)
    names = [player_name(scene, each) for each in equals]
    return Step(
        first.rank, names, scene.palette.player(first.tint), points.format(points=first.score)
    )


def _footer(
    scene: Scene, result: Result, rest: list[Placing], width: int
) -> list[tuple[Cells, Gesture | None]]:
    """Those who missed the podium; then the evening's wins, and the way to the last round."""
    gap, glyphs = scene.plain("   "), scene.glyphs
    others = [
        scene.muted(f"{each.rank} ")
        + player_name(scene, each)
        + scene.plain(f" {score_text(each)}")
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
    if result.game > 1 and wins:
        evening = joined([scene.muted(_("Won tonight")), *wins], gap)
        lines.append((scene.clip(evening, width), Gesture(Intent.SCORES)))
    key = scene.strong(f"{glyphs.down} ", scene.palette.accent)
    return [*lines, (key + scene.muted(_("the last round")), Gesture(Intent.SCROLL, 1))]


def _draw_round(
    canvas: Canvas, scene: Scene, result: Result, area: Region, headline: str, first_line: int
) -> tuple[Region, Region]:
    """Returns the banner's area, and what is left below the scores."""
    for card, held, spacing in _STYLES[2 * scene.layout.narrow :]:
        board = scoreboard(scene, result, area.width, held, spacing)
        banner_height = card.height + 2 if card else 3
        if banner_height + len(board) + 1 < area.height:  # with room left for chat
            break
    banner, area = area.split_horizontal(banner_height)
    _draw_banner(canvas, scene, result, headline, banner, card)
    hidden = max(0, len(board) - area.height)
    first = max(0, min(scene.scrolled - first_line, hidden))
    scene.scrolled = first + first_line
    canvas.blit(area.x, area.y, board[first : first + max(0, area.height)])
    if hidden or first_line:
        glyphs = scene.glyphs
        more = scene.badge(glyphs.up + glyphs.down * bool(hidden), scene.palette.muted)
        canvas.put(area.right - len(more), banner.bottom - 1, more)
    gap = len(board) + 2 < area.height
    return banner, area.shrink((min(area.height, len(board) + gap), 0, 0, 0))


def _draw_banner(
    canvas: Canvas, scene: Scene, result: Result, headline: str, area: Region, card: Size | None
) -> None:
    """The winning card, beside a ribbon in the winner's colour."""
    table, palette = scene.state.table, scene.palette
    indent = card.width + 2 if card and result.card else 0
    winners = (palette.player(each.tint) for each in result.placings if each.won_round)
    color = next(winners, palette.accent)
    lines = ribbon(scene.look, headline, area.width - indent, color, stars=1)
    x = area.x + (area.width - indent - len(lines[0])) // 2
    if card and result.card:
        named = table.color if table else None
        canvas.blit(x, area.y + 1, card_face(result.card, card, scene.look, named=named))
    lines = lines if len(lines) <= area.height else lines[1 : area.height + 1]
    canvas.blit(x + indent, area.y + (area.height - len(lines)) // 2, lines)
