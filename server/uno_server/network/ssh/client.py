"""A guest's client process, and the bytes to and from it. Nothing here blocks the loop."""

import asyncio
import contextlib
import os
import socket
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from uno_server.network.ssh.identity import Identity
from uno_server.network.ssh.terminal import Terminal

if sys.platform != "win32":
    import termios

_LAUNCHER = str(Path(__file__).with_name("launcher.py"))
_CHUNK_BYTES = 16 * 1024
_SECONDS_TO_EXIT = 2
_IUTF8 = 0x4000  # on Linux and macOS alike; termios names it from Python 3.13


def _set_up(pty: int, terminal: Terminal) -> None:
    """In plain mode the pty edits the line, so Backspace has to take back a whole character."""
    if sys.platform != "win32":
        termios.tcsetwinsize(pty, terminal.size)
        modes = termios.tcgetattr(pty)
        if terminal.encoding == "utf-8":
            modes[0] |= _IUTF8
        if terminal.erase == ord("\b"):
            modes[-1][termios.VERASE] = b"\b"
        termios.tcsetattr(pty, termios.TCSANOW, modes)


class GuestProcess:
    """Create it in a thread, since that blocks and may raise `OSError`. Use it on the loop."""

    def __init__(self, identity: Identity, terminal: Terminal, way_back: str) -> None:
        environment = terminal.environment()
        if login := identity.return_login:
            environment |= {"UNO_RETURN_LOGIN": login, "UNO_RETURN_COMMAND": way_back}
        with contextlib.ExitStack() as ours, contextlib.ExitStack() as theirs:

            def split(our_end: int, their_end: int) -> tuple[int, int]:
                ours.callback(os.close, our_end)
                theirs.callback(os.close, their_end)
                if sys.platform != "win32":
                    os.set_blocking(our_end, False)
                return our_end, their_end

            self.line, their_line = socket.socketpair()
            ours.enter_context(self.line)
            theirs.enter_context(their_line)
            if terminal.kind is None:
                self._output, stdout = split(*os.pipe())
                keys, stdin = split(*reversed(os.pipe()))
            elif sys.platform != "win32":
                self._output, stdout = keys, stdin = split(*os.openpty())
                _set_up(stdin, terminal)
            client = [sys.executable, "-P", "-m", "uno_client"]
            client += ["--guest-socket", str(their_line.fileno()), f"--name={identity.name}"]
            client += ["--plain"] * terminal.plain
            self._process = subprocess.Popen(
                [sys.executable, "-I", "-S", _LAUNCHER, *client],
                stdin=stdin,
                stdout=stdout,
                stderr=None if terminal.plain else stdout,  # Textual draws on stderr
                pass_fds=[their_line.fileno()],
                env=environment,
                cwd="/",
                start_new_session=True,
            )
            ours.pop_all()
        self._keys: int | None = keys
        self._on_pty = terminal.kind is not None

    async def first_word(self, seconds: float) -> bool:
        """Whether the client writes on its line within this time. What it wrote stays unread."""
        loop, spoke = asyncio.get_running_loop(), asyncio.Event()
        loop.add_reader(self.line.fileno(), spoke.set)
        try:
            async with asyncio.timeout(seconds):
                await spoke.wait()
            return bool(self.line.recv(1, socket.MSG_PEEK))
        except OSError:  # a timeout too
            return False
        finally:
            loop.remove_reader(self.line.fileno())

    def on_output(self, callback: Callable[[], object] | None) -> None:
        """Calls `callback` when there is output to read. With none, output is left unread."""
        loop = asyncio.get_running_loop()
        if callback:
            loop.add_reader(self._output, callback)
        else:
            loop.remove_reader(self._output)

    def on_room_for_keys(self, callback: Callable[[], None] | None) -> None:
        loop = asyncio.get_running_loop()
        if self._keys is not None and callback:
            loop.add_writer(self._keys, callback)
        elif self._keys is not None:
            loop.remove_writer(self._keys)

    def read(self) -> bytes | None:
        """Returns the output that is waiting, or None once the client has closed it."""
        try:
            return os.read(self._output, _CHUNK_BYTES) or None
        except BlockingIOError:
            return b""
        except OSError:  # a pty's end of file
            return None

    def write(self, keys: bytes) -> int:
        """Returns how many bytes were written."""
        try:
            return len(keys) if self._keys is None else os.write(self._keys, keys)
        except BlockingIOError:
            return 0
        except OSError:  # it is exiting
            return len(keys)

    def end_keys(self) -> None:
        if self._keys is not None and not self._on_pty:
            self.on_room_for_keys(None)
            os.close(self._keys)
            self._keys = None

    def resize(self, size: tuple[int, int]) -> None:
        if sys.platform != "win32" and self._on_pty:
            with contextlib.suppress(termios.error):  # it is exiting
                termios.tcsetwinsize(self._output, size)

    def terminate(self) -> None:
        self._process.terminate()

    async def exit_status(self) -> int:
        """Waits for the client to exit, and kills it if it is slow. Negative for a signal."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + _SECONDS_TO_EXIT
        while (status := self._process.poll()) is None:
            if loop.time() > deadline:
                self._process.kill()
            await asyncio.sleep(0.02)
        return status

    def close(self) -> None:
        self.on_output(None)
        self.on_room_for_keys(None)
        self.end_keys()
        os.close(self._output)
