"""Keeping the token that is the player."""

import contextlib
import hashlib
import itertools
import os
from pathlib import Path

from uno_client.files.folders import data_folder, replace_file
from uno_protocol.labels import fold

SEAT_NOTE = ".seat"  # the suffix of the note beside a token that holds a seat


def token_folder() -> Path:
    return data_folder() / "tokens"


def lock_of(token: Path) -> contextlib.AbstractContextManager[object]:
    """Entering it raises `TimeoutError` while another client holds it."""
    import filelock  # slow to import, and the home screen does without

    return filelock.FileLock(f"{token}.lock", timeout=0, thread_local=False)


class TokenKeeper:
    """Remembers a token for as long as the process lives."""

    def __init__(self, token: str | None = None) -> None:
        self.token = token
        self.saved = False  # whether the token will outlast the process

    def keep(self, token: str) -> None:
        self.token = token

    def release(self) -> None:
        pass


class TokenFile(TokenKeeper):
    """A token on disk, locked while in use, so that a second terminal is a second player."""

    def __init__(self, server: str, name: str, folder: Path | None = None) -> None:
        super().__init__()
        folder = folder or token_folder()
        stem = hashlib.sha256(f"{fold(server)}\n{fold(name)}".encode()).hexdigest()[:24]
        self._held = contextlib.ExitStack()
        self.path: Path | None = None
        # With no folder to write to, the game still plays; only a restarted client loses its seat.
        with contextlib.suppress(OSError):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # A token with a seat waiting for it comes first, whichever terminal had it.
            notes = sorted(folder.glob(f"{stem}-*{SEAT_NOTE}"), key=os.path.getmtime, reverse=True)
            numbered = (folder / f"{stem}-{number}" for number in itertools.count(1))
            for path in itertools.chain((note.with_suffix("") for note in notes), numbered):
                with contextlib.suppress(TimeoutError):
                    self._held.enter_context(lock_of(path))
                    break
            self.path = path
            self.token = path.read_text("ascii", errors="replace")[:100]
            self.saved = True

    def keep(self, token: str) -> None:
        if self.path and token != self.token:
            self.saved = False
            with contextlib.suppress(OSError):
                replace_file(self.path, token.encode())
                self.saved = True
        super().keep(token)

    def release(self) -> None:
        self._held.close()
