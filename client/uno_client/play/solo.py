"""Playing alone: a server of one's own, in a numbered folder that keeps an unfinished game."""

import contextlib
import itertools
from collections.abc import Iterable, Sequence
from pathlib import Path

import filelock
from msgspec.structs import replace

from uno_client.errors import LocalServerFailed
from uno_client.files.folders import data_folder
from uno_client.files.tokens import TokenFile
from uno_client.net.connection import Connection, Update
from uno_client.play.local_server import LocalServer
from uno_protocol.messages import UNDER_WAY, Left, Room
from uno_protocol.requests import AddBot, Create, Leave, Start
from uno_protocol.settings import Level

_UNFINISHED = "unfinished"  # an empty file, so the home screen need not start a server to know


def _claim(folders: Iterable[Path]) -> tuple[Path, filelock.BaseFileLock] | None:
    """The first folder that no running client holds."""
    for folder in folders:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = filelock.FileLock(folder / "client.lock", timeout=0, thread_local=False)
        with contextlib.suppress(filelock.Timeout):
            lock.acquire()
            return folder, lock
    return None


def _unfinished_folders() -> list[Path]:
    marks = (data_folder() / "solo").glob(f"*/{_UNFINISHED}")
    return [mark.parent for mark in sorted(marks, key=lambda m: m.stat().st_mtime, reverse=True)]


def _spare_folders() -> Iterable[Path]:
    folders = (data_folder() / "solo" / str(number) for number in itertools.count(1))
    return (folder for folder in folders if not (folder / _UNFINISHED).exists())


def can_continue() -> bool:
    with contextlib.suppress(OSError):
        if claimed := _claim(_unfinished_folders()):
            claimed[1].release()
            return True
    return False


class SoloGame:
    """Starts its server at once, so that it is ready when the screen is.

    With `resume` it takes the latest unfinished game, if any. Raises `LocalServerFailed`.
    """

    def __init__(self, *, resume: bool = False) -> None:
        self._resume = resume
        try:
            claimed = _claim(
                itertools.chain(_unfinished_folders() if resume else (), _spare_folders())
            )
        except OSError as error:
            raise LocalServerFailed(f"{error.filename}: {error.strerror}") from None
        assert claimed, "the spare folders never run out"
        self._folder, self._lock = claimed
        self._server = LocalServer(
            "--solo", "--bind", "127.0.0.1", "--port", "0", "--data-dir", str(self._folder)
        )

    def connection(self, name: str) -> Connection:
        """Not yet open."""
        connection = Connection(self._server, name, TokenFile("solo", "", self._folder))
        connection.state.solo = True
        connection.subscribe(self._mark)
        return connection

    async def deal(
        self, connection: Connection, create: Create, bots: Sequence[Level] = ("normal",) * 3
    ) -> None:
        """On the open connection; does nothing if a game is being continued."""
        if connection.state.room:
            if self._resume:
                return
            await connection.ask(Leave())
        options = {"turn_seconds": 0, **(create.options or {})}
        await connection.ask(replace(create, room="solo", options=options))
        for level in bots:
            connection.send(AddBot(level))
        await connection.ask(Start())

    def _mark(self, update: Update) -> None:
        with contextlib.suppress(OSError):
            if isinstance(update, Room) and update.phase in UNDER_WAY:
                (self._folder / _UNFINISHED).touch()
            elif isinstance(update, Room | Left):
                (self._folder / _UNFINISHED).unlink(missing_ok=True)

    def stop(self) -> None:
        self._server.stop()
        self._lock.release()
