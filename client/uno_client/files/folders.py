"""Where the client keeps its files, and how it reads, writes and locks them."""

import contextlib
import os
import tempfile
from pathlib import Path
from typing import TypeVar

import msgspec
import platformdirs

_Stored = TypeVar("_Stored")


def config_folder() -> Path:
    return platformdirs.user_config_path("uno-lan", appauthor=False)


def data_folder() -> Path:
    return platformdirs.user_data_path("uno-lan", appauthor=False) / "client"


def read_json(path: Path, kind: type[_Stored]) -> _Stored | None:
    """Returns None if the file cannot be read, or does not hold a `kind`."""
    try:
        return msgspec.json.decode(path.read_text("utf-8-sig"), type=kind)
    except (OSError, ValueError, RecursionError):
        return None


def replace_file(path: Path, content: bytes, *, sync: bool = False) -> None:
    """Writes atomically, for the owner's eyes only. With `sync` the file outlasts a power cut."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            if sync:
                file.flush()
                os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def lock_of(path: Path) -> contextlib.AbstractContextManager[object]:
    """A lock on `path`. Entering it raises `TimeoutError` while another client holds it."""
    import filelock  # slow to import, and the home screen's first frame does without

    return filelock.FileLock(f"{path}.lock", timeout=0, thread_local=False)
