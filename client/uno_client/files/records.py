"""How the player has done against each level of bot."""

import contextlib

import msgspec

from uno_client.files.folders import data_folder, read_json, replace_file

_FILE = "records.json"


class Record(msgspec.Struct, frozen=True):
    played: int = 0
    won: int = 0
    streak: int = 0  # wins since the latest loss
    best_streak: int = 0


def load_records() -> dict[str, Record]:
    """By level, for the levels that have been played."""
    return read_json(data_folder() / _FILE, dict[str, Record]) or {}


def add_game(level: str, *, won: bool) -> None:
    records = load_records()  # afresh, as another terminal may have added one
    before = records.get(level, Record())
    streak = before.streak + 1 if won else 0
    best = max(before.best_streak, streak)
    records[level] = Record(before.played + 1, before.won + won, streak, best)
    with contextlib.suppress(OSError):
        replace_file(data_folder() / _FILE, msgspec.json.encode(records))
