"""Changes gather here, and one commit writes them all or none."""

import contextlib
import logging
import sqlite3
from collections.abc import Iterator

from uno_server.engine import Round, Shuffle
from uno_server.errors import CannotSave
from uno_server.storage import standings
from uno_server.storage.records import RoomState, pack, pack_round, unpack

log = logging.getLogger(__name__)


class Store:
    def __init__(self, sql: sqlite3.Connection) -> None:
        self.sql = sql
        # Waiting for the next commit, by the room's key; None deletes.
        self.rooms: dict[int, RoomState | None] = {}
        self.rounds: dict[int, tuple[int, Round] | None] = {}
        self.games: list[standings.FinishedGame] = []
        self._last_key: int = sql.execute("SELECT coalesce(max(key), 0) FROM rooms").fetchone()[0]

    def new_key(self) -> int:
        self._last_key += 1
        return self._last_key

    def load(self, shuffle: Shuffle) -> Iterator[tuple[int, RoomState, Round | None]]:
        """A room that cannot be read is passed over, and stays in the file."""
        for key, room, round in self.sql.execute(
            "SELECT key, CAST(rooms.state AS BLOB), CAST(rounds.state AS BLOB)"
            " FROM rooms LEFT JOIN rounds USING (key)"
        ).fetchall():
            try:
                yield key, *unpack(room, round, shuffle)
            except (ValueError, RecursionError) as error:
                log.error("room #%d cannot be read and was left out: %.100r", key, error)

    def commit(self) -> None:
        """Raises `CannotSave`, and then keeps the changes for the next try."""
        try:
            if self.rooms or self.games or len(self.rounds) > 1:
                self.sql.execute("BEGIN")
                self._write_rooms()
                self._write_rounds()
                self.sql.execute("COMMIT")
                self.rooms.clear()
                self.games.clear()
            else:
                self._write_rounds()  # one statement at most, which is its own transaction
        except sqlite3.Error as error:
            with contextlib.suppress(sqlite3.Error):
                self.sql.rollback()
            raise CannotSave(str(error)) from error
        self.rounds.clear()

    def _write_rooms(self) -> None:
        for key, state in self.rooms.items():
            if state is None:
                self.sql.execute("DELETE FROM rooms WHERE key = ?", (key,))
            else:
                self.sql.execute("INSERT OR REPLACE INTO rooms VALUES (?, ?)", (key, pack(state)))
        for game in self.games:
            standings.record(self.sql, game)

    def _write_rounds(self) -> None:
        rows = []
        for key, saved in self.rounds.items():
            if saved is None:
                self.sql.execute("DELETE FROM rounds WHERE key = ?", (key,))
            else:
                # sqlite3 binds a bytearray as it is; for bytes it first looks for an adapter.
                rows.append((key, bytearray(pack_round(*saved))))
        self.sql.executemany("INSERT OR REPLACE INTO rounds VALUES (?, ?)", rows)
