"""The turn timer, which changes once a second."""

from math import ceil

from uno_client.text.i18n import _
from uno_client.tui.table.draw.canvas import Cells
from uno_client.tui.table.draw.scene import Scene

_HURRY_SECONDS = 10


def seconds_left(scene: Scene) -> float | None:
    state = scene.state
    if state.turn_ends_at is None or state.halted or state.result:
        return None
    return max(0.0, state.turn_ends_at - scene.now)


def timer_cells(scene: Scene, bar_width: int) -> Cells:
    if (left := seconds_left(scene)) is None:
        return ()
    palette, glyphs, seconds = scene.palette, scene.glyphs, ceil(left)
    color = palette.accent if scene.state.my_turn else palette.muted
    color = palette.danger if seconds <= _HURRY_SECONDS else color
    whole = max(1, seconds, scene.room.options.turn_seconds)
    full = ceil(bar_width * seconds / whole)
    return (
        scene.strong(glyphs.bar * full, color)
        + scene.muted(glyphs.bar_empty * (bar_width - full) + " ")
        + scene.strong(_("{seconds} s").format(seconds=f"{seconds:2}"), color)
    )
