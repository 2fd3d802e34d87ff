"""Output that never holds up the games, even while Ctrl-S or a full pipe blocks the stream."""

import contextlib
import os
import queue
import threading
from typing import TextIO

_MOST_WAITING = 1000  # writes; later ones are counted and dropped
_SECONDS_TO_FINISH = 1


class BackgroundWriter:
    """Writes to a stream from a thread of its own."""

    def __init__(self, stream: TextIO | None, encoding: str | None = None) -> None:
        """A process that was started with its output closed has no `stream`."""
        self.encoding = encoding or (stream.encoding if stream else "utf-8")
        self.is_terminal = bool(stream and stream.isatty())
        self._waiting: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._dropped = 0
        descriptor = stream.fileno() if stream else os.open(os.devnull, os.O_WRONLY)
        self._thread = threading.Thread(target=self._run, args=(descriptor,), daemon=True)
        self._thread.start()

    def write(self, text: str) -> None:
        if self._waiting.qsize() < _MOST_WAITING:
            self._waiting.put(text)
        else:
            self._dropped += 1

    def close(self) -> None:
        self._waiting.put(None)
        self._thread.join(_SECONDS_TO_FINISH)

    def _run(self, descriptor: int) -> None:
        reported = 0
        # Not `sys.stderr` itself, whose lock Python must have in order to exit.
        with (
            contextlib.suppress(OSError),  # nobody is reading any more
            open(descriptor, "w", 1, self.encoding, "backslashreplace", closefd=False) as stream,
        ):
            while (text := self._waiting.get()) is not None:
                stream.write(text)
                if self._waiting.empty() and (lost := self._dropped - reported):
                    stream.write(f"({lost} lines were dropped while output was held up)\n")
                    reported += lost
