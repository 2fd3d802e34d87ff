"""A widget drawn by a function, and the few ways in which lines are put together."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.style import Style
from textual.widget import Widget

Action: TypeAlias = Callable[[], object]

MUTED = "$text-muted"
KEY = "bold $accent"


class Drawing(Widget):
    """As tall as the lines that `draw` makes for its width."""

    DEFAULT_CSS = "Drawing { height: auto; text-wrap: nowrap; text-overflow: clip; }"

    def __init__(
        self,
        draw: Callable[[int], list[Content]],
        clicked: Callable[[int], object] | None = None,
        id: str | None = None,
    ) -> None:
        super().__init__(id=id)
        self._draw = draw
        self._clicked = clicked

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._draw(width))

    def render(self) -> Content:
        return Content("\n").join(self._draw(self.size.width))

    def on_click(self, event: events.Click) -> None:
        if self._clicked and "part" in event.style.meta:
            self._clicked(event.style.meta["part"])


def clickable(content: Content, part: int) -> Content:
    """A click on it gives `part` to the drawing's `clicked`."""
    return content.stylize(Style.from_meta({"part": part}))


def fit(content: Content, width: int) -> Content:
    """Exactly that wide."""
    if width < 1:
        return Content()
    cut = content.truncate(width, ellipsis=True)
    return cut.pad_right(width - cut.cell_length)


def centered(content: Content, width: int) -> Content:
    return fit(content.pad_left(max(0, width - content.cell_length) // 2), width)


def spread(left: Content, right: Content, width: int) -> Content:
    """One at each end. The left gives way."""
    return fit(fit(left, width - right.cell_length) + right, width)


def flow(parts: Iterable[Content], width: int, gap: int = 2) -> list[Content]:
    """Lines that break only between the parts."""
    lines: list[Content] = []
    for part in parts:
        if lines and lines[-1].cell_length + gap + part.cell_length <= width:
            lines[-1] += part.pad_left(gap)
        else:
            lines.append(part)
    return lines
