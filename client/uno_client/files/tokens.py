"""Stores the token that identifies a player, under the key of the server that issued it."""

import contextlib
import hashlib
import itertools
import os
from collections.abc import Iterator
from pathlib import Path

from uno_client.files.folders import data_folder, lock_of, replace_file
from uno_protocol.labels import fold

SEAT_NOTE = ".seat"  # the suffix of the note beside a token that holds a seat
_MOST_OLD_TOKENS = 4  # asked about on one connection


def token_folder() -> Path:
    return data_folder() / "tokens"


class TokenKeeper:
    """Holds a token for as long as the process lives."""

    def __init__(self, token: str | None = None) -> None:
        self.token = token
        self.saved = False  # whether the token will outlast the process

    def token_for(self, server: str | None) -> str | None:
        """The token to send to `server`: its proven key or name, or None on an unencrypted line."""
        return self.token

    def keep(self, token: str, *, spare_seat: bool = False) -> None:
        """Stores a token. With `spare_seat`, an earlier one that holds a seat is kept as well."""
        self.token = token

    def old_tokens(self, server: str) -> list[str]:
        """Version 0.1.0's tokens for this address. Send one only if `server` proves it knows it."""
        return []

    def adopt(self, token: str, server: str) -> None:
        """Files one of the `old_tokens` under the server that knows it."""

    def release(self) -> None:
        """Lets another client use the token."""


class TokenFile(TokenKeeper):
    """A token on disk, locked while in use, so that a second terminal is a second player.

    `found_as` is the address or listed name that led to the server. Version 0.1.0 filed tokens
    under that, and so does a server with no key.
    """

    def __init__(self, found_as: str, name: str, folder: Path | None = None) -> None:
        super().__init__()
        self.path: Path | None = None
        self._folder = folder or token_folder()
        self.name = name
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
                numbered = self._numbered(self._stem)
                self.path = self._claim(itertools.chain(self._with_seats(), numbered))
                self.token, self.saved = _read(self.path), True
        return self.token

    def keep(self, token: str, *, spare_seat: bool = False) -> None:
        self.saved &= token == self.token
        self.token = token
        with contextlib.suppress(OSError):
            if self.path and not self.saved:
                if spare_seat and self.path.with_suffix(SEAT_NOTE).exists():
                    self.release()
                    self.path = self._claim(self._unused(self._stem))
                replace_file(self.path, token.encode(), sync=True)
                self.saved = True

    def old_tokens(self, server: str) -> list[str]:
        return list(self._old_files(server))[:_MOST_OLD_TOKENS]

    def adopt(self, token: str, server: str) -> None:
        if old := self._old_files(server).get(token):
            with contextlib.suppress(OSError), lock_of(old):
                _move(old, next(self._unused(self._stem_for(server))))

    def rename(self, name: str, server: str | None) -> None:
        """Files the token in use under another name, by which the next run will look for it."""
        if fold(name) == fold(self.name) or not (server and (old := self.path) and self.saved):
            return
        before, self.name = self.name, name
        try:
            new = self._claim(self._unused(stem := self._stem_for(server)))
            _move(old, new)
        except OSError:
            self.name = before
        else:
            self.path, self._stem = new, stem

    def release(self) -> None:
        self._held.close()
        self.path = None

    def _stem_for(self, server: str) -> str:
        return hashlib.sha256(f"{fold(server)}\n{fold(self.name)}".encode()).hexdigest()[:24]

    def _numbered(self, stem: str) -> Iterator[Path]:
        return (self._folder / f"{stem}-{number}" for number in itertools.count(1))

    def _unused(self, stem: str) -> Iterator[Path]:
        return (path for path in self._numbered(stem) if not path.exists())

    def _with_seats(self) -> list[Path]:
        """The token files that hold a seat, the latest played first."""
        notes = sorted(self._folder.glob(f"{self._stem}-*{SEAT_NOTE}"), key=os.path.getmtime)
        return [note.with_suffix("") for note in reversed(notes)]

    def _claim(self, paths: Iterator[Path]) -> Path:
        """Locks the first of `paths` that no other client holds."""
        while True:
            with contextlib.suppress(TimeoutError):
                self._held.enter_context(lock_of(path := next(paths)))
                return path

    def _old_files(self, server: str) -> dict[str, Path]:
        """Version 0.1.0's files by token, except those that 0.2.0 marked as copied already."""
        stem, files = self._stem_for(server), {}
        for path in sorted(self._folder.glob(f"{self._old_stem}-*")):
            copied = path.with_suffix(f".{stem}").exists()
            if stem != self._old_stem and not (path.suffix or copied):
                with contextlib.suppress(OSError):
                    files[_read(path)] = path
        return files


def _move(token: Path, to: Path) -> None:
    token.replace(to)
    with contextlib.suppress(FileNotFoundError):
        token.with_suffix(SEAT_NOTE).replace(to.with_suffix(SEAT_NOTE))


def _read(path: Path) -> str:
    return path.read_text("ascii", errors="replace")[:100]
