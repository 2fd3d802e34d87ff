"""The end of a round: who won, what everyone still held, and the scores."""

from itertools import groupby

from textual.geometry import Region, Size

from uno_client.text.i18n import _, ngettext
from uno_client.text.narration import narrate_result, narrate_round, your_seat
from uno_client.text.safe import safe
from uno_client.text.scores import on_podium, placing_note, score_text, signed
from uno_client.tui.table.draw.canvas import Canvas, Cells, Sprite, joined, packed
from uno_client.tui.table.draw.card_art import FULL, MEDIUM, card_face
from uno_client.tui.table.draw.log import draw_chat
from uno_client.tui.table.draw.motion import draw_confetti
from uno_client.tui.table.draw.podium import Step, podium, ribbon
from uno_client.tui.table.draw.prompt import Button, draw_prompt
from uno_client.tui.table.draw.scene import Scene
from uno_client.tui.table.input.keys import NOTHING, Gesture, Intent
from uno_client.tui.wrapping import flow
from uno_protocol.messages import Placing, Result

_WIDEST = 100
_BAR = 10  # cells, for the progress to a match's target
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
    """Draws a round's scores. A finished match shows its podium, and the round on scrolling."""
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
    banner, rest = _draw_round(canvas, scene, result, area, headline)
    draw_chat(canvas, scene, rest)
    draw_confetti(canvas, scene, whole if you is None or you in result.winners else banner)


def _draw_match(
    canvas: Canvas, scene: Scene, result: Result, area: Region, headline: str
) -> Region:
    """Draws the podium between its title and its footer, and returns the area left below."""
    ranks = [list(equals) for _rank, equals in groupby(on_podium(result), lambda each: each.rank)]
    rest = [each for each in result.placings if not any(each in equals for equals in ranks)]
    title = ribbon(scene.look, headline, area.width, scene.palette.accent, stars=3)
    footer = _footer(scene, result, rest, area.width)
    spare = area.height - len(title) - len(footer) - 1  # with a line for chat
    steps = [_step(scene, equals) for equals in ranks]
    picture = podium(scene.look, steps, area.width, spare) if steps else ()
    lines = [*((line, NOTHING) for line in (*title, *picture)), *footer]
    top = max(0, spare - len(picture)) // 3
    for row, (line, gesture) in enumerate(lines[: area.height - top], top):
        canvas.center(area, row, line, gesture)
    return area.shrink((min(area.height, top + len(lines)), 0, 0, 0))


def _step(scene: Scene, equals: list[Placing]) -> Step:
    first = equals[0]
    points = ngettext("{points} point", "{points} points", first.score or 0)
    names = [_player_name(scene, each) for each in equals]
    return Step(
        first.rank, names, scene.palette.player(first.tint), points.format(points=first.score)
    )


def _footer(scene: Scene, result: Result, rest: list[Placing], width: int) -> list[Button]:
    """Lines for the players off the podium, the evening's wins, and how to see the last round."""
    gap, glyphs = scene.plain("   "), scene.glyphs
    others = [
        scene.muted(f"{each.rank} ")
        + _player_name(scene, each)
        + scene.plain(f" {score_text(each)}")
        for each in rest
    ]
    totals = [each for each in scene.state.sheet.totals if each.wins] if scene.state.sheet else []
    colors = {seat.name: scene.palette.player(seat.tint) for seat in scene.room.seats}
    wins = [
        scene.strong(safe(each.name), colors.get(each.name, scene.palette.text))
        + scene.strong(f" {glyphs.star}{each.wins}", scene.palette.accent)
        for each in totals
    ]
    lines = [(line, NOTHING) for line in packed(others, width, gap)]
    if result.game > 1 and wins:
        evening = joined([scene.muted(_("Won tonight")), *wins], gap)
        lines.append((scene.clip(evening, width), Gesture(Intent.SCORES)))
    key = scene.strong(f"{glyphs.down} ", scene.palette.accent)
    return [*lines, (key + scene.muted(_("the last round")), Gesture(Intent.SCROLL, 1))]


def _draw_round(
    canvas: Canvas, scene: Scene, result: Result, area: Region, headline: str
) -> tuple[Region, Region]:
    """Draws the banner and the scores. Returns the banner's area, and the area left below."""
    first_line = int(result.podium)  # the first step of scrolling only leaves the podium
    for card, held, spacing in _STYLES[2 * scene.layout.narrow :]:
        board = _scoreboard(scene, result, area.width, held, spacing)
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
    """Draws the winning card, beside a ribbon in the winner's colour."""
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


def _scoreboard(scene: Scene, result: Result, width: int, card: Size, spacing: int) -> Sprite:
    """A row for each player: rank, name, cards and figures. If narrow, the cards go beneath."""
    palette, narrow = scene.palette, scene.layout.narrow
    placings = result.placings
    names = [scene.muted(f"{each.rank:2} ") + _player_name(scene, each) for each in placings]
    columns = _figures(scene, result)
    widths = [max(map(len, column)) + 2 - narrow for column in columns]
    name_width = min(max([*map(len, names), 12]), 24, width - sum(widths) - 2) + 2
    cards_x = 3 if narrow else name_width
    cards_width = width - cards_x - (0 if narrow else sum(widths))
    board = Canvas(width, 1, None)

    def put_figures(index: int, y: int) -> None:
        for at, column in enumerate(columns):
            board.put(width - sum(widths[at + 1 :]) - len(column[index]) - 1, y, column[index])

    put_figures(0, 0)
    board.put(cards_x, 0, () if narrow else scene.muted(_("Cards left")))
    for line, placing in enumerate(placings, 1):
        rows = flow(placing.cards, cards_width, 1, lambda _card: card.width)
        pitch = card.height + (card.height > 1)
        note = _instead_of_cards(scene, placing)
        height = max(len(rows) * pitch - (card.height > 1), bool(note) or not narrow) + narrow
        top = board.height + (spacing if line > 1 else 0)
        board.grow(top + height - board.height)
        if placing.won_round:
            board.fill(Region(0, top, width, height), palette.surface)
        y = top + ((card.height - 1) // 2 if rows and not narrow else 0)
        board.put(0, y, scene.clip(names[line - 1], name_width - 2))
        put_figures(line, y)
        for index, row in enumerate(rows):
            for x, held in row:
                face = card_face(held, card, scene.look)
                board.blit(cards_x + x, top + narrow + index * pitch, face)
        if note and not rows:
            board.put(cards_x, y + narrow, scene.clip(note, cards_width))
    return board.sprite()


def _player_name(scene: Scene, placing: Placing) -> Cells:
    """The name in its player's colour, ticked once they are ready for the next deal."""
    look = scene.look
    ready = any(seat.ready and seat.name == placing.name for seat in scene.room.seats)
    tick = scene.strong(f" {look.glyphs.check}", look.palette.good) if ready else ()
    return scene.strong(safe(placing.name), look.palette.player(placing.tint)) + tick


def _instead_of_cards(scene: Scene, placing: Placing) -> Cells:
    note, palette = placing_note(placing), scene.palette
    if placing.knocked_out or placing.seat is None:
        return scene.strong(note, palette.danger if placing.knocked_out else palette.muted)
    went_out = note and not scene.layout.narrow
    return scene.strong(f"{scene.glyphs.star} {note}", palette.accent) if went_out else ()


def _figures(scene: Scene, result: Result) -> list[list[Cells]]:
    """Columns of numbers, each under its title."""
    placings, rules = result.placings, scene.room.rules
    columns = {
        _("Worth"): [scene.plain("" if each.seat is None else str(each.worth)) for each in placings]
    }
    if result.match:
        # Once the match is over, the room's rules may be the next one's. A heat has no target.
        racing = rules.goal == "points" and not result.final and scene.room.host is not None
        target = rules.target_points if racing else 0
        total = _("To {points}").format(points=target) if target else _("Total")
        columns[_("Round")] = [_gain(scene, result, each.gain) for each in placings]
        columns[total] = [_progress(scene, result, each, target) for each in placings]
    else:
        wins = {seat.name: str(seat.wins) for seat in scene.room.seats}
        columns[_("Wins")] = [scene.plain(wins.get(each.name, ""), bold=True) for each in placings]
    return [[scene.muted(title), *figures] for title, figures in columns.items()]


def _gain(scene: Scene, result: Result, gain: int) -> Cells:
    palette, welcome = scene.palette, (gain > 0) != result.lowest_wins
    if not gain:
        return scene.muted("0")
    return scene.strong(signed(gain), palette.good if welcome else palette.danger)


def _progress(scene: Scene, result: Result, placing: Placing, target: int) -> Cells:
    if (score := placing.score) is None:
        return scene.muted(score_text(placing))
    figure = scene.plain(f"{score:4}", bold=True)
    if scene.layout.narrow or not target:
        return figure
    palette, glyphs = scene.palette, scene.glyphs
    full = max(0, min(_BAR, _BAR * score // target))
    bar = scene.strong(glyphs.bar * full, palette.danger if result.lowest_wins else palette.accent)
    return bar + scene.muted(glyphs.bar_empty * (_BAR - full)) + figure
