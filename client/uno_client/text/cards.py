"""What cards and colours are called."""

from collections.abc import Iterable

from uno_client.text.i18n import N_, _
from uno_client.text.marked import Marked, Span, marked_list
from uno_client.text.safe import safe
from uno_protocol.cards import (
    COLOR_OF,
    DRAW_FOUR,
    FACE_OF,
    REVERSE,
    SHUFFLE_WILD,
    SKIP,
    SWAP_WILD,
    WILD,
    Card,
    Color,
    sort_cards,
)

_COLORS = {"R": N_("Red"), "Y": N_("Yellow"), "G": N_("Green"), "B": N_("Blue")}
_FACES = {
    SKIP: N_("Skip"),
    REVERSE: N_("Reverse"),
    WILD: N_("Wild"),
    SHUFFLE_WILD: N_("Shuffle Wild"),
    SWAP_WILD: N_("Swap Hands"),
}


def color_name(color: Color) -> str:
    return _(_COLORS[color]) if color in _COLORS else safe(color)


def face_name(card: Card) -> str:
    face = FACE_OF[card]
    if face in _FACES:
        return _(_FACES[face])
    return "+4" if card == DRAW_FOUR else safe(face)


def card_name(card: Card) -> str:
    if color := COLOR_OF[card]:
        return _("{color} {face}").format(color=color_name(color), face=face_name(card))
    return _("Wild +4") if card == DRAW_FOUR else face_name(card)


def marked_card(card: Card) -> Marked:
    return Marked(Span(card_name(card), COLOR_OF[card] or WILD))


def marked_color(color: Color) -> Marked:
    return Marked(Span(color_name(color), color if color in _COLORS else None))


def card_list(cards: Iterable[Card]) -> Marked:
    """Every card, sorted as a hand is shown."""
    return marked_list(map(marked_card, sort_cards(cards)))
