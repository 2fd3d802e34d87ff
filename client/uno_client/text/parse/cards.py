"""Reading cards as people type them: `r5`, `5 red`, `出红5`, `赤の5`, `+4 blue uno`, `r3, b3`."""

import re
from typing import NamedTuple

from uno_client.text.parse import vocabulary
from uno_client.text.parse.spelling import any_of, nearest, squash
from uno_protocol.cards import WILD, Card, Color
from uno_protocol.labels import fold

_COLORS = vocabulary.meanings("colors")
_FACES = {number: number for number in "0123456789"} | vocabulary.meanings("faces")
_CALLS = vocabulary.words("call")
_DIGITS = vocabulary.meanings("digits")
_WORD = re.compile(any_of([*_COLORS, *_FACES, *_CALLS, *vocabulary.words("filler")]))
_COUNT = re.compile(f"([0-9]{{1,3}})(?:{any_of(vocabulary.words('cards'))})?")
CARD_WORDS = [word for word in (*_COLORS, *_FACES) if len(word) > 2]  # worth suggesting
LONGEST_CARDS = 160  # all eight cards of a face, spelt out


class TypedCard(NamedTuple):
    """As much of a card as was typed. A wild's `color` is the one that it names."""

    color: Color | None = None
    face: str | None = None

    @property
    def card(self) -> Card | None:
        """None while it fits more than one."""
        if self.face and is_wild(self.face):
            return self.face
        return self.color + self.face if self.color and self.face else None


class TypedPlay(NamedTuple):
    cards: tuple[TypedCard, ...]  # several are a set, and each of those is whole
    uno: bool = False
    target: int | None = None


def is_wild(face: str | None) -> bool:
    return bool(face and face.startswith(WILD))


def read_cards(typed: str) -> TypedPlay | None:
    """None unless all of it is about one card, or about a set."""
    if len(typed) > LONGEST_CARDS or not (words := _words(typed)):
        return None
    colors: list[Color] = []
    faces: list[str] = []
    shape = ""  # c for each colour and f for each face, in their order
    for word in words:
        if word == "r" and len(colors) > len(faces):  # the second letter of `GR`
            faces.append("R")
            shape += "f"
        elif word in _COLORS:
            colors.append(_COLORS[word])
            shape += "c"
        elif word in _FACES:
            faces.append(_FACES[word])
            shape += "f"
    if len(faces) == 2 and WILD in faces and any(map(is_wild, set(faces) - {WILD})):
        faces.remove(WILD)  # "Wild +4", "Shuffle Wild"
    if shape and len(colors) <= 1 and len(faces) <= 1:
        cards = [TypedCard(next(iter(colors), None), next(iter(faces), None))]
    elif re.fullmatch("(cf|fc)+", shape) and len(colors) == len(faces):
        cards = list(map(TypedCard, colors, faces))
    elif re.fullmatch("c+f", shape) and not is_wild(faces[0]):  # "red and blue 3", 红蓝3
        cards = [TypedCard(color, faces[0]) for color in colors]
    else:
        return None
    return TypedPlay(tuple(cards), uno=not _CALLS.isdisjoint(words))


def read_count(typed: str) -> int | None:
    """A number of cards: `2`, `two cards`, `两张`."""
    count = _COUNT.fullmatch(_in_digits(typed))
    return int(count[1]) if count else None


def _in_digits(typed: str) -> str:
    return squash(re.sub(r"[a-z]+|\w", lambda word: _DIGITS.get(word[0], word[0]), fold(typed)))


def _words(typed: str) -> list[str] | None:
    text = _in_digits(typed)
    words = _WORD.findall(text)
    return words if "".join(words) == text else None


def respelt(typed: str) -> str | None:
    """The card that a slip of the finger stands for: "red 5" for `rde 5`."""
    guess = re.sub(
        r"[^\W\d]{2,}",
        lambda word: (
            word[0] if _words(word[0]) else nearest(squash(word[0]), CARD_WORDS) or word[0]
        ),
        fold(typed)[:LONGEST_CARDS],
    )
    return guess if read_cards(guess) else None
