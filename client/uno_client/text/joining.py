"""Putting words and sentences in a row, as the current language does it."""

from collections.abc import Iterable

from uno_client.text.i18n import language


def listed(items: Iterable[str]) -> str:
    return (", " if language() == "en" else "、").join(items)


def paragraph(sentences: Iterable[str]) -> str:
    return (" " if language() == "en" else "").join(sentences)


def full_stop(text: str) -> str:
    """Makes a sentence of a line of narration."""
    if text.endswith((".", "!", "?", "。", "！", "？")):
        return text
    return text + ("." if language() == "en" else "。")
