"""Cards are short strings: a colour and a face (`R5`, `GS`, `B+2`), or `W`, `W+4` or `WS`."""

from collections.abc import Iterable
from typing import Final, TypeAlias

Card: TypeAlias = str
Color: TypeAlias = str

COLORS: Final = ("R", "Y", "G", "B")
NUMBERS: Final = tuple("0123456789")
SKIP: Final = "S"
REVERSE: Final = "R"
DRAW_TWO: Final = "+2"
ACTION_FACES: Final = (SKIP, REVERSE, DRAW_TWO)

WILD: Final = "W"
DRAW_FOUR: Final = "W+4"
SHUFFLE_WILD: Final = "WS"
WILDS: Final = (WILD, DRAW_FOUR, SHUFFLE_WILD)

# Each distinct card once, in the order that a hand is shown.
CARDS: Final = (*(color + face for color in COLORS for face in NUMBERS + ACTION_FACES), *WILDS)

# A wild has no colour, and is its own face: `WS` is no Skip.
COLOR_OF: Final[dict[Card, Color | None]] = {c: None if c in WILDS else c[0] for c in CARDS}
FACE_OF: Final[dict[Card, str]] = {c: c if c in WILDS else c[1:] for c in CARDS}

_FACE_POINTS = {
    **{number: int(number) for number in NUMBERS},
    **dict.fromkeys(ACTION_FACES, 20),
    SHUFFLE_WILD: 40,
    WILD: 50,
    DRAW_FOUR: 50,
}
POINTS: Final = {card: _FACE_POINTS[FACE_OF[card]] for card in CARDS}


def _colored(faces: tuple[str, ...]) -> tuple[Card, ...]:
    ones = [card for card in CARDS if FACE_OF[card] in faces]
    return (*ones, *(card for card in ones if FACE_OF[card] != "0"))


_CLASSIC = _colored(NUMBERS + ACTION_FACES) + (WILD, DRAW_FOUR) * 4
DECKS: Final[dict[str, tuple[Card, ...]]] = {
    "numbers": _colored(NUMBERS),
    "classic": _CLASSIC,
    "shuffle": (*_CLASSIC, SHUFFLE_WILD),
}

_RANK = {card: rank for rank, card in enumerate(CARDS)}


def sort_cards(cards: Iterable[Card]) -> list[Card]:
    """By colour, then face; wilds last."""
    return sorted(cards, key=_RANK.__getitem__)
