"""Reading a player's name (whole, by its beginning, or as a seat's number), and their score."""

import functools
import re
from collections.abc import Iterable, Iterator, Mapping

from uno_client.text.i18n import _
from uno_client.text.joining import listed
from uno_client.text.parse import vocabulary
from uno_client.text.parse.spelling import any_of, splits_a_word, squash
from uno_client.text.safe import safe
from uno_protocol.limits import MOST_SCORE, NAME_LENGTH
from uno_protocol.messages import Room

NAMING_LENGTH = NAME_LENGTH + 12  # a name, and the words around it

_BEFORE = any_of({*vocabulary.words("before_name"), *",、:"})
_AFTER = any_of({*vocabulary.words("after_name"), *",、:.。!"})
# "with Mei", 和小明换, メイと交換
_AROUND_NAME = re.compile(f"(?:{_BEFORE}){{0,3}}(.+?)(?:{_AFTER}){{0,2}}")
_BEFORE_SCORE = any_of({*vocabulary.words("before_name"), *":="})
_AFTER_SCORE = any_of({*vocabulary.words("unit"), *".。!"})
_SCORE = re.compile(f"(?:{_BEFORE_SCORE})?([-+]?[0-9]{{1,9}})(?:{_AFTER_SCORE}){{0,2}}")
_MINUS_SIGN = "[\u2212\u2013ー]"  # an input method types ー for it
# A line is cut in hundreds of ways, and each piece is compared with the same few names.
_key = functools.lru_cache(64)(lambda name: squash(safe(name)))


def find_name(typed: str, names: Mapping[int, str]) -> int | None:
    """Returns the seat whose name or number was typed, or None if none or several fit."""
    keys = {seat: _key(name) for seat, name in names.items()}
    whole = squash(typed)
    bare = _AROUND_NAME.fullmatch(whole)
    for key in (each.removeprefix("@") for each in (whole, bare[1] if bare else "")):
        for fitting in (
            [seat for seat, name in names.items() if typed in (name, safe(name))],
            [seat for seat, name in keys.items() if name == key],
            [seat for seat in keys if str(seat + 1) == key],
            [seat for seat, name in keys.items() if key and name.startswith(key)],
        ):
            if fitting:
                return fitting[0] if len(fitting) == 1 else None
    return None


def names_by_seat(room: Room, *, yours: bool = False) -> dict[int, str]:
    return {i: seat.name for i, seat in enumerate(room.seats) if yours or i != room.you}


def people_by_number(room: Room, *, yours: bool = False) -> dict[int, str]:
    """The names of the seated, and of the watchers, who are numbered on from the seats."""
    watchers = enumerate((watcher.name for watcher in room.watchers), len(room.seats))
    return names_by_seat(room, yours=yours) | dict(watchers)


def name_and_rest(typed: str, names: Mapping[int, str]) -> Iterator[tuple[int, str]]:
    """Yields each seat that `typed` may start by naming, with the rest, the longest name first."""
    for cut in range(min(len(typed), NAMING_LENGTH), 0, -1):
        seat = None if splits_a_word(typed, cut) else find_name(typed[:cut].strip(), names)
        if seat is not None:
            yield seat, typed[cut:].strip()


def numbered(names: Mapping[int, str], seats: Iterable[int] | None = None) -> str:
    """Lists names with their numbers, which can be typed in place of a difficult name."""
    return listed(f"{seat + 1} {safe(names[seat])}" for seat in seats or names)


def read_score(typed: str) -> int | None:
    """Reads a score: `50`, `to -20`, `100分`. If it returns None, `score_needed` says why."""
    found = _SCORE.fullmatch(re.sub(_MINUS_SIGN, "-", squash(typed)).replace(",", ""))
    return int(found[1]) if found and abs(int(found[1])) <= MOST_SCORE else None


def score_needed() -> str:
    return _("Type a whole number from -{most} to {most}.").format(most=MOST_SCORE)
