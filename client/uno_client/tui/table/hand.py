"""The player's own cards. Playable ones stand taller; the cursor frames one and names it."""

from collections import Counter

from rich.cells import cell_len
from textual.geometry import Region

from uno_client.text.cards import card_name
from uno_client.text.i18n import _
from uno_client.tui.look import face_symbol
from uno_client.tui.table.canvas import Canvas, Pen, cells
from uno_client.tui.table.card_art import Tone, card_face
from uno_client.tui.table.commands import Command
from uno_client.tui.table.hand_layout import HandLayout, lay_out_hand
from uno_client.tui.table.scene import Scene
from uno_protocol.cards import DRAW_FOUR, Card
from uno_protocol.messages import Hand


def is_bluff(scene: Scene, card: Card | None) -> bool:
    """Only where it could be challenged."""
    hand = scene.state.hand
    playable = hand and hand.bluff and card == DRAW_FOUR and card in hand.playable
    return bool(playable and scene.room.rules.challenges)


def draw_hand(canvas: Canvas, scene: Scene, hand: Hand) -> None:
    cursor, look = scene.controls.cursor, scene.look
    layout = lay_out_hand(scene.layout.hand, len(cursor.cards))
    unmarked = Counter(scene.state.new_cards)
    choosing = bool(hand.playable or hand.actions)
    picked = None
    for index, card in enumerate(cursor.cards):
        new = unmarked[card] > 0
        unmarked[card] -= 1
        if (place := layout.place(index, cursor.index)) is None:
            continue
        playable = card in hand.playable
        if playable and layout.lifts:
            place = place.translate((0, -1))
        elif playable:
            _mark_playable(canvas, scene, layout, place, card)
        tone: Tone = "faded" if choosing and not playable else "plain"
        if index == cursor.index:
            picked = (place, card, new)
            tone = "picked" if look.colorless else tone
        canvas.blit(place.x, place.y, card_face(card, layout.card, look, tone))
        canvas.spot(place, Command("card", index))
        if new or is_bluff(scene, card):
            _mark(canvas, scene, place, card)
    if picked:
        _frame(canvas, scene, layout, *picked[:2], playable=picked[1] in hand.playable)
        _caption(canvas, scene, layout, *picked)


def _mark_playable(
    canvas: Canvas, scene: Scene, layout: HandLayout, place: Region, card: Card
) -> None:
    look = scene.look
    color = look.palette.text if look.colorless else look.palette.suits[card[0]]
    if layout.pitch == 1:
        canvas.put(place.x - 1, place.y, scene.plain(look.glyphs.pointer))
    else:
        cap = ("^" if look.ascii else "▄") * place.width
        canvas.put(place.x, place.y - 1, cells(cap, Pen(color)))


def _mark(canvas: Canvas, scene: Scene, place: Region, card: Card) -> None:
    palette, sign = scene.look.palette, "!" if is_bluff(scene, card) else scene.look.glyphs.star
    full = cell_len(card[0] + face_symbol(card, scene.look)) == place.width
    x = place.right - 1 + (place.height == 1 and full)
    paper = palette.danger if sign == "!" else palette.text
    canvas.put(x, place.y, cells(sign, Pen(palette.background, paper, bold=True)))


def _frame(
    canvas: Canvas, scene: Scene, layout: HandLayout, place: Region, card: Card, playable: bool
) -> None:
    """At the window's edge it lies on the card's own margin."""
    look, pen = scene.look, Pen(scene.look.palette.text)
    if layout.lifts:
        canvas.box(place.grow((1, 1, 1, 1)).intersection(layout.area), look.glyphs.heavy_box, pen)
        return
    right = min(place.right, layout.area.right - 1)
    for x, side in zip((place.x - 1, right), "[]" if look.ascii else "▐▌", strict=True):
        canvas.blit(x, place.y, [cells(side, pen)] * place.height)
    if layout.pitch == 1:
        return
    if look.ascii or look.colorless:
        canvas.center(place, -1, cells(look.glyphs.down, pen))
    elif playable:
        cap = cells("▀" * place.width, pen._replace(paper=look.palette.suits[card[0]]))
        canvas.put(place.x - 1, place.y - 1, cells("▐", pen) + cap + cells("▌", pen))
    else:
        canvas.put(place.x - 1, place.y - 1, cells(f"▗{'▄' * place.width}▖", pen))


def _caption(
    canvas: Canvas, scene: Scene, layout: HandLayout, place: Region, card: Card, new: bool
) -> None:
    area, palette, glyphs = layout.area, scene.look.palette, scene.look.glyphs
    over_another = place.bottom < area.bottom - 1 and layout.rows > 1
    words, bluff = [f"{glyphs.up} " * over_another + card_name(card)], is_bluff(scene, card)
    if bluff or new:
        words.append(_("bluff") if bluff else _("new"))
    if layout.rows_shown < layout.rows:
        page = layout.first_row(scene.controls.cursor.index) // layout.rows_shown + 1
        words.append(f"{glyphs.up}{glyphs.down} {page}/{-(-layout.rows // layout.rows_shown)}")
    label = scene.badge(f" {glyphs.dot} ".join(words), palette.danger if bluff else palette.text)
    x = min(place.x + (place.width - len(label)) // 2, area.right - len(label))
    canvas.put(max(area.x, x), area.bottom - 1, label)
