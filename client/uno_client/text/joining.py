"""Putting words and sentences in a row, as the current language does it."""

from collections.abc import Iterable

from uno_client.text.i18n import language


def listed(items: Iterable[str]) -> str:
    return (", " if language() == "en" else "、").join(items)


def paragraph(sentences: Iterable[str]) -> str:
    return (" " if language() == "en" else "").join(sentences)
