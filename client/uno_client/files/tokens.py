"""Stores the token that identifies a player, under the key of the server that issued it."""

import contextlib
import hashlib
import itertools
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from uno_client.files.folders import data_folder, lock_of, replace_file
from uno_protocol.labels import fold

SEAT_NOTE = ".seat"  # the suffix of the note beside a token that holds a seat


def token_folder() -> Path:
    return data_folder() / "tokens"


class TokenKeeper:
    """Holds a token for as long as the process lives."""

    def __init__(self, token: str | None = None) -> None:
        self.token = token
        self.saved = False  # whether the token will outlast the process

    def token_for(self, server: str | None) -> str | None:
        """`server` is who the handshake proved the other end to be: None on a plain line."""
        return self.token

    def keep(self, token: str, *, spare_seat: bool = False) -> None:
        """With `spare_seat`, a token that holds a seat is put aside rather than replaced."""
        self.token = token

    def release(self) -> None:
        pass


class TokenFile(TokenKeeper):
    """A token on disk, locked while in use, so that a second terminal is a second player.

    `found_as` is the address or listed name that led to the server. Version 0.1.0 filed tokens
    under that, and so does a server with no key.
    """

    def __init__(self, found_as: str, name: str, folder: Path | None = None) -> None:
        super().__init__()
        self.path: Path | None = None
        self._folder = folder or token_folder()
        self._name = name
        self._stem = self._old_stem = self._stem_for(found_as)
        self._held = contextlib.ExitStack()

    def token_for(self, server: str | None) -> str | None:
        if server and (stem := self._stem_for(server)) != self._stem:
            self.release()
            self._stem, self.token, self.saved = stem, None, False
        if self.path is None:
            # With no folder to write to the game still plays, and `saved` stays false.
            with contextlib.suppress(OSError):
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._copy_old_tokens()
                self.path = self._claim(itertools.chain(self._with_seats(), self._numbered()))
                self.token, self.saved = _read(self.path), True
        return self.token

    def keep(self, token: str, *, spare_seat: bool = False) -> None:
        self.saved &= token == self.token
        self.token = token
        with contextlib.suppress(OSError):
            if self.saved:
                self._delete_old_token(token)
            elif self.path:
                if spare_seat and self.path.with_suffix(SEAT_NOTE).exists():
                    self.release()
                    self.path = self._claim(self._unused())
                replace_file(self.path, token.encode(), sync=True)
                self.saved = True

    def release(self) -> None:
        self._held.close()
        self.path = None

    def _stem_for(self, server: str) -> str:
        return hashlib.sha256(f"{fold(server)}\n{fold(self._name)}".encode()).hexdigest()[:24]

    def _numbered(self) -> Iterator[Path]:
        return (self._folder / f"{self._stem}-{number}" for number in itertools.count(1))

    def _unused(self) -> Iterator[Path]:
        return (path for path in self._numbered() if not path.exists())

    def _with_seats(self) -> list[Path]:
        """The latest first, whichever terminal had it."""
        notes = sorted(self._folder.glob(f"{self._stem}-*{SEAT_NOTE}"), key=os.path.getmtime)
        return [note.with_suffix("") for note in reversed(notes)]

    def _claim(self, paths: Iterator[Path]) -> Path:
        while True:
            with contextlib.suppress(TimeoutError):
                self._held.enter_context(lock_of(path := next(paths)))
                return path

    def _old_tokens(self) -> list[Path]:
        paths = self._folder.glob(f"{self._old_stem}-*") if self._old_stem != self._stem else ()
        return sorted(path for path in paths if not path.suffix)

    def _copy_old_tokens(self) -> None:
        """Once for each key. The originals stay, as this may be the wrong server."""
        for old in self._old_tokens():
            if (copied := old.with_suffix(f".{self._stem}")).exists():
                continue
            with contextlib.suppress(TimeoutError), lock_of(old):
                new = next(self._unused())
                replace_file(new, old.read_bytes(), sync=True)
                with contextlib.suppress(FileNotFoundError):
                    shutil.copy2(old.with_suffix(SEAT_NOTE), new.with_suffix(SEAT_NOTE))
                copied.touch()

    def _delete_old_token(self, token: str) -> None:
        """Its server has known it, so no other may ever be offered it."""
        for old in self._old_tokens():
            if _read(old) == token:
                for path in (old, *self._folder.glob(f"{old.name}.*")):
                    path.unlink()


def _read(path: Path) -> str:
    return path.read_text("ascii", errors="replace")[:100]
