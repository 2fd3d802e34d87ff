"""Bringing a file of an earlier format up to date, in one transaction.

A migration works on plain maps, so that it stays right however the rooms' types change later.
"""

import contextlib
import sqlite3
from collections.abc import Callable
from typing import Any

import msgspec

from uno_server.storage.migrate_scores import match_in_format_3

_encode, _decode = msgspec.msgpack.Encoder().encode, msgspec.msgpack.Decoder().decode


def migrate(sql: sqlite3.Connection, version: int) -> None:
    sql.execute("BEGIN")
    for number, step in enumerate(_STEPS[version - 1 :], version + 1):
        step(sql)
        sql.execute(f"PRAGMA user_version = {number}")
    sql.execute("COMMIT")


def _convert(sql: sqlite3.Connection, table: str, step: Callable[[int, Any], object]) -> None:
    for key, state in sql.execute(f"SELECT key, CAST(state AS BLOB) FROM {table}").fetchall():
        # One that cannot be read stays as it is, and is reported when the rooms are loaded.
        with contextlib.suppress(
            ValueError, LookupError, TypeError, AttributeError, RecursionError
        ):
            converted = _encode(step(key, _decode(state)))
            sql.execute(f"UPDATE {table} SET state = ? WHERE key = ?", (converted, key))


def _to_format_2(sql: sqlite3.Connection) -> None:
    """A room's fields go to their owners, and scores from the seats to the players."""
    _convert(sql, "rooms", _room_in_format_2)


def _to_format_3(sql: sqlite3.Connection) -> None:
    """Scores go into a book, a round counts each seat's moves, and tournaments get a table."""
    with_round = {key for (key,) in sql.execute("SELECT key FROM rounds")}

    def room(key: int, old: dict[str, Any]) -> dict[str, Any]:
        return old | {"match": match_in_format_3(old, has_round=key in with_round)}

    def round(_key: int, old: list[Any]) -> list[Any]:
        no_moves = [0] * len(old[1])
        return [no_moves, no_moves, old]

    _convert(sql, "rooms", room)
    _convert(sql, "rounds", round)
    sql.execute("CREATE TABLE tournaments (key INTEGER PRIMARY KEY, state BLOB NOT NULL)")
    sql.execute("DROP INDEX ranking")


def _room_in_format_2(key: int, old: dict[str, Any]) -> dict[str, Any]:
    def kept(fields: dict[str, Any], *names: str) -> dict[str, Any]:
        return {name: fields[name] for name in names if name in fields}

    seats, tallies = [], {}
    for number, seat in enumerate(old["seats"]):
        owner = seat.get("player") or b"bot %d" % number
        seats.append(
            {"owner": owner, "tint": number, **kept(seat, "name", "bot", "away", "vacated")}
        )
        tallies[owner] = {"earned": seat.get("score", 0), **kept(seat, "name", "score", "wins")}
    if result := old["result"]:
        result["champions"] = result["winners"] if result["final"] else []
        result["gains"] = [
            result["points"] * (seat in result["winners"]) for seat in range(len(result["names"]))
        ]
    match = kept(old, "phase", "move", "round_number", "first", "people", "result")
    return {
        "key": key,
        **kept(old, "id", "opened_from"),
        "setup": kept(old, "preset", "rules", "options"),
        "host": {
            "id": seats[old["host"]]["owner"],
            "locked": old["locked"],
            "banned": old["removed"],
        },
        "seats": {"taken": seats},
        "match": {**match, "dealt_to": [*tallies], "sheet": {"tallies": tallies}},
        "expiry": {"seconds": old["abandoned_seconds"]},
    }


_STEPS = [_to_format_2, _to_format_3]
