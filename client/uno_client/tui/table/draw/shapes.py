"""Round things, drawn in four quadrants to a cell."""

from collections.abc import Callable

from textual.geometry import Region

from uno_client.tui.table.draw.canvas import Canvas, Cell

QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"  # by bit: top left, top right, bottom left, bottom right


def shade(canvas: Canvas, area: Region, color_at: Callable[[float, float], str]) -> None:
    """`color_at` takes a point in cells from the area's middle. A cell can show two colours."""
    for y in range(area.height):
        for x in range(area.width):
            across, down = x - area.width / 2, y - area.height / 2
            dots = [color_at(across + dx, down + dy) for dy in (0.25, 0.75) for dx in (0.25, 0.75)]
            paper = max(dots, key=dots.count)
            ink = next((dot for dot in dots if dot != paper), "")
            shape = QUADRANTS[sum((dot == ink) << bit for bit, dot in enumerate(dots))]
            canvas.rows[area.y + y][area.x + x] = Cell(shape, ink, paper, False)
