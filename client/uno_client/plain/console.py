"""Lines in and lines out, through a terminal or a pipe, either of which may end at any time."""

import asyncio
import contextlib
import os
import sys
import threading
from concurrent.futures import Future

from uno_client.text.parse.commands import LINE_LENGTH


class Console:
    def __init__(self) -> None:
        self.unheard = asyncio.Event()  # nobody reads the output any more
        # Not sys.stdin itself: Python aborts on exit if a thread is still waiting inside that.
        self._input = sys.stdin and open(  # noqa: SIM115 (lives as long as the process)
            sys.stdin.fileno(), encoding=sys.stdin.encoding, errors="replace", closefd=False
        )

    def say(self, *lines: str) -> None:
        try:
            print("".join(f"{line}\n" for line in lines), end="", flush=True)
        except OSError:
            # Or the flush on exit would fail in its turn, and loudly.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            self.unheard.set()

    async def read(self) -> str | None:
        """None at the end of the input. Of an overlong line, just enough to see that it is."""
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
