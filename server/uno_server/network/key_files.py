"""Private keys, each made once and kept in the data folder."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from uno_server.errors import CannotStart


def read_or_make(path: Path, make: Callable[[], bytes]) -> bytes:
    try:
        if not path.exists():
            _write(path, make())
        return path.read_bytes()
    except OSError as error:
        raise CannotStart(
            f"Cannot use {path} ({error.strerror})", "fix that, or choose another --data-dir"
        ) from None


def _write(path: Path, key: bytes) -> None:
    """Whole or not at all, and on the disk before anyone has learnt to trust it."""
    draft = path.with_suffix(".new")
    with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(key)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    if sys.platform != "win32":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
