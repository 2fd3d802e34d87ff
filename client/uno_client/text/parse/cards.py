"""Reading cards as people type them: `r5`, `5 red`, `出红5`, `赤の5`, `+4 blue uno`, `r3, b3`.

A word may mean one thing at one table and another at the next: 青 is blue in Japanese and teal in
Chinese, and `+2` is a wild only in Flip. So cards are read among those that are in play.
"""

import functools
import re
from collections.abc import Collection
from typing import NamedTuple

from uno_client.text.parse import vocabulary
from uno_client.text.parse.spelling import any_of, nearest, squash
from uno_protocol.cards import WILD, Card, Color, color_of, face_of, kind_of
from uno_protocol.decks import DECKS
from uno_protocol.labels import fold

_CALLS = vocabulary.words("call")
_OTHER_WORDS = _CALLS | vocabulary.words("filler")
_DIGITS = vocabulary.meanings("digits")
_COUNT = re.compile(f"([0-9]{{1,3}})(?:{any_of(vocabulary.words('cards'))})?")
_SECOND_LETTERS = {"r": "R", "e": "E", "d": "D", "f": "F"}  # faces only after a colour, as in `GR`
LONGEST_CARDS = 160  # all eight cards of a face, spelt out


class CardWords:
    """The words that name the colours and faces of some cards, and of no others."""

    def __init__(self, cards: Collection[Card]) -> None:
        faces = [*dict.fromkeys(map(face_of, cards))]
        self.wilds = [face for face in faces if is_wild(face)]
        self.colors = _first_meanings("colors", list(filter(None, map(color_of, cards))))
        # A face may be typed as it is sent, unless that is one letter, which may mean a colour.
        self.faces = {squash(face): face for face in faces if face.isdigit() or len(face) > 1}
        self.faces |= _first_meanings("faces", [*faces, WILD] if self.wilds else faces)
        self.letters = {letter: face for letter, face in _SECOND_LETTERS.items() if face in faces}
        known = [*self.colors, *self.faces, *self.letters, *_OTHER_WORDS]
        self._word = re.compile(any_of(known))

    def split(self, typed: str) -> list[str] | None:
        """Cuts `typed` into known words. Returns None if any of it is left over."""
        text = _in_digits(typed)
        words = self._word.findall(text)
        return words if "".join(words) == text else None

    def spell(self, card: "TypedCard") -> str:
        """Writes a card in words that `read_cards` reads as the same card."""
        color = [word for word, means in self.colors.items() if means == card.color]
        face = [word for word, means in self.faces.items() if means == card.face]
        return " ".join(max(words, key=len, default="") for words in (color, face))

    def wild_of(self, faces: list[str]) -> str | None:
        """The wild that several words name together: "Shuffle Wild", "Wild Reverse +4"."""
        parts = set(faces) - {WILD}
        if len(parts) == 1 and is_wild(only := next(iter(parts))):
            return only
        for wild in self.wilds:
            amount = f"+{kind_of(wild).penalty}"
            allowed = {wild, amount, *("R" if kind_of(wild).reverses else "")}
            if parts <= allowed and parts & {wild, amount} and len(set(faces)) > 1:
                return wild
        return None


def _first_meanings(section: str, meanings: list[str]) -> dict[str, str]:
    """The section's words for the `meanings`. A word with several gets the one listed first."""
    return {word: means for word, means in vocabulary.entries(section)[::-1] if means in meanings}


def is_wild(face: str | None) -> bool:
    return bool(face and face.startswith(WILD))


@functools.lru_cache(32)
def words_for(cards: tuple[Card, ...]) -> CardWords:
    return CardWords(cards)


EVERY_DECK = CardWords([card for deck in DECKS.values() for card in deck.faces])
CARD_WORDS = [word for word in (*EVERY_DECK.colors, *EVERY_DECK.faces) if len(word) > 2]


class TypedCard(NamedTuple):
    """As much of a card as was typed. A wild's `color` is the one that it names."""

    color: Color | None = None
    face: str | None = None

    @property
    def card(self) -> Card | None:
        """The whole card, or None if what was typed fits more than one."""
        if is_wild(self.face):
            return self.face
        return self.color + self.face if self.color and self.face else None


class TypedPlay(NamedTuple):
    cards: tuple[TypedCard, ...]  # in a set, each has both its colour and its face
    uno: bool = False
    target: int | None = None


def read_cards(typed: str, known: CardWords = EVERY_DECK) -> TypedPlay | None:
    """Reads one card, or a set. Returns None if `typed` holds anything else."""
    if len(typed) > LONGEST_CARDS or not (words := known.split(typed)):
        return None
    colors: list[Color] = []
    faces: list[str] = []
    shape = ""  # c for each colour and f for each face, in their order
    for word in words:
        if word in known.letters and len(colors) > len(faces):
            faces.append(known.letters[word])
            shape += "f"
        elif word in known.colors:
            colors.append(known.colors[word])
            shape += "c"
        elif word in known.faces:
            faces.append(known.faces[word])
            shape += "f"
        elif word in known.letters:
            return None
    if len(faces) > 1 and len(colors) <= 1 and (wild := known.wild_of(faces)):
        faces = [wild]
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
    """Reads a number of cards: `2`, `two cards`, `两张`."""
    count = _COUNT.fullmatch(_in_digits(typed))
    return int(count[1]) if count else None


def _in_digits(typed: str) -> str:
    return squash(re.sub(r"[a-z]+|\w", lambda word: _DIGITS.get(word[0], word[0]), fold(typed)))


def respelt(typed: str) -> str | None:
    """The card that a slip of the finger stands for: "red 5" for `rde 5`."""

    def mend(word: re.Match[str]) -> str:
        if read_cards(word[0]) or squash(word[0]) in _OTHER_WORDS or word[0] in _DIGITS:
            return word[0]
        return nearest(squash(word[0]), CARD_WORDS) or word[0]

    guess = re.sub(r"[^\W\d]{2,}", mend, fold(typed)[:LONGEST_CARDS])
    return guess if read_cards(guess) else None
