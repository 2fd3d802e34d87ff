"""What cards and colours are called."""

from collections.abc import Iterable

from uno_client.text.i18n import N_, _
from uno_client.text.marked import Marked, Span, marked_list
from uno_client.text.safe import safe
from uno_protocol.cards import WILD, Card, Color, KindName, color_of, face_of, kind_of, sort_cards

_COLORS = {"R": N_("Red"), "Y": N_("Yellow"), "G": N_("Green"), "B": N_("Blue")}
_KINDS: dict[KindName, str] = {
    "skip": N_("Skip"),
    "reverse": N_("Reverse"),
    "wild": N_("Wild"),
    "shuffle": N_("Shuffle Wild"),
    "swap": N_("Swap Hands"),
}


def color_name(color: Color) -> str:
    return _(_COLORS[color]) if color in _COLORS else safe(color)


def face_name(card: Card) -> str:
    kind = kind_of(card)
    if kind.name in _KINDS:
        return _(_KINDS[kind.name])
    return f"+{kind.penalty}" if kind.penalty else safe(face_of(card))


def card_name(card: Card) -> str:
    if color := color_of(card):
        if color not in _COLORS:
            return safe(card)
        return _("{color} {face}").format(color=color_name(color), face=face_name(card))
    return _("Wild +4") if kind_of(card).name == "wild_draw" else face_name(card)


def marked_card(card: Card) -> Marked:
    return Marked(Span(card_name(card), color_of(card) or WILD))


def marked_color(color: Color) -> Marked:
    return Marked(Span(color_name(color), color if color in _COLORS else None))


def card_list(cards: Iterable[Card]) -> Marked:
    """Every card, sorted as a hand is shown."""
    return marked_list(map(marked_card, sort_cards(cards)))
