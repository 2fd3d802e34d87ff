"""A whole server in one private file: a copy of its database, with its keys in one more table."""

import contextlib
import datetime
import shutil
import sqlite3
import tempfile
from pathlib import Path

from uno_server import CannotStart
from uno_server.storage.disk import draft_in, put_in_place, sync_file, sync_folder
from uno_server.storage.file import (
    FILE_NAME,
    KEY_FILES,
    checked_version,
    explaining_failure,
    locked,
    open_reader,
)

_DATABASE_FILES = (f"{FILE_NAME}-wal", f"{FILE_NAME}-shm", FILE_NAME)


def backup(folder: Path, file: Path) -> None:
    """Writes a backup, even while the server runs. Replaces no file but an earlier backup."""
    database = folder / FILE_NAME
    if not database.is_file():
        raise CannotStart(f"There are no saved games in {folder}", "check --data-dir")
    if file.exists() and not _is_backup(file):
        raise CannotStart(f"{file} exists, and is not a backup", "choose another name")
    try:
        checked_version(database)  # or a damaged file would replace a good backup
        with draft_in(file.parent) as draft:
            with open_reader(database) as reader:
                reader.execute("VACUUM INTO ?", (str(draft),))
            keys = [folder / name for name in KEY_FILES]
            rows = [(key.name, key.read_bytes()) for key in keys if key.exists()]
            with contextlib.closing(sqlite3.connect(draft)) as sql, sql:
                sql.execute("CREATE TABLE files (name TEXT PRIMARY KEY, content BLOB NOT NULL)")
                sql.executemany("INSERT INTO files VALUES (?, ?)", rows)
            put_in_place(draft, file)
    except (OSError, sqlite3.Error) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise CannotStart(f"Cannot back up {folder} to {file} ({reason})", "fix that") from None


def restore(folder: Path, file: Path) -> Path | None:
    """Puts a backup in place. Returns the folder that the replaced files were moved to."""
    if not _is_backup(file):
        problem = "is damaged, or is not a backup" if file.exists() else "does not exist"
        raise CannotStart(f"{file} {problem}", "give --restore a file that --backup wrote")
    with locked(folder), explaining_failure(folder), draft_in(folder) as draft:
        shutil.copyfile(file, draft)
        with contextlib.closing(sqlite3.connect(draft, isolation_level=None)) as sql:
            keys = dict(sql.execute("SELECT name, content FROM files"))
            sql.execute("DROP TABLE files")
        drafts = {name: draft.with_name(name) for name in KEY_FILES if name in keys}
        for name, path in drafts.items():
            path.touch(0o600)
            path.write_bytes(keys[name])
        drafts[FILE_NAME] = draft
        for path in drafts.values():
            sync_file(path)
        # Nothing is moved until all of the new is on the disk.
        kept = _set_aside(folder)
        for name, path in drafts.items():
            put_in_place(path, folder / name)
    return kept


def _is_backup(file: Path) -> bool:
    try:
        checked_version(file)
        with open_reader(file, "immutable=1") as reader:
            reader.execute("SELECT name, content FROM files")
    except CannotStart as error:
        if error.kind != "damaged":
            raise
        return False
    except (OSError, sqlite3.Error):
        return False
    return True


def _set_aside(folder: Path) -> Path | None:
    names = [name for name in (*_DATABASE_FILES, *KEY_FILES) if (folder / name).exists()]
    if not names:
        return None
    kept = Path(tempfile.mkdtemp(prefix=f"replaced-{datetime.date.today()}-", dir=folder))
    for name in names:
        (folder / name).replace(kept / name)
    sync_folder(kept)
    return kept
