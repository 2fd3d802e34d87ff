"""Sentences that know where their cards, colours and names are, for a front end to colour."""

import string
from collections.abc import Iterable
from typing import NamedTuple, Self

from uno_client.text.joining import comma


class Span(NamedTuple):
    text: str
    suit: str | None = None  # of a card or a colour: R, Y, G, B, or W for a wild
    tint: int | None = None  # of a player's name: their `Seat.tint`


class Marked(str):
    """A string that also keeps its parts, as `spans`, for a front end that colours them."""

    __slots__ = ("spans",)
    spans: tuple[Span, ...]

    def __new__(cls, *parts: Span | str) -> Self:
        spans = tuple(span for part in parts for span in _spans(part) if span.text)
        marked = super().__new__(cls, "".join(span.text for span in spans))
        marked.spans = spans
        return marked


def _spans(part: Span | str) -> tuple[Span, ...]:
    if isinstance(part, Marked):
        return part.spans
    return (part if isinstance(part, Span) else Span(part),)


def fill(template: str, **values: str | int) -> Marked:
    """Fills in a template as `str.format` does, and keeps the spans of `Marked` values."""
    parts: list[str] = []
    for literal, field, _spec, _conversion in string.Formatter().parse(template):
        value = values[field] if field else ""
        parts += literal, value if isinstance(value, str) else str(value)
    return Marked(*parts)


def marked_list(items: Iterable[str]) -> Marked:
    separator = comma()
    return Marked(*[part for item in items for part in (separator, item)][1:])
