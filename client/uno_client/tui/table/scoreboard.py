"""Each player's line in a round's result: their rank, the cards left, and their figures."""

from textual.geometry import Region, Size

from uno_client.text.i18n import _
from uno_client.text.safe import safe
from uno_client.tui.table.canvas import Canvas, Cells, Sprite, flow
from uno_client.tui.table.card_art import card_face
from uno_client.tui.table.scene import Scene
from uno_protocol.cards import POINTS, sort_cards
from uno_protocol.messages import Result


def scoreboard(scene: Scene, result: Result, width: int, card: Size, spacing: int) -> Sprite:
    """In a narrow window the cards go under the name."""
    palette, narrow = scene.look.palette, scene.layout.narrow
    order = _ranking(scene, result)
    names = [_name(scene, result, seat, rank) for rank, seat in enumerate(order, 1)]
    columns = _figures(scene, result, order)
    widths = [max(map(len, column)) + 2 for column in columns]
    name_width = min(max(map(len, names)), 22, width - sum(widths)) + 2
    cards_x = 3 if narrow else name_width
    cards_width = width - cards_x - (0 if narrow else sum(widths))
    board = Canvas(width, 1, None)

    def put_figures(index: int, y: int) -> None:
        for at, column in enumerate(columns):
            board.put(width - sum(widths[at + 1 :]) - len(column[index]) - 1, y, column[index])

    put_figures(0, 0)
    board.put(cards_x, 0, () if narrow else scene.muted(_("Cards left")))
    for rank, seat in enumerate(order, 1):
        rows = flow(sort_cards(result.hands[seat]), cards_width, 1, lambda _card: card.width)
        pitch = card.height + (card.height > 1)
        height = max(1, len(rows) * pitch - (card.height > 1) + narrow)
        top = board.height + (spacing if rank > 1 else 0)
        board.grow(top + height - board.height)
        if seat in result.winners:
            board.fill(Region(0, top, width, height), palette.surface)
        y = top + ((card.height - 1) // 2 if rows and not narrow else 0)
        board.put(0, y, scene.clip(names[rank - 1], name_width - 2))
        put_figures(rank, y)
        for index, row in enumerate(rows):
            for x, held in row:
                face = card_face(held, card, scene.look)
                board.blit(cards_x + x, top + narrow + index * pitch, face)
        if not rows and not narrow:
            board.put(cards_x, y, scene.strong(_("went out"), palette.good))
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
    columns = [[scene.muted(_("Worth")), *(scene.plain(str(_held(result, s))) for s in order)]]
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
