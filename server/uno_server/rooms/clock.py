"""The event loop as the rooms see it, so that tests can fake it; alarms; and noticing sleep."""

import math
from collections.abc import Callable
from typing import Any, Protocol

EARLY_SECONDS = 0.002  # an alarm may ring this early: loops round timers to the millisecond
_SLEPT_SECONDS = 5


class _Handle(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def time(self) -> float: ...

    def call_soon(self, callback: Callable[..., object], /, *args: Any) -> _Handle: ...

    def call_at(self, when: float, callback: Callable[..., object], /, *args: Any) -> _Handle: ...


class Alarm:
    """Rings once, at the earliest time that it has been set for."""

    __slots__ = ("_at", "_callback", "_clock", "_handle")

    def __init__(self, clock: Clock, callback: Callable[[], None]) -> None:
        self._clock, self._callback = clock, callback
        self._handle: _Handle | None = None
        self._at = math.inf

    def set(self, at: float) -> None:
        if at < self._at:
            self.cancel()
            self._handle, self._at = self._clock.call_at(at, self._ring), at

    def cancel(self) -> None:
        if self._handle:
            self._handle.cancel()
        self._handle, self._at = None, math.inf

    def _ring(self) -> None:
        self._handle, self._at = None, math.inf
        self._callback()


class SleepWatch:
    """Notices that the machine or the process was suspended.

    It goes by the wall clock, since the loop's own stands still in a sleeping laptop.
    """

    def __init__(self, wall_time: Callable[[], float], on_wake: Callable[[], None]) -> None:
        self._wall_time, self._on_wake = wall_time, on_wake
        self._checked_at = wall_time()

    def check(self) -> None:
        """Calls `on_wake` after a gap. Call this every second, and before enforcing a deadline."""
        before, self._checked_at = self._checked_at, self._wall_time()
        if self._checked_at - before > _SLEPT_SECONDS:
            self._on_wake()
