"""Everything that one picture of the table is drawn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from uno_client.net.state import State
from uno_client.text.narration import seat_names
from uno_client.tui.look import Look
from uno_client.tui.session import LogLine
from uno_client.tui.table.canvas import Cells, Pen, cells, clip
from uno_client.tui.table.controls import Controls
from uno_client.tui.table.layout import Layout
from uno_client.tui.table.moments import Moments
from uno_protocol.messages import Room


@dataclass
class Scene:
    state: State
    room: Room
    title: str
    look: Look
    layout: Layout
    controls: Controls
    moments: Moments
    log: Sequence[LogLine]
    scrolled: int  # lines back in the log, or down the result; painting keeps it in range
    now: float

    @cached_property
    def names(self) -> list[str]:
        return seat_names(self.room)

    def place_of(self, seat: int) -> int:
        """The seat's index in `layout.seats`."""
        return (seat - (self.room.you or 0)) % len(self.room.seats)

    def plain(self, text: str, bold: bool = False) -> Cells:
        return cells(text, Pen(self.look.palette.text, None, bold))

    def muted(self, text: str) -> Cells:
        return cells(text, Pen(self.look.palette.muted))

    def strong(self, text: str, color: str) -> Cells:
        return cells(text, Pen(color, None, bold=True))

    def badge(self, text: str, color: str) -> Cells:
        return cells(f" {text} ", Pen(self.look.palette.background, color, bold=True))

    def clip(self, line: Cells, width: int) -> Cells:
        return clip(line, width, self.look.glyphs.ellipsis)
