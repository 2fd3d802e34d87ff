"""Which cards go with which, for the engine and the bots alike. Clients go by `Hand`'s hints."""

from functools import cache

from uno_protocol.cards import Card, Color, color_of, face_of
from uno_protocol.decks import Deck


@cache
def matching(deck: Deck, top: Card | None, color: Color | None) -> frozenset[Card]:
    if top is None or color is None:
        return frozenset(deck.faces)
    face = face_of(top)
    return frozenset(c for c in deck.faces if color_of(c) in (color, None) or face_of(c) == face)


@cache
def of_color(deck: Deck, color: Color | None) -> frozenset[Card]:
    return frozenset(card for card in deck.faces if color and color_of(card) == color)


@cache
def bluffing(deck: Deck, test: str, top: Card | None, color: Color | None) -> frozenset[Card]:
    """The cards that make a play a bluff, if the hand holds one. `test` is `draw_four_test`."""
    if test == "any_card":
        return matching(deck, top, color) - deck.bluff_cards
    return of_color(deck, color)


@cache
def stacking_on(deck: Deck, stacking: str, card: Card) -> frozenset[Card]:
    """The draw cards that may be stacked on this one."""
    under = deck.kinds[card]
    if stacking == "off" or not under.penalty:
        return frozenset()
    if stacking == "twos":
        return deck.where(lambda k: k.penalty == under.penalty and not (k.wild or under.wild))
    if stacking == "same":
        return deck.where(lambda kind: kind.penalty == under.penalty)
    least = under.penalty if stacking == "higher" else 1
    return deck.where(lambda kind: kind.penalty >= least)


@cache
def deflecting(deck: Deck, color: Color | None) -> frozenset[Card]:
    return of_color(deck, color) & deck.where(lambda kind: kind.skips or kind.reverses)


@cache
def set_mates(deck: Deck, multi_play: str, first: Card) -> frozenset[Card]:
    """The cards that may follow this one in a set."""
    kind = deck.kinds[first]
    goes_alone = kind.wild or kind.flips or kind.takes_color
    if multi_play == "off" or goes_alone or (multi_play == "numbers" and kind.name != "number"):
        return frozenset()
    if multi_play == "identical":
        return frozenset({first})
    return frozenset(card for card in deck.faces if face_of(card) == face_of(first))


@cache
def no_finish(deck: Deck, last_card: str) -> frozenset[Card]:
    """The cards that may not empty a hand."""
    if last_card == "number":
        return deck.where(lambda kind: kind.name != "number")
    return deck.where(lambda kind: kind.wild and last_card == "no_wild")
