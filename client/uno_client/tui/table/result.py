"""The end of a round: who won, what everyone still held, and the scores."""

from textual.geometry import Region, Size

from uno_client.text.i18n import _, ngettext
from uno_client.text.narration import narrate_result
from uno_client.text.safe import safe
from uno_client.tui.table.canvas import Canvas, Cells, Sprite, flow, wrap
from uno_client.tui.table.card_art import FULL, MEDIUM, card_face, chip
from uno_client.tui.table.log import draw_log
from uno_client.tui.table.motion import draw_confetti
from uno_client.tui.table.prompt import draw_prompt
from uno_client.tui.table.scene import Scene
from uno_protocol.cards import POINTS, WILDS, sort_cards
from uno_protocol.messages import Result

_WIDEST = 110


def draw_result(canvas: Canvas, scene: Scene, result: Result) -> None:
    layout = scene.layout
    whole = Region(
        layout.header.x,
        layout.header.bottom,
        layout.header.width,
        layout.hints.y - layout.header.bottom,
    )
    margin = max(1, (whole.width - _WIDEST) // 2)
    area, prompt = whole.shrink((0, margin, 0, margin)).split_horizontal(-3)
    board = _scoreboard(scene, result, area.width, spacing=1)
    card: Size | None = FULL if area.height - len(board) >= 18 and not layout.narrow else MEDIUM
    if area.height - len(board) < 7:
        card, board = None, _scoreboard(scene, result, area.width, spacing=0)
        card = MEDIUM if area.height - len(board) >= 7 else None
    banner, area = area.split_horizontal(card.height + 2 if card else 3)
    _draw_banner(canvas, scene, result, banner, card)

    hidden = max(0, len(board) - area.height)
    first = scene.scrolled = min(scene.scrolled, hidden)
    canvas.blit(area.x, area.y, board[first : first + max(0, area.height)])
    if hidden:
        glyphs = scene.look.glyphs
        more = scene.badge(glyphs.up + glyphs.down, scene.look.palette.muted)
        canvas.put(area.right - len(more), area.bottom, more)
    else:
        draw_log(canvas, scene, area.shrink((min(area.height, len(board) + 1), 0, 0, 0)))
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
    star = look.glyphs.star
    headline = scene.strong(f"{star} {narrate_result(result, you)} {star}", look.palette.accent)
    indent = card.width + 3 if card and top else 0
    lines = wrap(headline, area.width - indent)
    if result.final and result.points:
        words = ngettext("{points} point", "{points} points", result.points)
        lines.append(scene.muted("  " + words.format(points=result.points)))
    x = area.x + (area.width - indent - max(map(len, lines))) // 2
    if card and table and top:
        named = table.color if top in WILDS else None
        canvas.blit(x, area.y + 1, card_face(top, card, look, named=named))
    canvas.blit(x + indent, area.y + (area.height - len(lines) + 1) // 2, lines[: area.height])


def _scoreboard(scene: Scene, result: Result, width: int, spacing: int) -> Sprite:
    """A line for each player, and more where their cards need them."""
    palette, narrow = scene.look.palette, scene.layout.narrow
    order = _ranking(scene, result)
    names = [_name(scene, result, seat, rank) for rank, seat in enumerate(order, 1)]
    columns = _figures(scene, result, order)
    widths = [max(map(len, column)) + 2 for column in columns]
    name_width = min(max(map(len, names)), 24, width - sum(widths)) + 2
    cards_x = 2 if narrow else name_width
    cards_width = width - cards_x - (0 if narrow else sum(widths))

    board = Canvas(width, 1, None)
    if not narrow:
        board.put(cards_x, 0, scene.muted(_("Cards left")))
    for place, seat in enumerate([None, *order]):
        y = 0
        if seat is not None:
            chips = [chip(card, scene.look) for card in sort_cards(result.hands[seat])]
            rows = flow(chips, cards_width, 1)
            gap = spacing if place > 1 else 0
            y = board.height + gap
            board.grow(gap + max(1, len(rows) + narrow))
            board.put(0, y, scene.clip(names[place - 1], name_width - 2))
            for row_y, row in enumerate(rows, y + narrow):
                for x, card in row:
                    board.put(cards_x + x, row_y, card)
            if not chips and not narrow:
                board.put(cards_x, y, scene.strong(_("went out"), palette.good))
        right = width
        for column, column_width in zip(columns[::-1], widths[::-1], strict=True):
            board.put(right - len(column[place]), y, column[place])
            right -= column_width
    return board.sprite()


def _ranking(scene: Scene, result: Result) -> list[int]:
    def rank(seat: int) -> tuple[int, ...]:
        score = result.scores[seat] if scene.room.rules.goal == "points" else 0
        place = result.out.index(seat) if seat in result.out else len(result.out)
        return -score, seat not in result.winners, place, _held(result, seat)

    return sorted(range(len(result.names)), key=rank)


def _held(result: Result, seat: int) -> int:
    return sum(POINTS[card] for card in result.hands[seat])


def _name(scene: Scene, result: Result, seat: int, rank: int) -> Cells:
    look, name = scene.look, safe(result.names[seat])
    if seat in result.winners:
        return scene.strong(f"{rank:2} {name} {look.glyphs.star}", look.palette.accent)
    return scene.muted(f"{rank:2} ") + scene.plain(name, bold=True)


def _figures(scene: Scene, result: Result, order: list[int]) -> list[list[Cells]]:
    """Columns of numbers, each under its title."""
    rules = scene.room.rules
    wins = {seat.name: seat.wins for seat in scene.room.seats}
    columns = [[scene.muted(_("Held")), *(scene.plain(str(_held(result, s))) for s in order)]]
    if rules.goal == "points":
        title = scene.muted(_("To {points}").format(points=rules.target_points))
        columns.append([title, *(_progress(scene, result.scores[seat]) for seat in order)])
    tally = (scene.plain(str(wins.get(result.names[seat], "")), bold=True) for seat in order)
    return [*columns, [scene.muted(_("Wins")), *tally]]


def _progress(scene: Scene, score: int) -> Cells:
    figure = scene.plain(f"{score:4}", bold=True)
    if scene.layout.narrow:
        return figure
    palette, glyphs, width = scene.look.palette, scene.look.glyphs, 10
    full = min(width, width * score // scene.room.rules.target_points)
    bar = scene.strong(glyphs.bar * full, palette.accent)
    return bar + scene.muted(glyphs.bar_empty * (width - full)) + figure
