"""Opening the database file: one server at a time, and only a file that is sound and ours."""

import contextlib
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path

import filelock

from uno_server.errors import CannotStart

FILE_NAME = "uno.sqlite3"
FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"UNOs")
_SECONDS_FOR_LOCK = 1  # a server that was just told to stop may still be closing the file

_SCHEMA = f"""
BEGIN;
CREATE TABLE rooms (key INTEGER PRIMARY KEY, state BLOB NOT NULL);
CREATE TABLE rounds (key INTEGER PRIMARY KEY, state BLOB NOT NULL);
CREATE TABLE results (key INTEGER PRIMARY KEY, game BLOB NOT NULL);
CREATE TABLE standings (
    player BLOB NOT NULL, against_bots INTEGER NOT NULL, name TEXT NOT NULL,
    games INTEGER NOT NULL, wins INTEGER NOT NULL, points INTEGER NOT NULL,
    last_result INTEGER NOT NULL,
    PRIMARY KEY (player, against_bots)
) WITHOUT ROWID;
CREATE INDEX ranking ON standings (against_bots, wins DESC, points DESC);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""

# WAL with NORMAL survives a killed process; a power cut may lose the last moves, not the file.
# The exclusive lock spares every commit its locking calls.
# A move rewrites one page, so pages are small; a checkpoint waits for the disk, so they are rare.
_PRAGMAS = """
PRAGMA page_size = 1024;
PRAGMA wal_autocheckpoint = 4000;
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA journal_size_limit = 8388608;
"""


@contextlib.contextmanager
def open_file(folder: Path) -> Iterator[sqlite3.Connection]:
    path = folder.absolute() / FILE_NAME
    with contextlib.ExitStack() as held:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = filelock.FileLock(folder / "server.lock", _SECONDS_FOR_LOCK, mode=0o600)
            held.enter_context(lock)
            is_new = not path.exists() or _check(path)
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
            path.chmod(0o600)  # SQLite gives its log the same mode
            connection = sqlite3.connect(path, isolation_level=None)
            held.callback(connection.close)
            connection.executescript(_PRAGMAS + (_SCHEMA if is_new else ""))
        except filelock.Timeout:
            raise CannotStart(
                f"Another uno-server is using {folder}: stop it, or choose another --data-dir."
            ) from None
        except (OSError, sqlite3.OperationalError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise CannotStart(
                f"Cannot write to {folder} ({reason}): fix that, or choose another --data-dir."
            ) from None
        yield connection


def _check(path: Path) -> bool:
    """Whether the file is still empty. Only reads, so that a refusal leaves it as it was."""
    # Without a log to recover, `immutable` keeps SQLite from creating one.
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    try:
        with contextlib.closing(sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)) as reader:
            application, version, tables, verdict = (
                reader.execute(query).fetchone()[0]
                for query in (
                    "PRAGMA application_id",
                    "PRAGMA user_version",
                    "SELECT count(*) FROM sqlite_master",
                    "PRAGMA quick_check(1)",
                )
            )
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if getattr(error, "sqlite_errorname", "").startswith("SQLITE_CANTOPEN"):
            raise
        raise _damaged(path) from None
    finally:
        Path(f"{path}-shm").unlink(missing_ok=True)  # the reader's own index of the log
    if (application, version, tables) == (0, 0, 0):
        return True
    if application == _APPLICATION_ID and version > FORMAT_VERSION:
        raise CannotStart(
            f"{path} was written by a newer uno-server (format {version}; this one reads "
            f"{FORMAT_VERSION}): upgrade, or choose another --data-dir."
        )
    if (application, version, verdict) != (_APPLICATION_ID, FORMAT_VERSION, "ok"):
        raise _damaged(path)
    return False


def _damaged(path: Path) -> CannotStart:
    return CannotStart(
        f"{path} is damaged, or is not uno-server's: restore a backup, or move it away to start "
        "afresh."
    )
