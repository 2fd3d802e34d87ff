"""Opening the database file: one server at a time, and only a file that is sound and ours."""

import contextlib
import itertools
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path, PurePath
from urllib.parse import quote

import filelock

from uno_server import CannotStart
from uno_server.storage.disk import draft_in, make_folder, put_in_place
from uno_server.storage.migrations import migrate

FILE_NAME = "uno.sqlite3"
LOCK_NAME = "server.lock"
# The files beside the database that make a server the same server. A backup holds them too.
SERVER_KEY = "server_key.pem"  # the certificate, then its key
SSH_HOST_KEY = "ssh_host_key"
ANNOUNCED_NAME = "announced-name"
KEY_FILES = (SERVER_KEY, SSH_HOST_KEY, ANNOUNCED_NAME)

FORMAT_VERSION = 3
_APPLICATION_ID = int.from_bytes(b"UNOs")
_SECONDS_FOR_LOCK = 1  # a server that was just told to stop may still be closing the file
# What SQLite says of a file's content. A full disk, a lock or a permission is no damage.
_CORRUPTION = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")

# A move rewrites one page, so pages are small.
_SCHEMA = f"""
PRAGMA page_size = 1024;
BEGIN;
CREATE TABLE rooms (key INTEGER PRIMARY KEY, state BLOB NOT NULL);
CREATE TABLE rounds (key INTEGER PRIMARY KEY, state BLOB NOT NULL);
CREATE TABLE tournaments (key INTEGER PRIMARY KEY, state BLOB NOT NULL);
CREATE TABLE results (key INTEGER PRIMARY KEY, game BLOB NOT NULL);
CREATE TABLE standings (
    player BLOB NOT NULL, against_bots INTEGER NOT NULL, name TEXT NOT NULL,
    games INTEGER NOT NULL, wins INTEGER NOT NULL, points INTEGER NOT NULL,
    last_result INTEGER NOT NULL,
    PRIMARY KEY (player, against_bots)
) WITHOUT ROWID;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""

# FULL syncs each commit, and only with `fullfsync` does macOS have the drive do it.
_PRAGMAS = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA fullfsync = ON;
PRAGMA journal_size_limit = 8388608;
"""


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Makes the folder if need be, and keeps every other server out of it."""
    lock = filelock.FileLock(folder / LOCK_NAME, _SECONDS_FOR_LOCK, mode=0o600)
    with explaining_failure(folder):
        make_folder(folder)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


@contextlib.contextmanager
def explaining_failure(folder: Path) -> Iterator[None]:
    try:
        yield
    except filelock.Timeout:
        problem = f"Another uno-server is using {folder}"
        raise CannotStart(problem, "stop it, or choose another --data-dir", "folder_busy") from None
    except (OSError, sqlite3.OperationalError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        remedy = "free some space or fix its permissions. No saved game has been touched"
        raise CannotStart(f"Cannot write to {folder} ({reason})", remedy) from None


@contextlib.contextmanager
def open_file(folder: Path) -> Iterator[sqlite3.Connection]:
    """Creates or upgrades the file, and opens it for writing by one thread at a time."""
    path = folder.absolute() / FILE_NAME
    with locked(folder), contextlib.ExitStack() as held:
        with explaining_failure(folder):
            if not path.exists():
                _create(path)
            version = checked_version(path)
            path.chmod(0o600)  # SQLite gives its log the same mode
            sql = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            held.callback(sql.close)
            sql.executescript(_PRAGMAS)
            if version < FORMAT_VERSION:
                _upgrade(sql, path, version)
        yield sql


def _create(path: Path) -> None:
    """Creates the file whole or not at all, so that an empty one is always damaged."""
    with draft_in(path.parent) as draft:
        with contextlib.closing(sqlite3.connect(draft, isolation_level=None)) as sql:
            sql.executescript(_SCHEMA)
        # The log of a file that was moved away would be taken for this one's.
        with contextlib.suppress(FileNotFoundError):
            Path(f"{path}-wal").replace(f"{path}-wal.old")
        put_in_place(draft, path)


def _upgrade(sql: sqlite3.Connection, path: Path, version: int) -> None:
    """Migrates the file, and keeps a copy that the earlier release can still open."""
    marks = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    names = (path.with_suffix(f".format-{version}{mark}.sqlite3") for mark in marks)
    kept = next(name for name in names if not name.exists())
    with draft_in(path.parent) as draft:
        sql.execute("VACUUM INTO ?", (str(draft),))
        put_in_place(draft, kept)
    try:
        migrate(sql, version)
    except sqlite3.Error:
        kept.unlink()  # nothing was converted, and each further try would add a copy
        raise


def open_reader(path: Path, mode: str = "mode=ro") -> contextlib.closing[sqlite3.Connection]:
    uri = f"{file_uri(path.absolute())}?{mode}"
    return contextlib.closing(sqlite3.connect(uri, uri=True, isolation_level=None))


def file_uri(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so a Windows share's server goes into the path."""
    text = path.as_posix()
    return "file://" + quote(os.fsencode(text if text.startswith("/") else f"/{text}"), safe="/:")


def checked_version(path: Path) -> int:
    """The file's format. Raises `CannotStart` if it is damaged or too new, and never writes."""
    if not path.stat().st_size:  # SQLite would take it for a new file, and delete its log
        raise _damaged(path)
    log, index = Path(f"{path}-wal"), Path(f"{path}-shm")
    had_index = index.exists()
    queries = ("PRAGMA application_id", "PRAGMA user_version", "PRAGMA quick_check(1)")
    try:
        # Without a log to recover, `immutable` keeps SQLite from creating one.
        with open_reader(path, "mode=ro" if log.exists() else "immutable=1") as reader:
            application, version, verdict = (reader.execute(q).fetchone()[0] for q in queries)
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if not getattr(error, "sqlite_errorname", _CORRUPTION[0]).startswith(_CORRUPTION):
            raise
        raise _damaged(path) from None
    finally:
        if not had_index:
            index.unlink(missing_ok=True)
    if application == _APPLICATION_ID and version > FORMAT_VERSION:
        raise CannotStart(
            f"{path} was written by a newer uno-server "
            f"(format {version}; this one reads {FORMAT_VERSION})",
            "upgrade, or choose another --data-dir",
        )
    if (application, verdict) != (_APPLICATION_ID, "ok") or version < 1:
        raise _damaged(path)
    return int(version)


def _damaged(path: Path) -> CannotStart:
    remedy = "put a backup in its place with --restore, or move it away to start afresh"
    return CannotStart(f"{path} is damaged, or is not uno-server's", remedy, "damaged")
