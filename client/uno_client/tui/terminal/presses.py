"""Drops a key or a click that was aimed at something which is no longer on the screen.

That is the second half of a double press, and any press that comes just after the screen has
changed by itself.
"""

import math
from typing import Protocol, runtime_checkable

from textual import events
from textual.geometry import Offset
from textual.widgets import Input

from uno_client.play.guard import REACTION_SECONDS

SETTLE_SECONDS = REACTION_SECONDS


@runtime_checkable
class Repeats(Protocol):
    def repeats(self, press: events.Key | events.MouseDown) -> bool:
        """Whether a quick second press is meant, as on the arrow that raises a number."""


def now() -> float:
    """The time on the clock that Textual stamps keys and clicks with as they arrive."""
    return events.Event().time


def too_soon(pressed_at: float, changed_at: float) -> bool:
    return abs(pressed_at - changed_at) < SETTLE_SECONDS


class Presses:
    def __init__(self) -> None:
        self.changed_at = -math.inf  # when the screen last changed unasked
        self._last: tuple[str | Offset, float, object] = "", -math.inf, None
        self._click_meant = True

    def is_meant(self, event: events.Event, target: object) -> bool:
        """Whether to pass the event on to `target`, the widget or screen that would get it."""
        match event:
            case events.Key():
                return self._is_meant(event.key, event, target) or not _chooses(event, target)
            case events.MouseDown():
                self._click_meant = self._is_meant(event.screen_offset, event, target)
                return self._click_meant
            case events.MouseUp():
                return self._click_meant
        return True

    def _is_meant(
        self, what: str | Offset, press: events.Key | events.MouseDown, target: object
    ) -> bool:
        before, then, its_target = self._last
        doubled = _same(what, before) and too_soon(press.time, then)
        if doubled and target is its_target and isinstance(target, Repeats):
            doubled = not target.repeats(press)
        self._last = what, press.time, its_target if doubled else target
        if too_soon(press.time, self.changed_at):
            self.changed_at = press.time  # the rest of a line of chat may be on its way
            return False
        return not doubled


def _chooses(key: events.Key, target: object) -> bool:
    """Whether the key makes a choice. The others only move about, or are text."""
    if key.is_printable and isinstance(target, Input):
        return False
    return key.key in ("enter", "escape", "question_mark") or (key.character or "").isalnum()


def _same(one: str | Offset, other: str | Offset) -> bool:
    if isinstance(one, Offset) and isinstance(other, Offset):
        return one.get_distance_to(other) < 2  # the pointer may slip between two clicks
    return one == other
