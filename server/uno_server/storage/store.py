"""Changes gather here, and one commit writes them all or none. Rooms are only bytes to it.

A batch's statements run on the event loop, where they fill SQLite's cache. Its COMMIT, which writes
and waits for the disk, runs on the worker. Reading has its own connection, so it never waits.
"""

import contextlib
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from uno_protocol.messages import Standings
from uno_server.storage import standings
from uno_server.storage.file import FILE_NAME, open_file, open_reader
from uno_server.storage.standings import FinishedGame
from uno_server.storage.worker import Done, Worker


@dataclass(slots=True)
class _Batch:
    # By the room's key; None deletes.
    rooms: dict[int, bytes | None] = field(default_factory=dict)
    rounds: dict[int, bytes | None] = field(default_factory=dict)
    games: list[FinishedGame] = field(default_factory=list)


class Store:
    def __init__(self, sql: sqlite3.Connection, reader: sqlite3.Connection, worker: Worker) -> None:
        self.sql = sql
        self._reader = reader
        self._worker = worker
        self._next = _Batch()
        self._board: standings.Board | None = None  # until a game is recorded
        self._last_key: int = sql.execute("SELECT coalesce(max(key), 0) FROM rooms").fetchone()[0]

    def load(self) -> list[tuple[int, bytes, bytes | None]]:
        """Each room's key, state and round."""
        return self._reader.execute(
            "SELECT key, CAST(rooms.state AS BLOB), CAST(rounds.state AS BLOB)"
            " FROM rooms LEFT JOIN rounds USING (key)"
        ).fetchall()

    def standings(self, player: bytes, page: int) -> Standings:
        self._board = self._board or standings.Board(self._reader)
        return self._board.page(page, player)

    def has_played(self, player: bytes) -> bool:
        return standings.has_played(self._reader, player)

    def new_key(self) -> int:
        self._last_key += 1
        return self._last_key

    def save_room(self, key: int, state: bytes) -> None:
        self._next.rooms[key] = state

    def save_round(self, key: int, state: bytes | None) -> None:
        self._next.rounds[key] = state

    def delete_room(self, key: int) -> None:
        self._next.rooms[key] = self._next.rounds[key] = None

    def record(self, game: FinishedGame) -> None:
        self._next.games.append(game)

    @property
    def has_changes(self) -> bool:
        return bool(self._next.rounds or self._next.rooms or self._next.games)

    def commit(self, done: Done) -> None:
        """One at a time. If `done` is given an error, the changes are kept for the next try."""
        batch, self._next = self._next, _Batch()

        def finished(error: Exception | None) -> None:
            if error:
                with contextlib.suppress(sqlite3.Error):
                    self.sql.rollback()
                later = self._next
                self._next = _Batch(
                    batch.rooms | later.rooms,
                    batch.rounds | later.rounds,
                    batch.games + later.games,
                )
            elif batch.games:
                self._board = None
            done(error)

        try:
            self._write(batch)
        except Exception as error:  # whatever it is, play pauses and the batch is tried again
            finished(error)
        else:
            self._worker.start(self._sync, finished)

    def wait(self) -> None:
        """Blocks until the commit under way has ended."""
        self._worker.wait()

    def _sync(self) -> None:
        self.sql.execute("COMMIT")  # `commit()` would compile the statement each time

    def _write(self, batch: _Batch) -> None:
        self.sql.execute("BEGIN")
        for table, changes in (("rooms", batch.rooms), ("rounds", batch.rounds)):
            if changes:
                self._write_rows(table, changes)
        for game in batch.games:
            standings.record(self.sql, game)

    def _write_rows(self, table: str, changes: dict[int, bytes | None]) -> None:
        rows = []
        for key, state in changes.items():
            if state is None:
                self.sql.execute(f"DELETE FROM {table} WHERE key = ?", (key,))
            else:
                rows.append((key, state))
        update = "ON CONFLICT (key) DO UPDATE SET state = excluded.state"
        self.sql.executemany(f"INSERT INTO {table} VALUES (?, ?) {update}", rows)


@contextlib.contextmanager
def open_store(folder: Path, worker: Worker) -> Iterator[Store]:
    """Raises `CannotStart`."""
    with contextlib.ExitStack() as held:
        held.callback(worker.close)  # also if the file will not open
        sql = held.enter_context(open_file(folder))
        reader = held.enter_context(open_reader(folder / FILE_NAME))
        held.callback(worker.close)  # its commit ends before the file closes
        yield Store(sql, reader, worker)
