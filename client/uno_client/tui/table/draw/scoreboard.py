"""Each player's line in a round's result: their rank, the cards left, and their figures."""

from textual.geometry import Region, Size

from uno_client.text.i18n import _
from uno_client.text.safe import safe
from uno_client.text.scores import placing_note, score_text, signed
from uno_client.tui.table.draw.canvas import Canvas, Cells, Sprite
from uno_client.tui.table.draw.card_art import card_face
from uno_client.tui.table.draw.scene import Scene
from uno_client.tui.wrapping import flow
from uno_protocol.messages import Placing, Result

_BAR = 10


def scoreboard(scene: Scene, result: Result, width: int, card: Size, spacing: int) -> Sprite:
    """In a narrow window the cards go under the name."""
    palette, narrow = scene.palette, scene.layout.narrow
    placings = result.placings
    names = [scene.muted(f"{each.rank:2} ") + player_name(scene, each) for each in placings]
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


def player_name(scene: Scene, placing: Placing) -> Cells:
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
