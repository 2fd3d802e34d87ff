"""The widget that puts a canvas on the terminal."""

from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS
from rich.control import Control
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from uno_client.tui.table.draw.canvas import Canvas
from uno_client.tui.table.repaint import repaint, runs
from uno_client.tui.terminal import internals


class CanvasView(Widget):
    """It fills its screen. It writes its own changes, except on rows where something covers it."""

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0, None)

    def show(self, canvas: Canvas) -> None:
        before, self.canvas, app = self.canvas, canvas, self.app
        if (before.width, before.height) != (canvas.width, canvas.height):
            self.refresh()
            return
        changed = {y for y, row in enumerate(canvas.rows) if row != before.rows[y]}
        on_top = app.screen is self.screen
        covered = changed & self._covered_rows() if on_top else changed
        if covered:
            # Asked through a screen that lies beneath a dialog, Textual repaints the whole window.
            painter = self if on_top else app.screen
            painter.refresh(*(Region(0, y, canvas.width, 1) for y in covered))
        system = COLOR_SYSTEMS.get(app.console.color_system or "", ColorSystem.TRUECOLOR)
        if escapes := repaint(before, canvas, changed - covered, system):
            # An input method shows what is being typed at the terminal's cursor.
            internals.write(app, escapes + str(Control.move_to(*app.cursor_position)))

    def _covered_rows(self) -> set[int]:
        return {y for over in self.screen.query("Input, Toast") for y in over.region.line_range}

    def render_lines(self, crop: Region) -> list[Strip]:
        """In place of Textual's cache of lines, which knows nothing of what `show` wrote."""
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        canvas = self.canvas
        if y >= canvas.height or not canvas.width:
            return Strip.blank(self.size.width, self.rich_style)
        segments = (
            Segment(run.text, Style(color=run.ink or None, bgcolor=run.paper, bold=run.bold))
            for run in runs(canvas.rows[y], y, 0, canvas.width)
        )
        return Strip(segments, canvas.width).adjust_cell_length(self.size.width, self.rich_style)
