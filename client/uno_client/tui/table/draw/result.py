"""The end of a round: who won, what everyone still held, and the scores."""

from textual.geometry import Region, Size

from uno_client.play.ranking import has_podium
from uno_client.text.narration import narrate_result, narrate_round, your_seat
from uno_client.tui.table.draw.canvas import Canvas
from uno_client.tui.table.draw.card_art import FULL, MEDIUM, card_face
from uno_client.tui.table.draw.log import draw_chat
from uno_client.tui.table.draw.motion import draw_confetti
from uno_client.tui.table.draw.podium import draw_podium
from uno_client.tui.table.draw.prompt import draw_prompt
from uno_client.tui.table.draw.ribbon import ribbon
from uno_client.tui.table.draw.scene import Scene
from uno_client.tui.table.draw.scoreboard import scoreboard
from uno_protocol.messages import Result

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
    whole = layout.window.shrink((1, 0, layout.hints.height, 0))
    whole, prompt = whole.split_horizontal(-3 if layout.narrow or whole.height > 22 else -2)
    margin = max(1, (whole.width - _WIDEST) // 2)
    area = whole.shrink((0, margin, 0, margin))
    podium = has_podium(result, scene.room.rules)
    draw_prompt(canvas, scene, prompt)
    if podium and scene.scrolled <= 0:
        scene.scrolled = 0
        rest = draw_podium(canvas, scene, result, area, narrate_result(result, you))
        draw_chat(canvas, scene, rest)
        draw_confetti(canvas, scene, whole, stays=True)
        return
    headline = narrate_round(result, you) if podium else narrate_result(result, you)
    banner, rest = _draw_round(canvas, scene, result, area, headline, first_line=int(podium))
    draw_chat(canvas, scene, rest)
    draw_confetti(canvas, scene, whole if you is None or you in result.winners else banner)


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
    table = scene.state.table
    top = table.top if table and card else None
    indent = card.width + 2 if card and top else 0
    color = scene.color_of(result.names[result.winners[0]])
    lines = ribbon(scene, headline, area.width - indent, color, stars=1)
    x = area.x + (area.width - indent - len(lines[0])) // 2
    if card and table and top:
        canvas.blit(x, area.y + 1, card_face(top, card, scene.look, named=table.color))
    lines = lines if len(lines) <= area.height else lines[1 : area.height + 1]
    canvas.blit(x + indent, area.y + (area.height - len(lines)) // 2, lines)
