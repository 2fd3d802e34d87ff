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
_EDGES = f"{_JOINERS} {_WIDE_SPACE}"
_VIRAMA = 9  # a combining class. Malayalam words end in one and a joiner
# Kept as typed: the flags spelt with tag characters (Scotland's), and the forms of Han characters
# that are used in names, which normalizing would replace.
_VERBATIM = re.compile(
    "(\U0001f3f4[\U000e0061-\U000e007a]{5}\U000e007f|[\uf900-\ufad9\U0002f800-\U0002fa1d])"
)
_TAGS = dict.fromkeys(range(0xE0020, 0xE0080))


def clean(text: str) -> str:
    """One line of printable text, with single spaces. A full-width space stays one."""
    parts = _VERBATIM.split(text)
    parts[::2] = map(_printable, parts[::2])
    line = re.sub(r"\s+", _one_space, "".join(parts)).lstrip(_EDGES)
    bare = line.rstrip(_EDGES)
    joined = line[len(bare) :].startswith("\u200d") and unicodedata.combining(bare[-1]) == _VIRAMA
    return bare + "\u200d" * joined


def _printable(text: str) -> str:
    kept = text if text.isprintable() else "".join(filter(_is_kept, text))
    return unicodedata.normalize("NFC", kept.translate(_BLANKS))


def _is_kept(c: str) -> bool:
    return c.isspace() or c in _JOINERS or unicodedata.category(c) not in _UNSEEN


def _one_space(run: re.Match[str]) -> str:
    return _WIDE_SPACE if run[0].startswith(_WIDE_SPACE) else " "


def fold(text: str) -> str:
    """The form in which labels are compared: case, width and spacing make no difference."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return clean(folded.translate(_TAGS)).rstrip(_JOINERS)


def looks_private(room_id: str, *, margin: int = 0) -> bool:
    """Whether it is more likely a private room's id, perhaps mistyped, than a name for a room.

    People put digits after their words, and random ids have them in between. An id that passes
    with a `margin` of 1 still passes after any one slip.
    """
    code = re.sub("[ -]", "", fold(room_id))
    mixed = len(re.findall("[0-9][a-z]", code)) >= 2 + margin
    return mixed and bool(re.fullmatch("[0-9a-z]{8,12}", code))


def _shows(character: str) -> bool:
    """Whether it is visible by itself, as an accent or a variation selector is not."""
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
