"""The player's own cards. Playable ones stand taller; the cursor frames one and explains it."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region, Size

from uno_client.play.draft import Held
from uno_client.text.cards import card_name
from uno_client.text.i18n import _
from uno_client.tui.table.draw.canvas import Canvas, Pen, cells, narrowed
from uno_client.tui.table.draw.card_art import BIG, FULL, MEDIUM, Shading, card_face
from uno_client.tui.table.draw.card_labels import card_index, suit_of
from uno_client.tui.table.draw.scene import Scene
from uno_client.tui.table.input.keys import Gesture, Intent
from uno_protocol.messages import Hand

_SMALL_SIZES = (Size(5, 5), Size(5, 3), Size(3, 4), Size(5, 2), Size(3, 2), Size(3, 1))


class HandLayout(NamedTuple):
    """Where the cards go. The area's last row is left for the name of the chosen card."""

    area: Region
    card: Size
    columns: int
    rows: int
    pitch: int  # from one row of cards to the next

    @property
    def lifts(self) -> bool:
        """Whether there is room to raise a playable card by a whole row."""
        return self.rows == 1 and self.area.height >= self.card.height + 3

    @property
    def rows_shown(self) -> int:
        return min(self.rows, max(1, (self.area.height - 1) // self.pitch))

    def first_row(self, cursor: int) -> int:
        """The top row shown, which is 0 unless the hand is so large that it turns pages."""
        return cursor // self.columns // self.rows_shown * self.rows_shown

    def place(self, index: int, cursor: int) -> Region | None:
        row, column = divmod(index, self.columns)
        row -= self.first_row(cursor)
        if not 0 <= row < self.rows_shown:
            return None
        step = self.card.width + 1
        x = self.area.x + (self.area.width - self.columns * step + 2) // 2 + column * step
        bottom = self.area.bottom - 1 - (self.rows_shown - 1 - row) * self.pitch
        return Region(x, bottom - self.card.height, *self.card)


@lru_cache(32)
def lay_out_hand(area: Region, count: int) -> HandLayout:
    """Finds the largest cards at which the whole hand fits. If none do, the hand turns pages."""
    count = max(count, 1)
    for card in (FULL, BIG, MEDIUM, *_SMALL_SIZES):
        width = area.width - (card.height == 1)  # a chip has no margin for the cursor to lie on
        rows = ceil(count / max(1, width // (card.width + 1)))
        fitted = HandLayout(area, card, ceil(count / rows), rows, card.height + 1)
        if fitted.lifts or (rows * fitted.pitch < area.height and (rows > 1 or card.height < 3)):
            return fitted
    return fitted._replace(pitch=1)


def draw_hand(canvas: Canvas, scene: Scene, hand: Hand) -> None:
    cursor, look, draft = scene.chooser.cursor.index, scene.look, scene.controls.draft
    layout = lay_out_hand(scene.layout.hand, len(scene.held))
    choosing = bool(hand.playable or hand.actions) and not scene.controls.owes_color
    picked, turned = None, scene.animation.turned_over(scene.now)
    for index, held in enumerate(scene.held):
        if (place := layout.place(index, cursor)) is None:
            continue
        raised = bool(held.order) if draft else held.playable
        if raised and layout.lifts:
            place = place.translate((0, -1))
        elif raised:
            _mark_raised(canvas, scene, layout, place, held)
        useful = held.playable or held.order or held.goes_with
        shading: Shading = "faded" if choosing and not useful else "plain"
        if index == cursor:
            picked = place, held, raised
            shading = "picked" if look.colorless else shading
        face = card_face(held.card, layout.card, look, shading)
        canvas.blit(place.x, place.y, narrowed(face, turned))
        canvas.clickable(place, Gesture(Intent.CARD, index))
        _draw_marks(canvas, scene, place, held, _may_join(scene, hand, index))
    if picked:
        _frame(canvas, scene, layout, *picked)
        _caption(canvas, scene, layout, *picked[:2])


def _may_join(scene: Scene, hand: Hand, index: int) -> bool:
    """Whether the card could join the set being gathered, or one led by the chosen card."""
    held, chosen = scene.held[index], scene.chosen
    if draft := scene.controls.draft:
        return draft.gathering and held.playable
    partners = hand.sets.get(chosen.card, ()) if chosen else ()
    return held.card in partners and index != scene.chooser.cursor.index


def _mark_raised(
    canvas: Canvas, scene: Scene, layout: HandLayout, place: Region, held: Held
) -> None:
    look = scene.look
    color = look.palette.text if look.colorless else look.palette.suits[suit_of(held.card)]
    if layout.pitch == 1:
        canvas.put(place.x - 1, place.y, scene.plain(look.glyphs.pointer))
    else:
        cap = ("^" if look.ascii else "▄") * place.width
        canvas.put(place.x, place.y - 1, cells(cap, Pen(color)))


def _draw_marks(canvas: Canvas, scene: Scene, place: Region, held: Held, joins: bool) -> None:
    """Draws the card's most important mark at its top right, and a second below if it fits."""
    if not (joins or held.order or held.goes_with or held.bluff or held.new or held.no_finish):
        return
    palette, glyphs, draft = scene.palette, scene.glyphs, scene.controls.draft
    in_set = held.order and draft and (draft.gathering or len(draft.cards) > 1)
    marks = [
        (in_set, str(held.order), palette.text),
        (held.goes_with and held is not scene.chosen, glyphs.discard, palette.accent),
        (joins, "+", palette.text),
        (held.bluff, "!", palette.danger),
        (held.new, glyphs.star, palette.text),
        (held.no_finish, glyphs.no_finish, palette.danger),
    ]
    full = cell_len(card_index(held.card, scene.look)) >= place.width
    x = place.right - 1 + (place.height == 1 and full)
    shown = [cells(sign, Pen(palette.background, paper, True)) for on, sign, paper in marks if on]
    row = int(place.width == 5 and place.height > 3)  # beside "R 3", a 2 would read as 32
    canvas.blit(x, place.y + row, shown[: min(2, place.height)])


def _frame(
    canvas: Canvas, scene: Scene, layout: HandLayout, place: Region, held: Held, raised: bool
) -> None:
    """Draws the cursor round a card. At the window's edge it lies on the card's own margin."""
    look, pen = scene.look, Pen(scene.palette.text)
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
    elif raised:
        cap = cells("▀" * place.width, pen._replace(paper=look.palette.suits[suit_of(held.card)]))
        canvas.put(place.x - 1, place.y - 1, cells("▐", pen) + cap + cells("▌", pen))
    else:
        canvas.put(place.x - 1, place.y - 1, cells(f"▗{'▄' * place.width}▖", pen))


def _caption(canvas: Canvas, scene: Scene, layout: HandLayout, place: Region, held: Held) -> None:
    """Draws the chosen card's name under it, and what it does on whichever side has room."""
    area, palette, glyphs = layout.area, scene.palette, scene.glyphs
    over_another = place.bottom < area.bottom - 1 and layout.rows > 1
    words = [f"{glyphs.up} " * over_another + card_name(held.card)]
    if held.bluff or held.new:
        words.append(_("bluff") if held.bluff else _("new"))
    if held.no_finish:
        words.append(glyphs.no_finish + " " + _("not as your last card"))
    if layout.rows_shown < layout.rows:
        page = layout.first_row(scene.chooser.cursor.index) // layout.rows_shown + 1
        words.append(f"{glyphs.up}{glyphs.down} {page}/{ceil(layout.rows / layout.rows_shown)}")
    color = palette.danger if held.bluff else palette.text
    label = scene.badge(f" {glyphs.dot} ".join(words), color)
    # A narrow window shows the effect in the prompt instead.
    effect = () if scene.layout.narrow else scene.muted(f" {scene.effect} ")
    x = min(place.x + (place.width - len(label)) // 2, area.right - len(label))
    if x + len(label) + len(effect) > area.right and x - len(effect) >= area.x:
        x, line = x - len(effect), effect + label
    else:
        line = scene.clip(label + effect[:-1], area.width)
    canvas.put(max(area.x, min(x, area.right - len(line))), area.bottom - 1, line)
