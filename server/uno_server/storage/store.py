"""Collects changes to rooms and standings, and commits them together or not at all.

After the start only the worker touches the file: even a read writes to SQLite's shared index, and
so would wait for a frozen disk.
"""

import contextlib
import functools
import itertools
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeAlias

from msgspec.structs import astuple

from uno_protocol.messages import Standings
from uno_server.storage.file import open_file
from uno_server.storage.standings import Career, Careers, FinishedGame
from uno_server.storage.worker import Done, Worker

_Row: TypeAlias = tuple[object, ...]
# By table and key, the row that is to be there. None deletes.
_Batch: TypeAlias = defaultdict[str, dict[Any, _Row | None]]

# The worker waits for the interpreter's lock after each statement, so one writes many rows.
_ROWS_A_STATEMENT = 100


class Store:
    def __init__(self, sql: sqlite3.Connection, worker: Worker) -> None:
        self.sql = sql
        self.on_change: Callable[[], None] = lambda: None  # the outbox's cue to commit
        self._worker = worker
        self._next: _Batch = defaultdict(dict)
        self._committing = False
        self._careers = Careers(
            itertools.starmap(Career, sql.execute("SELECT * FROM standings ORDER BY last_result")),
            sql.execute("SELECT key, game FROM results ORDER BY key").fetchall(),
        )
        keys = "SELECT key FROM rooms UNION ALL SELECT key FROM tournaments"
        self._last_key: int = sql.execute(f"SELECT max(key) FROM ({keys})").fetchone()[0] or 0

    def load(self) -> list[tuple[int, bytes, bytes | None]]:
        """Each room's key, state and round. Call it only before the first commit."""
        return self._load("rooms")

    def load_tournaments(self) -> list[tuple[int, bytes, bytes | None]]:
        """Each tournament's key, state and clock. Clocks are stored in the `rounds` table."""
        return self._load("tournaments")

    def _load(self, table: str) -> list[tuple[int, bytes, bytes | None]]:
        return self.sql.execute(
            f"SELECT key, CAST({table}.state AS BLOB), CAST(rounds.state AS BLOB)"
            f" FROM {table} LEFT JOIN rounds USING (key)"
        ).fetchall()

    def standings(self, player: bytes, page: int) -> Standings:
        return self._careers.page(page, player)

    def has_played(self, player: bytes) -> bool:
        return bool(self.players_starting(player))

    def players_starting(self, prefix: bytes) -> list[bytes]:
        """The ids in the standings that start with `prefix`."""
        return self._careers.players_starting(prefix)

    def new_key(self) -> int:
        self._last_key += 1
        return self._last_key

    def save_room(self, key: int, state: bytes) -> None:
        self._put("rooms", key, (key, state))

    def save_round(self, key: int, state: bytes | None) -> None:
        self._put("rounds", key, (key, state) if state else None)

    def delete_room(self, key: int) -> None:
        self._put("rooms", key, None)
        self._put("rounds", key, None)

    def save_tournament(self, key: int, state: bytes | None) -> None:
        self._put("tournaments", key, (key, state) if state else None)

    def record(self, game: FinishedGame) -> None:
        changes = self._careers.record(game)
        for number, result in changes.results.items():
            self._put("results", number, (number, result) if result else None)
        for key, career in changes.careers.items():
            self._put("standings", key, astuple(career) if career else None)

    def _put(self, table: str, key: object, row: _Row | None) -> None:
        self._next[table][key] = row
        self.on_change()

    @property
    def has_changes(self) -> bool:
        """Whether any change has yet to reach the disk."""
        return self._committing or bool(self._next)

    def commit(self, done: Done) -> None:
        """Starts a commit, which must end before the next one starts.

        If `done` is given an error, the changes are kept for the next try.
        """
        batch, self._next = self._next, defaultdict(dict)
        self._committing = True

        def finished(error: Exception | None) -> None:
            self._committing = False
            if error:
                for table, changes in batch.items():
                    self._next[table] = changes | self._next[table]
            done(error)

        statements = _statements(batch)
        self._worker.start(lambda: self._write(statements), finished)

    def wait(self) -> None:
        """Blocks until the commit under way has ended."""
        self._worker.wait()

    def _write(self, statements: list[tuple[str, list[object]]]) -> None:
        try:
            for statement, values in statements:
                self.sql.execute(statement, values)
        finally:
            if self.sql.in_transaction:
                with contextlib.suppress(sqlite3.Error):
                    self.sql.rollback()


def _statements(batch: _Batch) -> list[tuple[str, list[object]]]:
    statements: list[tuple[str, list[object]]] = []
    for table, changes in batch.items():
        rows = [row for row in changes.values() if row]
        for start in range(0, len(rows), _ROWS_A_STATEMENT):
            some = rows[start : start + _ROWS_A_STATEMENT]
            statements.append((_upsert(table, len(some)), [*itertools.chain(*some)]))
        if len(rows) < len(changes):
            statements += [_delete(table, key) for key, row in changes.items() if not row]
    # SQLite makes a lone statement a transaction by itself.
    return statements if len(statements) == 1 else [("BEGIN", []), *statements, ("COMMIT", [])]


@functools.cache
def _upsert(table: str, rows: int) -> str:
    if table == "standings":
        return f"REPLACE INTO standings VALUES {','.join(['(?,?,?,?,?,?,?)'] * rows)}"
    # An update in place rewrites one page, where REPLACE would delete and insert.
    column = "game" if table == "results" else "state"
    update = f"ON CONFLICT (key) DO UPDATE SET {column} = excluded.{column}"
    return f"INSERT INTO {table} VALUES {','.join(['(?,?)'] * rows)} {update}"


def _delete(table: str, key: Any) -> tuple[str, list[object]]:
    if table == "standings":
        return "DELETE FROM standings WHERE player = ? AND against_bots = ?", [*key]
    return f"DELETE FROM {table} WHERE key = ?", [key]


@contextlib.contextmanager
def open_store(folder: Path, worker: Worker) -> Iterator[Store]:
    """Locks the folder and opens its file, or raises `CannotStart`."""
    with contextlib.ExitStack() as held:
        held.callback(worker.close)  # also if the file will not open
        sql = held.enter_context(open_file(folder))
        held.callback(worker.close)  # its commit ends before the file closes
        yield Store(sql, worker)
