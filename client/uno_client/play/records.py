"""How the player has done against each level of bot, in games with no other person."""

import contextlib
from typing import get_args

import msgspec

from uno_client.files.folders import data_folder, read_json, replace_file
from uno_client.net.connection import Connection, Update
from uno_protocol.messages import Result, Room
from uno_protocol.settings import Level

_FILE = "records.json"


class Record(msgspec.Struct, frozen=True):
    played: int = 0
    won: int = 0
    streak: int = 0  # wins since the latest loss
    best_streak: int = 0


def load_records() -> dict[str, Record]:
    """The record against each level that has been played."""
    return read_json(data_folder() / _FILE, dict[str, Record]) or {}


def _add_game(level: str, *, won: bool) -> None:
    records = load_records()  # afresh, as another terminal may have added one
    before = records.get(level, Record())
    streak = before.streak + 1 if won else 0
    best = max(before.best_streak, streak)
    records[level] = Record(before.played + 1, before.won + won, streak, best)
    with contextlib.suppress(OSError):
        replace_file(data_folder() / _FILE, msgspec.json.encode(records))


def keep_record(connection: Connection) -> None:
    """Adds each game against bots alone that ends on this connection to the records."""
    state = connection.state
    level: str | None = None  # of a game seen under way: a result sent again must not count twice

    def hear(update: Update) -> None:
        nonlocal level
        if isinstance(update, Room) and update.phase != "over":
            level = _level_faced(update) if state.in_game else None
        elif isinstance(update, Result) and update.final and level and state.room:
            _add_game(level, won=state.room.you in update.champions)
            level = None

    connection.subscribe(hear)


def _level_faced(room: Room) -> str | None:
    """The level of the best bot, or None if another person has a seat."""
    others = [seat.bot for index, seat in enumerate(room.seats) if index != room.you]
    faced = [level for level in get_args(Level) if level in others]
    return faced[-1] if faced and all(others) else None
