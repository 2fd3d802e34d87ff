"""Lines in and lines out, through a terminal or a pipe, either of which may end at any time."""

import asyncio
import contextlib
import os
import sys
import threading
from concurrent.futures import Future

from uno_client.text.i18n import _
from uno_client.text.parse.commands import LINE_LENGTH
from uno_protocol.invitations import printable_qr


class LineConsole:
    def __init__(self) -> None:
        self.unheard = asyncio.Event()  # nobody reads the output any more
        self.scripted = not (sys.stdin and sys.stdin.isatty())
        # Not sys.stdin itself: Python aborts on exit if a thread is still waiting inside that.
        self._input = sys.stdin and open(  # noqa: SIM115 (lives as long as the process)
            sys.stdin.fileno(), encoding=sys.stdin.encoding, errors="replace", closefd=False
        )

    def say(self, *lines: str) -> None:
        try:
            print("".join(f"{line}\n" for line in lines), end="", flush=True)
        except OSError:
            # Without this, Python's own flush on exit would fail too, and print a traceback.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            self.unheard.set()

    def show_qr(self, text: str) -> None:
        colour = sys.stdout.isatty() and os.getenv("TERM") != "dumb"
        if colour and sys.platform == "win32":
            os.system("")  # makes the console act on colour codes
        rows = printable_qr(text, colour=colour)
        if b"?" in "".join(rows).encode(sys.stdout.encoding, "replace"):
            rows = [_("This terminal cannot draw a QR code.")]
        self.say(*rows, text)

    async def read(self) -> str | None:
        """Returns the next line, or None at the end. An overlong line is cut, still too long."""
        line: Future[str | None] = Future()
        line.set_running_or_notify_cancel()
        # Windows cannot poll stdin, and an executor's thread would keep the process from ending.
        threading.Thread(target=lambda: line.set_result(self._read()), daemon=True).start()
        return await asyncio.wrap_future(line)

    def _read(self) -> str | None:
        with contextlib.suppress(OSError):
            if self._input and (line := self._input.readline(LINE_LENGTH + 1)):
                rest = line
                while len(rest) > LINE_LENGTH and not rest.endswith("\n"):
                    rest = self._input.readline(LINE_LENGTH + 1)
                return line.removesuffix("\n")
        return None
