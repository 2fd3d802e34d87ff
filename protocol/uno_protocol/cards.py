"""Cards are short strings: a colour and a face (`R5`, `GS`, `B+2`), or `W`, `W+4`, `WS`, `WH`."""

from collections.abc import Callable, Iterable
from typing import Final, Literal, NamedTuple, TypeAlias, TypeVar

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
SWAP_WILD: Final = "WH"
WILDS: Final = (WILD, DRAW_FOUR, SHUFFLE_WILD, SWAP_WILD)

# Each distinct card once, in the order that a hand is shown.
CARDS: Final = (*(color + face for color in COLORS for face in NUMBERS + ACTION_FACES), *WILDS)

_Fact = TypeVar("_Fact")


class _ByCard(dict[Card, _Fact]):
    """Also answers for a card from a newer server, which a client must still show."""

    def __init__(self, fact: Callable[[Card], _Fact]) -> None:
        super().__init__((card, fact(card)) for card in CARDS)
        self._fact = fact

    def __missing__(self, card: Card) -> _Fact:
        return self._fact(card)


# A wild has no colour, and is its own face: `WS` is no Skip.
COLOR_OF: Final[dict[Card, Color | None]] = _ByCard(lambda c: c[0] if c[:1] in COLORS else None)
FACE_OF: Final[dict[Card, str]] = _ByCard(lambda card: card[1:] if COLOR_OF[card] else card)


class Kind(NamedTuple):
    """What a card scores, asks for and does. No hands move for a player's last cards."""

    points: int = 0
    wild: bool = False  # asks for a colour
    moves_hands: Literal["swap", "rotate", "redeal"] | None = None  # a swap asks for a target
    skips: bool = False
    reverses: bool = False
    penalty: int = 0


_KINDS = {
    **{number: Kind(int(number)) for number in NUMBERS},
    SKIP: Kind(20, skips=True),
    REVERSE: Kind(20, reverses=True),
    DRAW_TWO: Kind(20, penalty=2),
    WILD: Kind(50, wild=True),
    DRAW_FOUR: Kind(50, wild=True, penalty=4),
    SHUFFLE_WILD: Kind(40, wild=True, moves_hands="redeal"),
    SWAP_WILD: Kind(40, wild=True, moves_hands="swap"),
}
_SEVEN_ZERO = {**_KINDS, "7": Kind(7, moves_hands="swap"), "0": Kind(0, moves_hands="rotate")}

# `Rules.kinds` is whichever of these two a table plays by.
KIND_OF: Final[dict[Card, Kind]] = _ByCard(lambda card: _KINDS.get(FACE_OF[card], Kind()))
SEVEN_ZERO_KIND_OF: Final[dict[Card, Kind]] = _ByCard(lambda c: _SEVEN_ZERO.get(FACE_OF[c], Kind()))
POINTS: Final = _ByCard(lambda card: KIND_OF[card].points)


def _colored(faces: tuple[str, ...]) -> tuple[Card, ...]:
    ones = [card for card in CARDS if FACE_OF[card] in faces]
    return (*ones, *(card for card in ones if FACE_OF[card] != "0"))


_CLASSIC = _colored(NUMBERS + ACTION_FACES) + (WILD, DRAW_FOUR) * 4
DECKS: Final[dict[str, tuple[Card, ...]]] = {
    "numbers": _colored(NUMBERS),
    "classic": _CLASSIC,
    "shuffle": (*_CLASSIC, SHUFFLE_WILD),
    "swap": (*_CLASSIC, SWAP_WILD),
}

_RANK = _ByCard(lambda card: CARDS.index(card) if card in CARDS else len(CARDS))


def sort_cards(cards: Iterable[Card]) -> list[Card]:
    """By colour, then face; wilds last."""
    return sorted(cards, key=_RANK.__getitem__)
