"""Putting words and sentences in a row, with the punctuation of the reader's language."""

from collections.abc import Iterable

from uno_client.text.i18n import _, pgettext

# A catalogue cannot hold an empty translation, so each separator stands between two fields.


def comma() -> str:
    return pgettext("two items of a list", "{first}, {second}").format(first="", second="")


def listed(items: Iterable[str]) -> str:
    return comma().join(items)


def alternatives(items: Iterable[str]) -> str:
    return pgettext("two commands", "{first} / {second}").format(first="", second="").join(items)


def numbered_line(number: int, text: str) -> str:
    return _("{number}. {text}").format(number=number, text=text)


def labelled(name: str, value: str) -> str:
    return _("{name}: {value}").format(name=name, value=value)


def heading(title: str) -> str:
    return _("{heading}:").format(heading=title)


def paragraph(sentences: Iterable[str]) -> str:
    return pgettext("two sentences", "{first} {second}").format(first="", second="").join(sentences)


def full_stop(text: str) -> str:
    """Makes a sentence of a line of narration."""
    if text.endswith(tuple(pgettext("the marks that end a sentence", ".!?"))):
        return text
    return pgettext("a sentence", "{text}.").format(text=text)
