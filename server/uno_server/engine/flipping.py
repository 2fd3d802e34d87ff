"""Cards with two faces, and the Flip that turns them over."""

from collections.abc import Iterable
from functools import cache

from uno_protocol.cards import Card, color_of
from uno_protocol.events import SIDES, Flipped
from uno_server.engine.round import Round


class TwoSided(str):
    """A card's face in play, as every rule reads it, which also knows the card's back.

    msgspec refuses to encode a subclass of `str`, so no message can carry a back by mistake. What
    leaves the engine is `str(card)`, or a back that is meant to be seen.
    """

    __slots__ = ("back",)
    back: Card


def two_sided(face: Card, back: Card) -> Card:
    card = TwoSided(face)
    card.back = back
    return card


def back_of(card: Card) -> Card:
    assert isinstance(card, TwoSided)
    return card.back


def spell(card: Card) -> str:
    """Writes a card with its back, if it has one: `R5/T3`."""
    return f"{card}/{card.back}" if isinstance(card, TwoSided) else card


@cache  # so that all rounds share one of each card
def read_card(spelt: str) -> Card:
    face, _, back = spelt.partition("/")
    return two_sided(face, back) if back else face


def turned(cards: Iterable[Card]) -> list[Card]:
    return [two_sided(back_of(card), str(card)) for card in cards]


def flip(round: Round, seat: int) -> None:
    """Each pile turns as one stack, so its bottom card comes to the top."""
    round.side = 1 - round.side
    round.hands = [turned(hand) for hand in round.hands]
    round.pile, round.draw_pile = turned(round.pile[::-1]), turned(round.draw_pile[::-1])
    top = str(round.pile[-1])
    round.color = color_of(top)
    round.events.append(Flipped(seat, SIDES[round.side], top))
    if round.color is None and round.is_in(seat):
        round.turn, round.naming = seat, "flip"
