"""A thread that waits for the disk, so that the event loop never does."""

import contextlib
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import TypeAlias

Done: TypeAlias = Callable[[Exception | None], None]


class Worker:
    """Runs one job at a time. `call_on_loop` is the loop's `call_soon_threadsafe`."""

    def __init__(self, call_on_loop: Callable[[Callable[[], None]], object]) -> None:
        self._call_on_loop = call_on_loop
        self._jobs: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
        self._outcomes: SimpleQueue[Exception | None] = SimpleQueue()
        self._done: Done | None = None
        self._thread = threading.Thread(target=self._run, name="commits", daemon=True)
        self._thread.start()

    def start(self, job: Callable[[], object], done: Done) -> None:
        """`done` is called on the loop, with what the job raised."""
        self._done = done
        self._jobs.put(job)

    def wait(self) -> None:
        """Blocks until the job under way has been reported."""
        if done := self._done:
            self._done = None
            done(self._outcomes.get())

    def close(self) -> None:
        self._done = None
        self._jobs.put(None)
        self._thread.join()

    def _run(self) -> None:
        while job := self._jobs.get():
            try:
                job()
            except Exception as error:
                self._outcomes.put(error)
            else:
                self._outcomes.put(None)
            with contextlib.suppress(RuntimeError):  # the loop has ended
                self._call_on_loop(self._report)

    def _report(self) -> None:
        if not self._outcomes.empty():  # or `wait` has already taken it
            self.wait()
