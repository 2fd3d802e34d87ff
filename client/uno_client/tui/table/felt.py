"""The middle of the table. Its rim has the colour in force, and shows which way play goes."""

from functools import lru_cache

from textual.geometry import Region, Size

from uno_client.text.cards import color_name
from uno_client.text.i18n import _
from uno_client.tui.look import Look
from uno_client.tui.table import motion
from uno_client.tui.table.canvas import Canvas, Cell, Pen, Sprite, blend, cells
from uno_client.tui.table.card_art import FULL, MEDIUM, card_back, card_face, suit_pen
from uno_client.tui.table.commands import Command
from uno_client.tui.table.scene import Scene
from uno_protocol.cards import WILDS, Color
from uno_protocol.messages import Table


def pile_places(area: Region) -> tuple[Region, Region]:
    """Of the draw pile and the discards."""
    card = FULL if area.height >= 14 and area.width >= 60 else MEDIUM
    card = card if area.height >= 5 else Size(5, max(1, min(area.height, 3)))
    x, y = area.x + area.width // 2 - 2, area.y + (area.height - card.height) // 2
    gap = 2 if card == FULL else 1
    x += 2 * (area.width >= 70)
    return Region(x - gap - card.width, y, *card), Region(x + gap, y, *card)


def draw_felt(canvas: Canvas, scene: Scene, table: Table) -> None:
    area, look, moments = scene.layout.felt, scene.look, scene.moments
    if area.height >= 7:
        canvas.blit(area.x, area.y, _cloth(area.size, look, table.color, table.direction))
    deck, pile = pile_places(area)
    if table.draw_count:
        canvas.blit(deck.x, deck.y, card_back(deck.size, look))
    else:
        canvas.box(deck, look.glyphs.box, Pen(look.palette.muted))
    canvas.spot(deck, Command("draw"))

    flying = motion.card_in_flight(scene)
    if moments.covered and pile.size == FULL and not flying:
        canvas.blit(pile.x - 2, pile.y + 1, card_face(moments.covered, FULL, look, "faded"))
    if top := moments.covered if flying else table.top:
        named = table.color if top in WILDS and not flying else None
        canvas.blit(pile.x, pile.y, card_face(top, pile.size, look, named=named))
    else:
        canvas.box(pile, look.glyphs.box, Pen(look.palette.muted))

    middle = deck.y + deck.height // 2
    margin = 3 if pile.size == FULL else 2
    for y, line in enumerate((scene.plain(str(table.draw_count), True), scene.muted(_("left")))):
        canvas.put(deck.x - margin - len(line), middle + y - (deck.height > 1), line)
    color = color_name(table.color) if table.color else _("Any colour")
    pen = suit_pen(table.color or "W", look)
    x = pile.right + margin
    canvas.put(x, middle - 1, cells(f" {color} ", pen))
    canvas.put(x, middle, scene.muted(_("{count} played").format(count=table.pile_count)))
    if table.penalty:
        penalty = _("+{count} due").format(count=table.penalty)
        canvas.put(x, middle + 1, scene.badge(penalty, look.palette.danger))
    if moments.headline:
        y = max(area.y, pile.y - 2)
        stamp = motion.stamp_cells(scene, moments.headline)
        canvas.center(deck.union(pile), y - pile.y, stamp)


@lru_cache(12)
def _cloth(size: Size, look: Look, color: Color | None, direction: int) -> Sprite:
    palette = look.palette
    canvas = Canvas(*size, palette.background)
    tint = palette.tints[color] if color else palette.muted
    if look.ascii or not look.shades:
        canvas.box(size.region, look.glyphs.box, Pen(tint))
        rows = (0, size.height - 1)
    else:
        suit = palette.suits[color] if color else palette.muted
        _weave(canvas, palette.background, blend(palette.felt, suit, 0.1), suit)
        rows = (1, size.height - 2)
    arrows = (look.glyphs.right, look.glyphs.left)[::direction]
    for y, arrow in zip(rows, arrows, strict=True):
        marks = cells(arrow * 3, Pen(tint, None, bold=True))
        inset = max(5, size.width // 6) if size.height > 9 else 5
        canvas.put(inset, y, marks)
        canvas.put(size.width - inset - 3, y, marks)
    return canvas.sprite()


def _weave(canvas: Canvas, outside: str, cloth: str, rim: str) -> None:
    """A rounded table, in square dots: two to a cell, with the edges blended smooth."""
    width, height = canvas.width, canvas.height * 2
    radius = min(height / 2 - 0.5, 5 if height < 20 else height / 3)

    def dot(x: int, y: int) -> str:
        across = abs(x + 0.5 - width / 2) - (width / 2 - radius)
        down = abs(y + 0.5 - height / 2) - (height / 2 - radius)
        reach = (max(across, 0) ** 2 + max(down, 0) ** 2) ** 0.5
        depth = radius - reach
        if depth >= 1.5:
            return cloth
        glow = blend(cloth, rim, 0.6)
        if depth >= 0.5:
            return blend(glow, cloth, round(depth - 0.5, 1))
        return blend(outside, glow, round(max(0, depth + 0.5), 1))

    def cell(x: int, y: int) -> Cell:
        upper, lower = dot(x, 2 * y), dot(x, 2 * y + 1)
        return (" ", "", lower, False) if upper == lower else ("▄", lower, upper, False)

    canvas.rows = [[cell(x, y) for x in range(width)] for y in range(canvas.height)]
