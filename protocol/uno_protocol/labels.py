"""Names, room ids and chat: any script is welcome, and nothing that steers a terminal."""

import re
import unicodedata

from uno_protocol import limits
from uno_protocol.refusals import Code, Refusal

# Controls, format characters (direction overrides among them) and lone surrogates.
_UNSEEN = frozenset({"Cc", "Cf", "Cs"})
# Format characters too, but Persian, the Indic scripts and emoji are spelt with them.
_JOINERS = "\u200c\u200d"

# Letters and symbols to Unicode, and blank on a screen: the Hangul fillers, and their like.
_BLANKS = dict.fromkeys(map(ord, "\u115f\u1160\u3164\uffa0\u2800\U0001d159"), " ")
# Not yet assigned, and set aside for characters that show nothing.
_RESERVED = re.compile("[\u2065\ufff0-\ufff8\U000e0000-\U000e0fff]")
_WIDE_SPACE = "\u3000"  # as in a Japanese name


def clean(text: str) -> str:
    """One line of printable text, with single spaces. A full-width space stays one."""
    kept = text if text.isprintable() else "".join(filter(_is_kept, text))
    spaced = re.sub(r"\s+", _one_space, kept.translate(_BLANKS))
    return unicodedata.normalize("NFC", spaced.strip(f"{_JOINERS} {_WIDE_SPACE}"))


def _is_kept(c: str) -> bool:
    return c.isspace() or c in _JOINERS or unicodedata.category(c) not in _UNSEEN


def _one_space(run: re.Match[str]) -> str:
    return _WIDE_SPACE if run[0].startswith(_WIDE_SPACE) else " "


def fold(text: str) -> str:
    """The form in which labels are compared: case, width and spacing make no difference."""
    return clean(unicodedata.normalize("NFKC", text).casefold())


def _shows(character: str) -> bool:
    """A mark, such as an accent or a variation selector, is nothing by itself."""
    unseen = unicodedata.category(character) in ("Mn", "Me", "Cf", "Zs")
    return not (unseen or _RESERVED.match(character))


def _checked(text: str, limit: int, code: Code) -> str:
    text = clean(text)
    if len(text) > limit or not any(map(_shows, text)):
        raise Refusal(code, limit=limit)
    return text


def checked_name(text: str) -> str:
    return _checked(text, limits.NAME_LENGTH, Code.BAD_NAME)


def checked_room_id(text: str) -> str:
    return _checked(text, limits.ROOM_ID_LENGTH, Code.BAD_ROOM_ID)


def checked_chat(text: str) -> str:
    return _checked(text, limits.CHAT_LENGTH, Code.BAD_CHAT)
