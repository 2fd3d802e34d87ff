"""The decks, as tables. A room's own is `Rules.cards`."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Final, TypeAlias

from uno_protocol.cards import (
    DARK_COLORS,
    USUAL_COLORS,
    WILD,
    Card,
    Color,
    Kind,
    KindName,
    face_of,
    kind_of,
    sort_cards,
)

# By face: its copies (in each colour, unless it is wild), and what one scores.
_Rows: TypeAlias = Mapping[str, tuple[int, int]]


class Side:
    """The faces that are in play together. Most decks have one side."""

    def __init__(self, colors: tuple[Color, ...], *tables: _Rows) -> None:
        self.colors = colors
        self.cards = tuple(card for rows in tables for card in self._print(rows))  # every copy
        rows = {face: row for rows in tables for face, row in rows.items()}
        self.points = {card: rows[face_of(card)][1] for card in self.cards}

    def _print(self, rows: _Rows) -> list[Card]:
        ones = [color + face for color in self.colors for face in rows if face[0] != WILD]
        ones += [face for face in rows if face[0] == WILD]
        most = max(copies for copies, _points in rows.values())
        return [card for copy in range(most) for card in ones if copy < rows[face_of(card)][0]]


class _Kinds(dict[Card, Kind]):
    def __missing__(self, card: Card) -> Kind:
        return kind_of(card)  # a newer server's


class Deck:
    def __init__(self, *sides: Side, feature: str | None = None, seven_zero: bool = False) -> None:
        self.sides = sides  # play starts on the first
        self.feature = feature  # that a client needs to play it
        self.size = len(sides[0].cards)
        self.two_sided = len(sides) > 1
        self.colors = tuple(color for side in sides for color in side.colors)
        self.points = {card: points for side in sides for card, points in side.points.items()}
        self.faces = tuple(sort_cards(self.points))  # each distinct card once
        self.kinds: Mapping[Card, Kind] = _Kinds(
            (card, _under_seven_zero(card) if seven_zero else kind_of(card)) for card in self.faces
        )
        self.wilds = self.where(lambda kind: kind.wild)
        self.bluff_cards = self.where(lambda kind: kind.can_bluff)
        self.takes_color = any(kind.takes_color for kind in self.kinds.values())
        self.moves_hands = any(kind.moves_hands for kind in self.kinds.values())

    def where(self, test: Callable[[Kind], object]) -> frozenset[Card]:
        return frozenset(card for card in self.faces if test(self.kinds[card]))

    def has(self, name: KindName) -> bool:
        return any(kind.name == name for kind in self.kinds.values())


def _under_seven_zero(card: Card) -> Kind:
    kind, face = kind_of(card), face_of(card)
    if face in ("7", "0"):
        return kind._replace(moves_hands="swap" if face == "7" else "rotate")
    return kind


_ONE_TO_NINE: _Rows = {str(number): (2, number) for number in range(1, 10)}
_NUMBERS: _Rows = {"0": (1, 0), **_ONE_TO_NINE}
_CLASSIC: tuple[_Rows, ...] = (
    {**_NUMBERS, "S": (2, 20), "R": (2, 20), "+2": (2, 20)},
    {"W": (4, 50), "W+4": (4, 50)},
)
_NO_MERCY: tuple[_Rows, ...] = (
    {"0": (2, 0), **_ONE_TO_NINE},
    {"S": (3, 20), "R": (3, 20), "+2": (3, 20), "+4": (2, 20), "E": (2, 20), "D": (3, 20)},
    {"WR+4": (8, 50), "W+6": (4, 50), "W+10": (4, 50), "WC": (8, 50)},
)
_LIGHT: tuple[_Rows, ...] = (
    {**_ONE_TO_NINE, "+1": (2, 10), "S": (2, 20), "R": (2, 20), "F": (2, 20)},
    {"W": (4, 40), "W+2": (4, 50)},
)
_DARK: tuple[_Rows, ...] = (
    {**_ONE_TO_NINE, "+5": (2, 20), "E": (2, 30), "R": (2, 20), "F": (2, 20)},
    {"W": (4, 40), "W+C": (4, 60)},
)

DECKS: Final = {
    "numbers": Deck(Side(USUAL_COLORS, _NUMBERS)),
    "classic": Deck(Side(USUAL_COLORS, *_CLASSIC)),
    "shuffle": Deck(Side(USUAL_COLORS, *_CLASSIC, {"WS": (1, 40)})),
    "swap": Deck(Side(USUAL_COLORS, *_CLASSIC, {"WH": (1, 40)})),
    "no_mercy": Deck(Side(USUAL_COLORS, *_NO_MERCY), feature="no_mercy"),
    "flip": Deck(Side(USUAL_COLORS, *_LIGHT), Side(DARK_COLORS, *_DARK), feature="flip"),
}


@cache
def deck_named(name: str, seven_zero: bool) -> Deck:
    """A newer server's deck is taken for the classic one, so that its table can still be shown."""
    deck = DECKS.get(name, DECKS["classic"])
    return Deck(*deck.sides, feature=deck.feature, seven_zero=True) if seven_zero else deck
