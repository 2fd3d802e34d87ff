"""The reader's language. Translate when showing, never at import: it can change while running."""

import locale
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from uno_protocol.languages import LANGUAGES as LANGUAGES
from uno_protocol.languages import best_language, catalogue, environment_language
from uno_protocol.refusals import N_ as N_

_MACOS_PREFERENCES = "Library/Preferences/.GlobalPreferences.plist"

_default = "en"
_spoken: ContextVar[str] = ContextVar("language")


def set_language(code: str) -> None:
    """Sets the whole process's language, which holds everywhere outside a `speaking` block."""
    global _default
    _default = code


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Sets the language of this block and the tasks that it starts, where players share a process.

    A listener runs in its connection's task, so it needs a block of its own.
    """
    token = _spoken.set(code)
    try:
        yield
    finally:
        _spoken.reset(token)


def language() -> str:
    return _spoken.get(_default)


def _(message: str) -> str:
    return catalogue(language()).gettext(message)


def ngettext(singular: str, plural: str, n: int) -> str:
    return catalogue(language()).ngettext(singular, plural, n)


def pgettext(context: str, message: str) -> str:
    return catalogue(language()).pgettext(context, message)


def in_every_language(message: str) -> list[str]:
    """All translations of a message, as players may type in a language that is not shown."""
    return [catalogue(code).gettext(message) for code in LANGUAGES]


def locale_language() -> str:
    """The first of the user's languages that the game speaks, or else English."""
    return environment_language(os.environ) or best_language(_system_languages())


def _system_languages() -> list[str]:
    if sys.platform == "win32":
        import ctypes  # slow to import, like plistlib, and of no use on another system

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib

        with suppress(OSError, plistlib.InvalidFileException):
            preferences = plistlib.loads((Path.home() / _MACOS_PREFERENCES).read_bytes())
            return list(preferences.get("AppleLanguages", ()))
    return []
