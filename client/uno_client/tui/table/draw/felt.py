"""The middle of the table: the piles, on a cloth that shows the colour and the direction."""

from functools import lru_cache
from math import hypot

from textual.geometry import Region, Size

from uno_client.play.available import Command
from uno_client.text.cards import color_name
from uno_client.text.i18n import _, pgettext
from uno_client.tui.look import Look
from uno_client.tui.table.draw.canvas import Canvas, Pen, Sprite, blend, cells, narrowed, shade
from uno_client.tui.table.draw.card_art import BIG, FULL, MEDIUM, card_back, card_face
from uno_client.tui.table.draw.card_font import SMALL
from uno_client.tui.table.draw.card_labels import suit_of, suit_pen
from uno_client.tui.table.draw.motion import stamp_cells
from uno_client.tui.table.draw.scene import Scene
from uno_client.tui.table.input.keys import Gesture
from uno_protocol.cards import Color, kind_of
from uno_protocol.messages import Table

_RIMMED = 12  # rows; a lower table has no room for a rim


def pile_places(area: Region) -> tuple[Region, Region]:
    """Where the draw pile and the discards lie."""
    fitting = (
        card
        for card, (width, height) in ((FULL, (60, 14)), (BIG, (50, 10)), (MEDIUM, (0, 5)))
        if area.width >= width and area.height >= height
    )
    card = next(fitting, Size(5, max(1, min(area.height, 3))))
    x, y = area.x + area.width // 2 - 2, area.y + (area.height - card.height) // 2
    gap = 2 if card == FULL else 1
    x += 2 * (card == FULL or area.width >= 56)
    return Region(x - gap - card.width, y, *card), Region(x + gap, y, *card)


def draw_felt(canvas: Canvas, scene: Scene, table: Table) -> None:
    area, look, animation = scene.layout.felt, scene.look, scene.animation
    if area.height >= 7:
        suit = suit_of(table.color) if table.color and not scene.room.paused else None
        canvas.blit(area.x, area.y, _cloth(area.size, look, suit, table.direction))
    deck, pile = pile_places(area)
    turned = animation.turned_over(scene.now)
    if table.draw_back:
        back = card_face(table.draw_back, deck.size, look.turned_over(), "faded")
        canvas.blit(deck.x, deck.y, narrowed(back, turned))
        if deck.height > 2:  # labelled, so that nobody takes it for the card to match
            canvas.fill(deck.split_horizontal(-1)[1], look.palette.panel)
            canvas.center(deck, deck.height - 1, scene.clip(scene.plain(_("draw")), deck.width))
    elif table.draw_count:
        canvas.blit(deck.x, deck.y, card_back(deck.size, look))
    else:
        canvas.box(deck, look.glyphs.box, Pen(look.palette.muted))
    canvas.clickable(deck, Gesture(Command.DRAW))
    if scene.waiting == Gesture(Command.DRAW):
        canvas.box(deck, look.glyphs.heavy_box, Pen(look.palette.accent))

    flying = animation.card_in_flight(scene.now)
    if animation.covered and pile.size == FULL and not flying:
        canvas.blit(pile.x - 2, pile.y + 1, card_face(animation.covered, FULL, look, "faded"))
    if top := animation.covered if flying else table.top:
        named = None if flying else table.color
        face = card_face(top, pile.size, look, named=named)
        canvas.blit(pile.x, pile.y, narrowed(face, turned))
    else:
        canvas.box(pile, look.glyphs.box, Pen(look.palette.muted))
    _draw_captions(canvas, scene, table, deck, pile)


def _draw_captions(canvas: Canvas, scene: Scene, table: Table, deck: Region, pile: Region) -> None:
    """Draws the piles' sizes and the colour beside the piles, and the move's headline above."""
    palette, moment = scene.palette, scene.animation.moment
    middle = deck.y + deck.height // 2
    margin = 3 if pile.size == FULL else 2
    count, left = str(table.draw_count), pgettext("cards in the draw pile", "left")
    for y, line in enumerate((scene.plain(count, bold=True), scene.muted(left))):
        canvas.put(deck.x - margin - len(line), middle + y - (deck.height > 1), line)
    color = color_name(table.color) if table.color else _("Any colour")
    if table.naming:
        color = "?"
    pen = suit_pen(suit_of(table.color or ""), scene.look)
    x = pile.right + margin
    canvas.put(x, middle - 1, cells(f" {color} ", pen))
    if table.penalty or table.until:
        beside = Region(x, middle, scene.layout.felt.right - x, pile.bottom - middle)
        _draw_penalty(canvas, scene, table, beside)
    elif pile.height >= BIG.height:
        canvas.put(x, middle, scene.muted(_("{count} played").format(count=table.pile_count)))
    above = max(scene.layout.felt.y + scene.layout.ring, pile.y - 2) - pile.y
    if scene.room.paused:
        canvas.center(deck.union(pile), above, scene.badge(_("PAUSED"), palette.text))
    elif headline := moment and moment.headline:
        canvas.center(deck.union(pile), above, stamp_cells(scene, headline))


def _draw_penalty(canvas: Canvas, scene: Scene, table: Table, area: Region) -> None:
    """Draws the cards due, and a stack's total in large figures if there is room."""
    danger = scene.palette.danger
    due = _("+{count} due").format(count=table.penalty or "?")
    canvas.put(area.x, area.y + (area.height < 4), scene.badge(due, danger))
    stacked = table.top and table.penalty > kind_of(table.top).penalty
    if stacked and area.height >= 4 and not scene.look.ascii:
        first, *others = list(str(table.penalty))
        figures = zip(SMALL[f"+{first}"], *(SMALL[digit] for digit in others), strict=True)
        canvas.blit(area.x, area.y + 1, [scene.strong(" ".join(row), danger) for row in figures])


@lru_cache(12)
def _cloth(size: Size, look: Look, color: Color | None, direction: int) -> Sprite:
    palette = look.palette
    canvas = Canvas(*size, palette.background)
    tint = palette.tints[color] if color else palette.muted
    rows = (0, size.height - 1)
    if look.ascii or not look.shades:
        box = look.glyphs.double_box if look.dark_side else look.glyphs.box
        canvas.box(size.region, box, Pen(tint))
    else:
        suit = palette.suits[color] if color else palette.muted
        cloth = blend(palette.background, suit, 0.17) if palette.washes else palette.surface
        _fill_rounded(canvas, palette.background, cloth, rim=blend(palette.background, suit, 0.6))
        rows = (2, size.height - 3) if size.height >= _RIMMED else (1, size.height - 2)
    arrows = look.glyphs.onward[:: -1 if direction < 0 else 1]
    for y, arrow in zip(rows, arrows, strict=True):
        marks = cells(arrow * 3, Pen(tint, None, bold=True))
        inset = size.width // 6 if size.height >= _RIMMED else 3
        canvas.put(inset, y, marks)
        canvas.put(size.width - inset - 3, y, marks)
    return canvas.sprite()


def _fill_rounded(canvas: Canvas, outside: str, cloth: str, rim: str) -> None:
    """Paints the cloth with round corners. Lengths are in columns; a row is two columns tall."""
    rimmed = canvas.height >= _RIMMED
    half_width, half_height = canvas.width / 2, canvas.height - (0 if rimmed else 1)
    radius = min(half_height * 0.9, 16) if rimmed else 3

    def color_at(x: float, y: float) -> str:
        across, down = abs(x) - half_width + radius, abs(2 * y) - half_height + radius
        depth = radius - hypot(max(across, 0), max(down, 0))
        return outside if depth < 0 else rim if rimmed and depth < 1.1 else cloth

    shade(canvas, canvas.area, color_at)
