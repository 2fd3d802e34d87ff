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


def _written(section: str) -> Iterator[tuple[str, str]]:
    for code in LANGUAGES:
        for meaning, spaced in _file(code).get(section, {}).items():
            for word in spaced.split():
                yield word, meaning


def entries(section: str) -> list[tuple[str, str]]:
    """Every language's words in a section, squashed, each with its meaning."""
    return [(squash(word), meaning) for word, meaning in _written(section)]


def as_written(section: str, squashed: str) -> str:
    """The spelling that a squashed word has in its file, for showing to a player."""
    return next(word for word, _meaning in _written(section) if squash(word) == squashed)


def meanings(section: str) -> dict[str, str]:
    """The meaning of each squashed word, for a section in which no word has two."""
    return dict(entries(section))


def words(meaning: str) -> frozenset[str]:
    """The squashed words that have this meaning in the section `[words]`."""
    return frozenset(word for word, means in entries("words") if means == meaning)
