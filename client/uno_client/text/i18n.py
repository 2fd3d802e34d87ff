"""The current language. Translate when showing, never at import: it can change while running."""

import functools
import gettext
import os
import re
import sys
from pathlib import Path

from uno_protocol.refusals import N_

__all__ = [
    "LANGUAGES",
    "N_",
    "_",
    "in_every_language",
    "language",
    "locale_language",
    "ngettext",
    "pgettext",
    "set_language",
]

LANGUAGES = {"en": "English", "zh": "简体中文", "ja": "日本語"}
CATALOGUES = Path(__file__).parent / "locale"

_language = "en"
_catalogue = gettext.NullTranslations()


def set_language(code: str) -> None:
    global _language, _catalogue
    _language, _catalogue = code, _load(code)


@functools.cache
def _load(code: str) -> gettext.NullTranslations:
    return gettext.translation("uno", CATALOGUES, [code], fallback=True)  # English has none


def in_every_language(message: str) -> list[str]:
    """For reading what is typed, which need not be in the language that is shown."""
    return [_load(code).gettext(message) for code in LANGUAGES]


def language() -> str:
    return _language


def locale_language() -> str:
    """The first of the user's languages that the game speaks, or else English."""
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    wanted = next(filter(None, map(os.environ.get, variables)), "")
    if sys.platform == "win32" and not wanted:
        import ctypes
        import locale

        wanted = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    codes = (re.split(r"[-_.@]", name)[0].lower() for name in wanted.split(":"))
    return next((code for code in codes if code in LANGUAGES), "en")


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, n: int) -> str:
    return _catalogue.ngettext(singular, plural, n)


def pgettext(context: str, message: str) -> str:
    return _catalogue.pgettext(context, message)
