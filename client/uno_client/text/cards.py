"""What cards and colours are called."""

from collections.abc import Iterable

from uno_client.text.i18n import N_, _
from uno_client.text.marked import Marked, Span, marked_list
from uno_client.text.safe import safe
from uno_protocol.cards import WILD, Card, Color, KindName, color_of, face_of, kind_of, sort_cards

_COLORS = {
    "R": N_("Red"),
    "Y": N_("Yellow"),
    "G": N_("Green"),
    "B": N_("Blue"),
    "P": N_("Pink"),
    "T": N_("Teal"),
    "O": N_("Orange"),
    "V": N_("Violet"),
}
_KINDS: dict[KindName, str] = {
    "skip": N_("Skip"),
    "skip_all": N_("Skip Everyone"),
    "reverse": N_("Reverse"),
    "discard_all": N_("Discard All"),
    "flip": N_("Flip"),
    "wild": N_("Wild"),
    "reverse_draw": N_("Reverse +{count}"),
    "draw_color": N_("Draw Colour"),
    "roulette": N_("Colour Roulette"),
    "shuffle": N_("Shuffle Wild"),
    "swap": N_("Swap Hands"),
}


def color_name(color: Color) -> str:
    return _(_COLORS[color]) if color in _COLORS else safe(color)


def face_name(card: Card) -> str:
    kind = kind_of(card)
    if kind.name in _KINDS:
        return _(_KINDS[kind.name]).format(count=kind.penalty)
    if kind.name == "unknown":
        return safe(face_of(card))
    return f"+{kind.penalty}" if kind.penalty else face_of(card)


def card_name(card: Card) -> str:
    if color := color_of(card):
        if color not in _COLORS:
            return safe(card)
        return _("{color} {face}").format(color=color_name(color), face=face_name(card))
    if kind_of(card).penalty:
        return _("Wild {face}").format(face=face_name(card))
    return face_name(card)


def marked_card(card: Card) -> Marked:
    return Marked(Span(card_name(card), color_of(card) or WILD))


def marked_color(color: Color) -> Marked:
    return Marked(Span(color_name(color), color if color in _COLORS else None))


def card_list(cards: Iterable[Card]) -> Marked:
    """Lists the cards by name, sorted as a hand is shown."""
    return marked_list(map(marked_card, sort_cards(cards)))
