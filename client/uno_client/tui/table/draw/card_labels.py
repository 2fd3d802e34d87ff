"""A card in a few cells: its letter and symbol, its short name, and its chip."""

from collections.abc import Iterable

from rich.cells import cell_len

from uno_client.text.i18n import pgettext
from uno_client.text.safe import safe
from uno_client.tui.look import Look
from uno_client.tui.palettes import SUITS
from uno_client.tui.table.draw.canvas import Cells, Pen, cells, packed
from uno_protocol.cards import WILD, Card, color_of, face_of, kind_of


def suit_of(card: str) -> str:
    """The palette's key for a card or a colour. A suit that we don't know counts as wild."""
    return card[:1] if card and card[0] in SUITS else WILD


def card_index(card: Card, look: Look, gap: str = "", width: int = 5) -> str:
    """The suit's letter and the face's symbol. A wild drops its letter to fit `width`."""
    symbol = card_symbol(card, look)
    index = (safe(card[:1]) + gap + symbol).strip()
    return index if cell_len(index) <= width or color_of(card) else symbol


def card_symbol(card: Card, look: Look) -> str:
    """The face's symbol: at most two cells for our own cards, or three for a wild."""
    if look.ascii and card != WILD and (name := short_name(card)) and not name.isascii():
        return name[0]  # ASCII's own symbols are English initials
    glyphs, kind, design = look.glyphs, kind_of(card), design_of(card)
    if kind.penalty or kind.draws_for_color:
        turns = glyphs.left if look.ascii else glyphs.reverse  # "R+4" would be a red card
        return turns * kind.reverses + design
    return {
        "skip": glyphs.skip,
        "skip_all": glyphs.skip * 2,
        "reverse": glyphs.reverse,
        "discard_all": glyphs.discard * 2,
        "flip": glyphs.flip,
        "roulette": glyphs.roulette,
        "shuffle": glyphs.shuffle,
        "swap": glyphs.swap,
    }.get(design) or safe(card[1:])


def design_of(card: Card) -> str:
    """The card's key in the fonts: a number, an amount such as `+2`, or the name of its kind."""
    kind = kind_of(card)
    if kind.penalty or kind.draws_for_color:
        return f"+{kind.penalty or '?'}"
    return face_of(card) if kind.name == "number" else kind.name


def short_name(card: Card) -> str | None:
    """The name of an action card or a wild, in at most four cells."""
    return {
        "skip": pgettext("on a small card", "Skip"),
        "reverse": pgettext("on a small card", "Rev"),
        "wild": pgettext("on a small card", "Wild"),
        "shuffle": pgettext("on a small card", "Mix"),
        "swap": pgettext("on a small card", "Swap"),
        "skip_all": pgettext("on a small card", "All"),
        "discard_all": pgettext("on a small card", "Drop"),
        "flip": pgettext("on a small card", "Flip"),
        "roulette": pgettext("on a small card", "Spin"),
    }.get(design_of(card))


def suit_pen(suit: str, look: Look) -> Pen:
    """The pen for a label in a suit's colour, or in reverse video where there is no colour."""
    if look.colorless:
        return Pen(look.palette.background, look.palette.text, bold=True)
    return chip_pen(suit, look)


def chip_pen(suit: str, look: Look) -> Pen:
    return Pen(look.palette.inks[suit], look.palette.suits[suit], bold=True)


def chip(card: Card, look: Look) -> Cells:
    index = card_index(card, look)
    return cells(f"[{index}]" if look.colorless else f" {index} ", chip_pen(suit_of(card), look))


def chip_lines(cards: Iterable[Card], width: int, look: Look) -> list[Cells]:
    return packed((chip(card, look) for card in cards), width, cells(" ", Pen("")))
