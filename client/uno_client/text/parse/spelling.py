"""What the readers of typed text share: one spelling to compare by, and how they give up."""

import difflib
import re
from collections.abc import Iterable

from uno_client.text.i18n import _
from uno_client.text.safe import safe
from uno_protocol.labels import fold

_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}


class NotUnderstood(Exception):
    """A line cannot be carried out. The message tells the player why, or asks what is missing."""


class UnknownWords(NotUnderstood):
    """The words are not the game's, so the line may not have been meant for the game."""


class NearMiss(UnknownWords):
    """The words look like a slip. `mended` is what should have been typed in their place."""

    def __init__(self, guess: str, mended: str | None = None) -> None:
        super().__init__(_('Did you mean "{guess}"?').format(guess=safe(guess)))
        self.mended = mended or guess


def squash(text: str) -> str:
    """The form in which words are compared: case, width, kana and spaces make no difference."""
    return fold(text).translate(_TO_KATAKANA).replace(" ", "")


def any_of(words: Iterable[str]) -> str:
    """A pattern that takes the longest of `words`."""
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


def nearest(typed: str, words: Iterable[str]) -> str | None:
    """Returns the word that `typed` is most likely a slip for, if any.

    In short words difflib rates swapped letters and one wrong letter poorly, so both are checked.
    """
    words = [word for word in words if len(typed) <= 2 * len(word)]  # no other can be close
    swapped = [word for word in words if sorted(word) == sorted(typed)]
    close = difflib.get_close_matches(typed, words, cutoff=0.75)  # "hello" is not "yellow"
    return next(iter(swapped or close or [word for word in words if _one_off(word, typed)]), None)


def _one_off(word: str, typed: str) -> bool:
    return len(word) == len(typed) > 2 and sum(map(str.__ne__, word, typed)) == 1


def read_page(typed: str) -> int:
    """Returns a page's index, from 0. People count from 1, and type nothing for the first."""
    if not re.fullmatch("[1-9][0-9]{0,3}", page := squash(typed) or "1"):
        raise UnknownWords(_("A page is a number, from 1."))
    return int(page) - 1


def splits_a_word(text: str, index: int) -> bool:
    """Whether a cut at `index` parts two Latin letters or two digits. Any other cut is allowed."""
    pair = squash(text[index - 1 : index + 1])
    return len(pair) == 2 and pair.isascii() and (pair.isalpha() or pair.isdigit())
