"""Reading a new tournament: `cup party 2 heats 10 minutes tables of 5`, `3场 每场8分钟`."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from uno_client.text.i18n import _
from uno_client.text.parse import settings, vocabulary
from uno_client.text.parse.spelling import NotUnderstood, squash
from uno_protocol.requests import Configure
from uno_protocol.tournaments import CreateTournament

_SECONDS = {word: int(ms) // 1000 for word, ms in vocabulary.entries("milliseconds") if ms != "1"}
_BEFORE = vocabulary.meanings("before_number")
_AFTER = vocabulary.meanings("after_number") | dict.fromkeys(_SECONDS, "heat_seconds")


def _spaced(words: Iterable[str]) -> str:
    """A pattern for the longest of `words`, with or without spaces in it."""
    patterns = (r"\s*".join(map(re.escape, w)) for w in sorted(words, key=len, reverse=True))
    # `?a` ignores only ASCII case. Otherwise "i" would match ı and İ, which no lookup finds.
    return f"(?a:{'|'.join(patterns)})(?![a-z])"


_NUMBER = r"(?<![-.\da-z])(\d{1,5})(?![.:]?\d)"
_UNIT = _spaced([*_SECONDS, *vocabulary.words("unit")])
_PART = re.compile(
    rf"(?<![a-z])({_spaced(_BEFORE)})[\s=:]*(\d{{1,5}})(?![.:]?\d)\s*({_UNIT})?"
    # In "42 heats 3" the number is the room's, and in "2 heats 3 minutes" it is not.
    rf"|{_NUMBER}\s*({_spaced(_AFTER)})(?![\s=:]*\d+(?![\d\s]*{_spaced(_AFTER)}))",
    re.IGNORECASE,
)


def read_new_tournament(
    typed: str, read_rules: Callable[[str], Configure] = settings.read_settings
) -> CreateTournament:
    """Reads a new room's line, with the heats, their length and the tables' size anywhere in it."""
    text, numbers = unicodedata.normalize("NFKC", typed), dict[str, int]()

    def take(part: re.Match[str]) -> str:
        before, number, unit = part[1], int(part[2] or part[4]), squash(part[3] or part[5] or "")
        if not before and settings.ends_with_setting(text[: part.start()]):
            return part[0]  # "timer 2 min"
        name = _BEFORE[squash(before)] if before else _AFTER[unit]
        if name == "heat_seconds":
            number *= _SECONDS.get(unit, 1 if before and squash(before) == name else 60)
        numbers[name] = _checked(name, number)
        return " "

    room = settings.read_new_room(_PART.sub(take, text).strip(" ,、"), read_rules)
    plan = CreateTournament(room=room.room, preset=room.preset, rules=room.rules)
    return replace(plan, options=room.options, **numbers)


def _checked(name: str, number: int) -> int:
    allowed = settings.field_range(CreateTournament, name)
    if number in allowed:
        return number
    sentences = {
        "heats": _("A tournament has {least} to {most} heats."),
        "heat_seconds": _("A heat lasts {least} to {most} seconds."),
        "table_size": _("A table has {least} to {most} players."),
    }
    raise NotUnderstood(sentences[name].format(least=allowed[0], most=allowed[-1]))
