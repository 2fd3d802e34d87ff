"""Names, room ids and chat: any script is welcome, and nothing that steers a terminal."""

import unicodedata

from uno_protocol import limits
from uno_protocol.refusals import Code, Refusal

# Controls, format characters (direction overrides among them) and lone surrogates.
_UNSEEN = frozenset({"Cc", "Cf", "Cs"})
# Format characters too, but Persian, the Indic scripts and emoji are spelt with them.
_JOINERS = "\u200c\u200d"


def clean(text: str) -> str:
    """One line of printable text, with single spaces."""
    kept = (
        c for c in text if c.isspace() or c in _JOINERS or unicodedata.category(c) not in _UNSEEN
    )
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()).strip(_JOINERS + " "))


def fold(text: str) -> str:
    """The form in which labels are compared: case, width and spacing make no difference."""
    return clean(unicodedata.normalize("NFKC", text).casefold())


def _checked(text: str, limit: int, code: Code) -> str:
    text = clean(text)
    if not 0 < len(text) <= limit:
        raise Refusal(code, limit=limit)
    return text


def checked_name(text: str) -> str:
    return _checked(text, limits.NAME_LENGTH, Code.BAD_NAME)


def checked_room_id(text: str) -> str:
    return _checked(text, limits.ROOM_ID_LENGTH, Code.BAD_ROOM_ID)


def checked_chat(text: str) -> str:
    return _checked(text, limits.CHAT_LENGTH, Code.BAD_CHAT)
