"""One card at any size, from a three-cell chip to a full face with its oval."""

from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from rich.cells import cell_len
from textual.geometry import Size

from uno_client.text.cards import face_name
from uno_client.text.i18n import language
from uno_client.text.safe import safe
from uno_client.tui.look import Look
from uno_client.tui.table.draw.canvas import Canvas, Pen, Sprite, blend, cells, shade
from uno_client.tui.table.draw.card_font import BACK, LARGE, NARROW, SMALL
from uno_client.tui.table.draw.card_labels import (
    card_index,
    card_symbol,
    design_of,
    short_name,
    suit_of,
)
from uno_protocol.cards import WILD, Card, Color, color_of, kind_of

FULL = Size(14, 10)
BIG = Size(10, 8)
MEDIUM = Size(7, 5)

_WORDED = ("skip", "skip_all", "discard_all", "flip", "roulette")  # their symbols need a name
_DARK_OVAL = "#0c0a12"

Shading: TypeAlias = Literal["plain", "faded", "picked"]


class _Inks(NamedTuple):
    fill: str
    ink: str
    oval: str
    on_oval: str
    suits: tuple[str, ...]


def card_face(
    card: Card, size: Size, look: Look, shading: Shading = "plain", named: Color | None = None
) -> Sprite:
    """Draws a card. A wild is filled with the colour `named` for it; other cards ignore that."""
    return _face(card, size, look, shading, None if color_of(card) else named, language())


@lru_cache(512)
def _face(
    card: Card, size: Size, look: Look, shading: Shading, named: Color | None, _language: str
) -> Sprite:
    inks = _inks(suit_of(named or card), size, look, shading)
    canvas = _blank(size, look, inks)
    letter, pen = safe(card[:1]), Pen(inks.ink, inks.fill, bold=True)
    if size.height == 1:
        canvas.put(0, 0, cells(card_index(card, look, width=size.width), pen))
        return canvas.sprite()
    margin = int(size.width >= 5)
    drawn = not look.ascii and _big_face(canvas, card, look, inks, card == WILD and not named)
    if not drawn:
        inner = size.width - 2 * _outlined(size, look)
        # Alone in the middle of a card, a Skip's symbol reads as a slashed 0.
        worded = look.ascii or card == WILD or (design_of(card) in _WORDED and inner >= 5)
        worded |= design_of(card) == "skip" and size.width >= 5
        word = _word(card, inner) if worded else None
        canvas.center(size.region, size.height // 2, cells(word or card_symbol(card, look), pen))
    index = card_index(card, look, " ", size.width - margin) if drawn else letter
    canvas.put(margin, 0, cells(index, pen))
    if letter == WILD and not (look.colorless or named or (drawn and card == WILD)):
        _rainbow(canvas, card, look, inks)
    elif size.height >= 5:
        corner = index if size.height > 5 else letter
        canvas.put(size.width - margin - len(corner), size.height - 1, cells(corner, pen))
    return canvas.sprite()


@lru_cache(16)
def card_back(size: Size, look: Look) -> Sprite:
    suits = look.palette.suits
    inks = _inks(WILD, size, look, "plain")
    canvas = _blank(size, look, inks)
    plain = look.ascii or look.colorless
    if look.deck == "no_mercy" and size.height >= MEDIUM.height:
        _merciless_back(canvas, look, inks)
    elif size in (FULL, BIG) and not plain:
        _oval(canvas, inks.fill, (suits["R"],) * 4, tilt=0.3)
        if size == FULL:
            _print_big(canvas, LARGE[BACK], suits["Y"])
        else:
            canvas.center(size.region, 3, cells("UNO!", Pen(suits["Y"], bold=True)))
    else:
        canvas.box(size.region, look.glyphs.box, Pen(inks.ink if plain else suits["R"]))
        pen = Pen(inks.ink if look.colorless else suits["Y"], bold=True)
        canvas.center(size.region, size.height // 2, cells("UNO", pen))
    return canvas.sprite()


def _merciless_back(canvas: Canvas, look: Look, inks: _Inks) -> None:
    """Draws No Mercy's name, over three claw marks where the terminal can shade them."""
    area, suits = canvas.area, look.palette.suits
    if look.shades and not look.ascii:
        pitch = canvas.width / 3

        def color_at(x: float, y: float) -> str:
            mark, off = divmod(x + y * 0.9 + pitch * 1.5, pitch)
            half_width = pitch * 0.3 * (1 - (2 * y / canvas.height) ** 2)
            return suits["R"] if 0 <= mark < 3 and abs(off - pitch / 2) < half_width else _DARK_OVAL

        shade(canvas, area, color_at)
        pen = Pen(look.palette.paper, _DARK_OVAL, bold=True)
    else:
        canvas.box(area, look.glyphs.box, pen := Pen(inks.ink, None, bold=True))
    for row, word in enumerate(("NO", "MERCY"), (canvas.height - 1) // 2):
        canvas.center(area, row, cells(word, pen))


def _word(card: Card, width: int) -> str | None:
    """The longest that fits of an action's name, its short name and its initial."""
    short = short_name(card)
    return short and next((w for w in (face_name(card), short) if cell_len(w) <= width), short[0])


def _inks(suit: str, size: Size, look: Look, shading: Shading) -> _Inks:
    palette = look.palette
    fill, ink = palette.suits[suit], palette.inks[suit]
    if look.colorless:
        if shading == "picked":
            fill, ink = ink, fill
        elif not _outlined(size, look):
            fill = palette.panel
        return _Inks(fill, ink, fill, ink, ())
    # A fill too pale for white print is too pale to print on white.
    on_oval = fill if ink == palette.paper else blend(fill, ink, 0.3 if look.shades else 1)
    oval, suits = palette.paper, tuple(palette.suits[color] for color in look.colors)
    if look.dark_side:
        oval, on_oval = _DARK_OVAL, (look.night or palette).tints[suit]
    if shading != "faded" or not look.shades:
        return _Inks(fill, ink, oval, on_oval, suits)

    def fade(color: str) -> str:
        return blend(color, palette.background, 0.42)

    fill = fade(fill)
    # White print, faded as much as its card, could not be read.
    ink = blend(palette.text, fill, 0.25) if ink == palette.paper else fade(ink)
    oval = blend(fade(oval), fill, 0.3) if palette.dark else fade(oval)
    return _Inks(fill, ink, oval, fade(on_oval), tuple(map(fade, suits)))


def _outlined(size: Size, look: Look) -> bool:
    return (look.ascii or look.colorless) and size.width >= 5 and size.height >= 3


def _blank(size: Size, look: Look, inks: _Inks) -> Canvas:
    canvas = Canvas(*size, inks.fill)
    if _outlined(size, look):
        box = look.glyphs.double_box if look.dark_side and not look.ascii else look.glyphs.box
        canvas.box(size.region, box, Pen(inks.ink))
    return canvas


def _big_face(canvas: Canvas, card: Card, look: Look, inks: _Inks, quartered: bool) -> bool:
    """Draws the large face, or returns False if it won't fit. `quartered`: in four colours."""
    face, ink = design_of(card), inks.ink
    font = LARGE if canvas.width >= BIG.width else SMALL if canvas.width >= MEDIUM.width else NARROW
    if canvas.width >= FULL.width and not look.colorless:
        _oval(canvas, inks.fill, inks.suits if quartered else (inks.oval,) * 4)
        ink = inks.on_oval
    elif quartered and canvas.width >= MEDIUM.width and not look.colorless:
        _four_squares(canvas, inks)
    elif face in _WORDED and font is SMALL and canvas.height >= 5:
        _banner(canvas, card, look, inks)
    elif canvas.height < 5 or face not in font or canvas.width < 5 or quartered:
        return False
    turns_too = kind_of(card).reverses and kind_of(card).penalty
    if (face in _WORDED or turns_too) and canvas.width == BIG.width:
        name = short_name(card) or "◄━━━━►"
        canvas.center(canvas.area, 6, cells(name, Pen(ink, None, True)))
    if face in font and not quartered:
        _print_big(canvas, font[face], ink)
    return True


def _banner(canvas: Canvas, card: Card, look: Look, inks: _Inks) -> None:
    """Draws the card's name on a band: thick for a Skip, or else between rows of its symbol."""
    name, sign = short_name(card) or "", card_symbol(card, look)[0]
    if design_of(card) == "skip":
        name += sign
        _print_big(canvas, ("▄" * 5, "█" * 5, "▀" * 5), inks.ink)
    else:
        _print_big(canvas, (f"{sign} {sign} {sign}", "█" * 5, f"{sign} {sign} {sign}"), inks.ink)
    canvas.center(canvas.area, 2, cells(name, Pen(inks.fill, inks.ink, True)))


def _print_big(canvas: Canvas, rows: tuple[str, ...], ink: str) -> None:
    x, y = (canvas.width - len(rows[0])) // 2, (canvas.height - len(rows)) // 2
    for row, line in enumerate(rows, y):
        for column, character in enumerate(line, x):
            if character != " ":
                canvas.put(column, row, cells(character, Pen(ink)))


def _oval(canvas: Canvas, fill: str, quarters: tuple[str, ...], tilt: float = 0.55) -> None:
    area = canvas.area.shrink((1, 1, 1, 1))

    def color_at(x: float, y: float) -> str:
        across, down = 2 * x / area.width, 2 * y / area.height
        inside = across**2 + down**2 + tilt * across * down <= 1
        return _quarter(quarters, x, y) if inside else fill

    shade(canvas, area, color_at)


def _four_squares(canvas: Canvas, inks: _Inks) -> None:
    area = canvas.area.shrink((1, 1, 1, 1))
    shade(canvas, area, lambda x, y: _quarter(inks.suits, x, y) if abs(x) > 0.5 else inks.fill)


def _quarter(colors: tuple[str, ...], x: float, y: float) -> str:
    red, yellow, green, blue = colors
    return (green if x > 0 else yellow) if y > 0 else (blue if x > 0 else red)


def _rainbow(canvas: Canvas, card: Card, look: Look, inks: _Inks) -> None:
    """Draws the four colours along the foot of a wild that shows them nowhere else."""
    if canvas.height < 3 and card != WILD:
        return
    width = canvas.width
    stripes = [inks.suits[4 * half // (2 * width)] for half in range(2 * width)]
    for x in range(width):
        pen = Pen(stripes[2 * x + 1], stripes[2 * x])
        canvas.put(x, canvas.height - 1, cells(" " if look.ascii else "▐", pen))
