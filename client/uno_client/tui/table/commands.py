"""What a player can ask of the table, and the key for each. A click asks for the same things."""

import unicodedata
from typing import NamedTuple


class Command(NamedTuple):
    name: str
    value: int = 0


NOTHING = Command("nothing")  # still a sign of life

_NAMED_KEYS = {
    "left": Command("step", -1),
    "right": Command("step", 1),
    "up": Command("row", -1),
    "down": Command("row", 1),
    "shift+tab": Command("seek", -1),
    "tab": Command("seek", 1),
    "home": Command("end", 0),
    "end": Command("end", -1),
    "pageup": Command("scroll", 3),
    "pagedown": Command("scroll", -3),
    "enter": Command("confirm"),
    "escape": Command("cancel"),
    "f1": Command("help"),
}
# No letter does two things that cannot be undone, so a key that comes late does no other harm.
LETTERS = {
    "draw": "d",
    "pass": "p",
    "challenge": "x",
    "uno": "u",
    "catch": "c",
    "jump": "j",
    "chat": "t",
    "queue": "n",
    "waiting_room": "v",
    "room_menu": "m",
    "preferences": "o",
    "help": "?",
    "leave": "q",
}
SUITS = "RYGBW"
_CHARACTERS = {
    **{letter: Command(name) for name, letter in LETTERS.items()},
    **{suit.lower(): Command("suit", index) for index, suit in enumerate(SUITS)},
    **{str(number): Command("number", number) for number in range(1, 10)},
}


def command_for(key: str, character: str | None) -> Command:
    """Capitals and the full-width forms of an input method count as the plain letter."""
    plain = unicodedata.normalize("NFKC", character or "").lower()
    return _NAMED_KEYS.get(key) or _CHARACTERS.get(plain, NOTHING)
