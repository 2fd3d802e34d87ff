"""Putting a file in place so that a power cut leaves either the old one or the whole new one."""

import contextlib
import errno
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

if sys.platform == "darwin":
    import fcntl


@contextlib.contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """An empty private file, in a folder of its own that goes away again."""
    with tempfile.TemporaryDirectory(prefix=".uno-draft-", dir=folder.absolute()) as drafts:
        draft = Path(drafts, "draft")
        draft.touch(0o600)
        yield draft


def put_in_place(draft: Path, path: Path) -> None:
    sync_file(draft)
    draft.replace(path)
    if sys.platform == "win32":  # which cannot sync a folder, but saves a file's name with it
        sync_file(path)
    sync_folder(path.parent)


def make_folder(folder: Path) -> None:
    new = [path for path in (folder, *folder.parents) if not path.exists()]
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for path in new:
        sync_folder(path.parent)


def sync_file(path: Path) -> None:
    with path.open("rb+") as file:
        _sync(file.fileno())


def sync_folder(folder: Path) -> None:
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # as from some network drives
                raise
        finally:
            os.close(descriptor)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where fsync stops at the drive's cache
        with contextlib.suppress(OSError):  # not every file system has it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
