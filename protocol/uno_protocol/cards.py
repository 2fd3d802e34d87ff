"""How cards are written, and what is printed on them. `decks.py` says which a table plays with.

A card is a short string: a colour's letter and a face (`R5`, `GS`, `B+2`), or a wild, which starts
with `W` and is its own face (`W`, `W+4`, `WS`). Every function here also answers for a card from a
newer server, which a client must still show.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final, Literal, NamedTuple, TypeAlias

Card: TypeAlias = str
Color: TypeAlias = str

WILD: Final = "W"
USUAL_COLORS: Final = ("R", "Y", "G", "B")
DARK_COLORS: Final = ("P", "T", "O", "V")  # pink, teal, orange, violet
KNOWN_COLORS: Final = USUAL_COLORS + DARK_COLORS

KindName: TypeAlias = Literal[
    "number", "skip", "skip_all", "reverse", "draw", "discard_all", "flip",
    "wild", "wild_draw", "reverse_draw", "draw_color", "roulette", "shuffle", "swap",
    "unknown",
]  # fmt: skip


class Kind(NamedTuple):
    """What a card asks for and does. Words and art go by `name`, and the rules by the rest."""

    name: KindName
    wild: bool = False  # has no colour, and goes on any card
    asks_color: bool = False  # of its player, with the play
    can_bluff: bool = False  # is not meant for a hand with a match, and so can be challenged
    penalty: int = 0
    draws_for_color: bool = False  # its penalty is to draw until the colour named comes
    roulette: bool = False  # the next player names a colour, and draws until it comes
    skips: bool = False
    skips_all: bool = False
    reverses: bool = False
    flips: bool = False
    takes_color: bool = False  # the hand's other cards of its colour go under it
    moves_hands: Literal["swap", "rotate", "redeal"] | None = None  # a swap asks for a target

    @property
    def makes_draw(self) -> bool:
        return bool(self.penalty or self.draws_for_color or self.roulette)


_WILD = Kind("wild", wild=True, asks_color=True)
# By face, in the order that a hand is shown.
_KINDS: Final = {
    **dict.fromkeys("0123456789", Kind("number")),
    "S": Kind("skip", skips=True),
    "E": Kind("skip_all", skips_all=True),
    "R": Kind("reverse", reverses=True),
    **{f"+{amount}": Kind("draw", penalty=amount) for amount in (1, 2, 4, 5)},
    "D": Kind("discard_all", takes_color=True),
    "F": Kind("flip", flips=True),
    "W": _WILD,
    "W+2": _WILD._replace(name="wild_draw", penalty=2, can_bluff=True),
    "W+4": _WILD._replace(name="wild_draw", penalty=4, can_bluff=True),
    "WR+4": _WILD._replace(name="reverse_draw", penalty=4, reverses=True),
    "W+6": _WILD._replace(name="wild_draw", penalty=6),
    "W+10": _WILD._replace(name="wild_draw", penalty=10),
    "W+C": _WILD._replace(name="draw_color", draws_for_color=True, can_bluff=True),
    "WC": Kind("roulette", wild=True, roulette=True),
    "WS": _WILD._replace(name="shuffle", moves_hands="redeal"),
    "WH": _WILD._replace(name="swap", moves_hands="swap"),
}


def color_of(card: Card) -> Color | None:
    """None for a wild."""
    return None if card[:1] in WILD else card[0]


def face_of(card: Card) -> str:
    """A wild is its own face: `WS` is no Skip."""
    return card if card[:1] in WILD else card[1:]


def kind_of(card: Card) -> Kind:
    """What the card does as printed. `Rules.kinds` adds what house rules make a card do."""
    return _KINDS.get(face_of(card)) or Kind("unknown", wild=not color_of(card))


def sort_cards(cards: Iterable[Card]) -> list[Card]:
    """By colour, then face; wilds last."""
    return sorted(cards, key=_rank)


@lru_cache(512)
def _rank(card: Card) -> tuple[bool, int, str, int]:
    colors, color, faces, face = KNOWN_COLORS, card[:1], [*_KINDS], face_of(card)
    return (
        not color_of(card),
        colors.index(color) if color in colors else len(colors),
        color,
        faces.index(face) if face in faces else len(faces),
    )
