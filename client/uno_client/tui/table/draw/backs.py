"""The backs of the others' cards, under Flip: beside each seat, or above the log."""

from functools import lru_cache
from itertools import groupby

from uno_client.text.i18n import _, language
from uno_client.tui.look import Look
from uno_client.tui.table.draw.canvas import Canvas, Cells, cells, packed
from uno_client.tui.table.draw.card_labels import (
    card_index,
    card_symbol,
    chip_lines,
    chip_pen,
    suit_of,
)
from uno_client.tui.table.draw.scene import Scene
from uno_client.tui.table.input.keys import LETTERS, Gesture, Intent
from uno_protocol.cards import Card, color_of
from uno_protocol.messages import Hand

_LONGEST_NAME = 8


def draw_backs(canvas: Canvas, scene: Scene, hand: Hand) -> None:
    layout = scene.layout
    for seat, cards in enumerate(hand.backs if layout.backs else ()):
        area = layout.backs[scene.place_of(seat)]
        canvas.clickable(area, Gesture(Intent.BACKS))
        if seat == hand.seat:
            words = scene.muted(_("Only the others see your backs."))
            canvas.put(area.x, area.y, words if len(words) <= area.width else ())
            continue
        if layout.ring:
            own_line = area.height > 2
            name = scene.strong(scene.names[seat], scene.seat_color(seat))
            name = scene.clip(name, area.width if own_line else _LONGEST_NAME)
            canvas.put(area.x, area.y, name)
            area = area.shrink((1, 0, 0, 0) if own_line else (0, 0, 0, len(name) + 1))
        lines = _fitted(tuple(cards), area.width, area.height, scene.look, language())
        canvas.blit(area.x, area.y, lines[: area.height])
        if len(lines) > area.height:
            key = LETTERS[Intent.BACKS]
            more = scene.badge(f"{scene.glyphs.ellipsis} {key}", scene.palette.text)
            canvas.put(area.right - len(more), area.bottom - 1, more)


@lru_cache(64)
def _fitted(
    cards: tuple[Card, ...], width: int, rows: int, look: Look, _language: str
) -> list[Cells]:
    """A chip for each card if all fit; otherwise a tighter form that names each colour once."""
    lines = chip_lines(cards, width, look)
    if len(lines) <= rows:
        return lines
    parts = []
    for color, same in groupby(cards, color_of):
        for at, card in enumerate(same):
            index = card_index(card, look, " " * bool(color))
            text = card_symbol(card, look) if at and color else index
            edge = "|" if look.colorless and not at else ""
            parts.append(cells(f"{edge}{text} ", chip_pen(suit_of(card), look)))
    return packed(parts, width, ())
