"""The words that can be typed: a file for each language, all understood at once."""

import functools
import tomllib
from collections.abc import Iterator
from importlib import resources

from uno_client.text.parse.spelling import squash
from uno_protocol.languages import LANGUAGES


@functools.cache
def _file(code: str) -> dict[str, dict[str, str]]:
    return tomllib.loads(resources.files(__name__).joinpath(f"{code}.toml").read_text("utf-8"))


def entries(section: str) -> Iterator[tuple[str, str]]:
    """Each word, squashed, with its meaning."""
    for code in LANGUAGES:
        for meaning, spaced in _file(code).get(section, {}).items():
            for word in spaced.split():
                yield squash(word), meaning


def meanings(section: str) -> dict[str, str]:
    return dict(entries(section))


def words(meaning: str) -> frozenset[str]:
    """Of the section `words`."""
    return frozenset(word for word, means in entries("words") if means == meaning)
