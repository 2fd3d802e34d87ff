"""The end of a round: who won, what everyone still held, and the scores."""

from textual.geometry import Region, Size

from uno_client.text.i18n import ngettext
from uno_client.text.narration import narrate_result
from uno_client.tui.table.canvas import Canvas, wrap
from uno_client.tui.table.card_art import FULL, MEDIUM, card_face
from uno_client.tui.table.log import draw_log
from uno_client.tui.table.motion import draw_confetti
from uno_client.tui.table.prompt import draw_prompt
from uno_client.tui.table.scene import Scene
from uno_client.tui.table.scoreboard import scoreboard
from uno_protocol.cards import WILDS
from uno_protocol.messages import Result

_WIDEST = 110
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
    layout = scene.layout
    whole = layout.header.union(layout.hints).shrink((1, 0, layout.hints.height, 0))
    margin = max(1, (whole.width - _WIDEST) // 2)
    area, prompt = whole.shrink((0, margin, 0, margin)).split_horizontal(-3)
    for card, held, spacing in _STYLES[2 * layout.narrow :]:
        board = scoreboard(scene, result, area.width, held, spacing)
        banner_height = card.height + 2 if card else 3
        if banner_height + len(board) < area.height:  # with a line left for chat
            break
    banner, area = area.split_horizontal(banner_height)
    _draw_banner(canvas, scene, result, banner, card)

    hidden = max(0, len(board) - area.height)
    first = scene.scrolled = min(scene.scrolled, hidden)
    canvas.blit(area.x, area.y, board[first : first + max(0, area.height)])
    if hidden:
        glyphs = scene.look.glyphs
        more = scene.badge(glyphs.up + glyphs.down, scene.look.palette.muted)
        canvas.put(area.right - len(more), area.bottom, more)
    elif len(board) < area.height:
        draw_log(canvas, scene, area.shrink((min(area.height - 1, len(board) + 1), 0, 0, 0)))
    draw_prompt(canvas, scene, prompt.grow((0, 1, 0, 1)))
    if scene.room.you in result.winners or scene.room.you is None:
        draw_confetti(canvas, scene, whole)
    else:
        draw_confetti(canvas, scene, banner)


def _draw_banner(
    canvas: Canvas, scene: Scene, result: Result, area: Region, card: Size | None
) -> None:
    look, table = scene.look, scene.state.table
    top = table.top if table and card else None
    # By name, as seats may have shifted since.
    own = scene.room.you is not None and scene.room.seats[scene.room.you].name
    you = result.names.index(own) if own and own in result.names else None
    indent = card.width + 3 if card and top else 0
    headline, star = narrate_result(result, you), look.glyphs.star
    starred = scene.strong(f"{star} {headline} {star}", look.palette.accent)
    lines = [starred]
    if len(starred) > area.width - indent:
        lines = wrap(starred[2:-2], area.width - indent)
    points = max(result.scores) if scene.room.rules.goal == "points" else result.points
    if result.final and points:
        words = ngettext("{points} point", "{points} points", points)
        lines.append(scene.muted("  " + words.format(points=points)))
    x = area.x + (area.width - indent - max(map(len, lines))) // 2
    if card and table and top:
        named = table.color if top in WILDS else None
        canvas.blit(x, area.y + 1, card_face(top, card, look, named=named))
    canvas.blit(x + indent, area.y + (area.height - len(lines) + 1) // 2, lines[: area.height])
