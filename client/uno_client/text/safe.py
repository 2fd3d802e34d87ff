"""Other people's text, made harmless to whatever shows it."""

import functools
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, TypeAlias

from uno_protocol.labels import clean

Medium: TypeAlias = Literal["terminal", "page", "chat"]

# Terminals disagree on how wide these make an emoji: joiners, the keycap, variation selectors,
# tags and skin tones.
_MODIFIERS = re.compile(
    "[\u200c\u200d\u20e3\ufe00-\ufe0f\U000e0020-\U000e007f\U000e0100-\U000e01ef"
    "\U0001f3fb-\U0001f3ff]"
)
_FLAG_LETTERS = {0x1F1E6 + index: ord("A") + index for index in range(26)}

_medium: ContextVar[Medium] = ContextVar("medium", default="terminal")
medium = _medium.get


@contextmanager
def as_typed(shown_in: Medium = "page") -> Iterator[None]:
    """In this block, and in tasks that it starts, `safe` keeps every emoji and joiner.

    For a page it also puts the text between U+2068 and U+2069, the marks that isolate direction.
    """
    token = _medium.set(shown_in)
    try:
        yield
    finally:
        _medium.reset(token)


def safe(text: str) -> str:
    """Makes one line, with nothing that steers a terminal. Gives `?` if that leaves nothing."""
    return _safe(text, medium())


@functools.lru_cache(2048)  # the same few names are in every frame, and every reading of a line
def _safe(text: str, shown_in: Medium) -> str:
    if not text:
        return ""
    if shown_in == "terminal":  # only there must the text's width be counted
        text = _MODIFIERS.sub("", text).translate(_FLAG_LETTERS)
    line = clean(text) or "?"
    return f"\u2068{line}\u2069" if shown_in == "page" else line
