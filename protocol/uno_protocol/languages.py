"""The languages that the game speaks, and their catalogues. The first is the source's own."""

import functools
import gettext
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Final

LANGUAGES: Final = {"en": "English", "zh": "简体中文", "ja": "日本語"}
CATALOGUES: Final = Path(__file__).parent / "locale"


@functools.cache
def catalogue(code: str) -> gettext.NullTranslations:
    return gettext.translation("uno", CATALOGUES, [code], fallback=True)  # English has none


def best_language(tags: Iterable[str]) -> str:
    """The first that the game speaks, of tags such as `zh-CN` and `ja_JP.UTF-8`; or English."""
    codes = (re.split(r"[-_.@;]", tag.strip())[0].lower() for tag in tags)
    return next((code for code in codes if code in LANGUAGES), "en")


def environment_language(environ: Mapping[str, str]) -> str | None:
    """The language that the locale variables ask for, or None if none is set."""
    wanted = next(filter(None, map(environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return best_language(wanted.split(":")) if wanted else None
