"""Serving as a client's child: doors are opened when it asks, and all ends when it goes."""

import asyncio
import contextlib
import threading

from uno_protocol.child import DoorSet, Failed, Listening, Report, read_set_door, to_line
from uno_server.errors import CannotStart
from uno_server.network.console import BackgroundWriter
from uno_server.network.doors import OpenDoors


async def obey_parent(listening: Listening, doors: OpenDoors, stdout: BackgroundWriter) -> None:
    """Returns when stdin closes."""
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[bytes]()

    def read_stdin() -> None:
        """In a thread, since Windows' loop cannot wait on it."""
        with contextlib.suppress(RuntimeError):  # the loop has already ended
            # Unbuffered: a buffer's lock, held by this thread, would upset Python's exit.
            with contextlib.suppress(OSError), open(0, "rb", 0, closefd=False) as stdin:
                for line in stdin:
                    loop.call_soon_threadsafe(lines.put_nowait, line)
            loop.call_soon_threadsafe(lines.put_nowait, b"")

    stdout.write(to_line(listening).decode())
    threading.Thread(target=read_stdin, daemon=True).start()
    while line := await lines.get():
        stdout.write(to_line(await _answer(line, doors)).decode())


async def _answer(line: bytes, doors: OpenDoors) -> Report:
    try:
        request = read_set_door(line)
    except ValueError as error:
        return Failed("other", str(error))
    if not request.open:
        await doors.close(request.door)
        return DoorSet(request.door, None)
    try:
        # A player has no way to choose another port, and the invitation shows whichever it is.
        return DoorSet(request.door, await doors.open(request.door, or_any_port=True))
    except CannotStart as error:
        return Failed(error.kind, error.problem)
