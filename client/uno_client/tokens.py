"""Keeping the token that is the player."""

import contextlib
import hashlib
import itertools
from pathlib import Path

from uno_client.folders import data_folder, replace_file
from uno_protocol.labels import fold


class TokenKeeper:
    """Remembers a token for as long as the process lives."""

    def __init__(self, token: str | None = None) -> None:
        self.token = token

    def keep(self, token: str) -> None:
        self.token = token

    def release(self) -> None:
        pass


class TokenFile(TokenKeeper):
    """A token on disk, locked while in use, so that a second terminal is a second player."""

    def __init__(self, server: str, name: str, folder: Path | None = None) -> None:
        import filelock  # slow to import, and the home screen does without

        super().__init__()
        folder = folder or data_folder() / "tokens"
        stem = hashlib.sha256(f"{fold(server)}\n{fold(name)}".encode()).hexdigest()[:24]
        self._held = contextlib.ExitStack()
        self._path: Path | None = None
        # With no folder to write to, the game still plays; only a restarted client loses its seat.
        with contextlib.suppress(OSError):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            for slot in itertools.count(1):
                path = folder / f"{stem}-{slot}"
                lock = filelock.FileLock(f"{path}.lock", timeout=0, thread_local=False)
                with contextlib.suppress(filelock.Timeout):
                    self._held.enter_context(lock)
                    break
            self._path = path
            self.token = path.read_text("ascii", errors="replace")[:100]

    def keep(self, token: str) -> None:
        if self._path and token != self.token:
            with contextlib.suppress(OSError):
                replace_file(self._path, token.encode())
        super().keep(token)

    def release(self) -> None:
        self._held.close()
