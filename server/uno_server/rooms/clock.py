"""What the rooms need of an event loop. Tests pass a fake."""

from collections.abc import Callable
from typing import Any, Protocol

_SLEPT_SECONDS = 5


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def time(self) -> float: ...

    def call_soon(self, callback: Callable[..., object], /, *args: Any) -> Alarm: ...

    def call_at(self, when: float, callback: Callable[..., object], /, *args: Any) -> Alarm: ...


class SleepWatch:
    """Notices that the machine or the process was suspended.

    It goes by the wall clock, since the loop's own stands still in a sleeping laptop.
    """

    def __init__(self, wall_time: Callable[[], float], on_wake: Callable[[], None]) -> None:
        self._wall_time, self._on_wake = wall_time, on_wake
        self._checked_at = wall_time()

    def check(self) -> None:
        """Call it every second, and before holding the time against anyone."""
        before, self._checked_at = self._checked_at, self._wall_time()
        if self._checked_at - before > _SLEPT_SECONDS:
            self._on_wake()
