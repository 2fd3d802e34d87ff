"""What the rooms need of an event loop. Tests pass a fake."""

from collections.abc import Callable
from typing import Any, Protocol


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def time(self) -> float: ...

    def call_soon(self, callback: Callable[..., object], /, *args: Any) -> Alarm: ...

    def call_at(self, when: float, callback: Callable[..., object], /, *args: Any) -> Alarm: ...
