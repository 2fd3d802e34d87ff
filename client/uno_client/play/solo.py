"""Playing alone: a server of one's own, in a numbered folder that keeps an unfinished game."""

import contextlib
import itertools
from collections.abc import Iterable
from pathlib import Path

from uno_client.errors import DamagedSave, LocalServerFailed
from uno_client.files.folders import data_folder, lock_of
from uno_client.files.preferences import MOST_BOTS
from uno_client.files.tokens import TokenFile
from uno_client.net.connection import Connection, Update
from uno_client.options import Launch
from uno_client.play.entering import create_room
from uno_client.play.local_server import LocalServer
from uno_client.play.outcomes import Entered
from uno_protocol.messages import Left, Room, Welcome
from uno_protocol.requests import AddBot, Configure, Create, Start

# Empty files that mark a folder, so that its state is known without starting a server.
_UNFINISHED = "unfinished"
_DAMAGED = "damaged"  # the folder is left as it is, and not used again


def _claim(folders: Iterable[Path], locks: contextlib.ExitStack) -> Path | None:
    """Locks and returns the first folder that no running client holds."""
    for folder in folders:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with contextlib.suppress(TimeoutError):
            locks.enter_context(lock_of(folder / "client"))
            return folder
    return None


def _unfinished_folders() -> list[Path]:
    marks = (data_folder() / "solo").glob(f"*/{_UNFINISHED}")
    return [mark.parent for mark in sorted(marks, key=lambda m: m.stat().st_mtime, reverse=True)]


def _spare_folders() -> Iterable[Path]:
    folders = (data_folder() / "solo" / str(number) for number in itertools.count(1))
    return (f for f in folders if not ((f / _UNFINISHED).exists() or (f / _DAMAGED).exists()))


def can_continue() -> bool:
    with contextlib.suppress(OSError), contextlib.ExitStack() as locks:
        return _claim(_unfinished_folders(), locks) is not None
    return False


async def start_game(
    connection: Connection, launch: Launch, change: Configure, bots: int
) -> Entered:
    options = {"max_players": MOST_BOTS + 1, "turn_seconds": 0, **(change.options or {})}
    create = Create("solo", change.preset, change.rules, options)
    entered = await create_room(connection, launch, create)
    for _bot in range(bots):
        connection.send(AddBot(launch.preferences.bot_level))
    await connection.ask(Start())
    return entered


class SoloGame:
    """Starts its server at once, so that it is ready when the screen is.

    With `resume` it takes the latest unfinished game, if any. Raises `LocalServerFailed`.
    """

    def __init__(self, *, resume: bool = False) -> None:
        self._resume = resume
        self._lock = contextlib.ExitStack()
        self._start()

    async def wait_for_server(self) -> None:
        """Raises `DamagedSave` when continuing a game. A new game moves to another folder."""
        while True:
            try:
                await self._server.listening()
                return
            except DamagedSave:
                self._mark(_UNFINISHED, False)
                if not self._mark(_DAMAGED, True) or self._resume:
                    raise
                self.stop()
                self._start()

    def connection(self, name: str) -> Connection:
        """Returns an unopened connection that marks the folder while its game is unfinished."""
        connection = Connection(self._server, name, TokenFile("solo", "", self._folder))
        connection.state.solo = True

        def hear(update: Update) -> None:
            if isinstance(update, Room | Left) or (isinstance(update, Welcome) and not update.room):
                self._mark(_UNFINISHED, connection.state.in_game)

        connection.subscribe(hear)
        return connection

    def stop(self) -> None:
        self._server.stop()
        self._lock.close()

    def _start(self) -> None:
        try:
            unfinished = _unfinished_folders() if self._resume else ()
            folder = _claim(itertools.chain(unfinished, _spare_folders()), self._lock)
        except OSError as error:
            raise LocalServerFailed(f"{error.filename}: {error.strerror}") from None
        assert folder, "the spare folders never run out"
        self._folder = folder
        self._server = LocalServer(
            "--solo", "--bind", "127.0.0.1", "--port", "0", "--data-dir", str(folder)
        )

    def _mark(self, mark: str, present: bool) -> bool:
        """Creates or deletes a mark. Returns False if the folder cannot be written."""
        try:
            if present:
                (self._folder / mark).touch()
            else:
                (self._folder / mark).unlink(missing_ok=True)
        except OSError:
            return False
        return True
