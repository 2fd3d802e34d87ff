"""A widget drawn by a function, and the few ways in which lines are put together."""

from collections.abc import Callable, Iterable
from typing import Any

from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.style import Style
from textual.widget import Widget

from uno_client.text.marked import Marked
from uno_client.tui import wrapping
from uno_client.tui.look import current_look

MUTED = "$text-muted"
KEY = "bold $accent"
CHOSEN = "bold $background on $accent"


class Drawing(Widget):
    """Shows the lines that `draw` returns for its width, and keeps them until `redraw`."""

    def __init__(
        self,
        draw: Callable[[int], list[Content]],
        clicked: Callable[[Any], object] | None = None,
        id: str | None = None,
    ) -> None:
        super().__init__(id=id)
        self._draw = draw
        self._clicked = clicked
        self._drawn: list[Content] = []
        self._drawn_size: Size | None = None

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._draw(width))

    def render(self) -> Content:
        if self._drawn_size != self.size:
            self._drawn, self._drawn_size = self._draw(self.size.width), self.size
        return Content("\n").join(self._drawn)

    def redraw(self) -> None:
        """Calls `draw` again, and repaints only the lines that have changed."""
        if self._drawn_size is None or self._drawn_size != self.size:
            self._drawn_size = None
            self.refresh(layout=True)
            return
        before, self._drawn = self._drawn, self._draw(self.size.width)
        if len(before) != len(self._drawn):
            self.refresh(layout=True)
        for y, (old, new) in enumerate(zip(before, self._drawn, strict=False)):
            if not new.is_same(old):
                self.refresh(Region(0, y, self.size.width, 1))

    def on_click(self, event: events.Click) -> None:
        if self._clicked and "part" in event.style.meta:
            self._clicked(event.style.meta["part"])


class Words(Drawing):
    """Paragraphs, wrapped to its width."""

    def __init__(self, *paragraphs: Content, id: str | None = None) -> None:
        super().__init__(self._lines, id=id)
        self._paragraphs = paragraphs

    def update(self, *paragraphs: Content) -> None:
        self._paragraphs = paragraphs
        self.redraw()

    def _lines(self, width: int) -> list[Content]:
        return [line for paragraph in self._paragraphs for line in wrap(paragraph, width)]


def set_title(panel: Widget, title: str) -> None:
    """Sets the title only if it is new, as Textual then writes the whole panel again."""
    if panel.border_title != Content(title).markup:
        panel.border_title = Content(title)


def wrap(content: Content, width: int, most: int | None = None) -> list[Content]:
    """Breaks the content into lines. Beyond `most` lines, it is cut with an ellipsis."""
    spans = list(wrapping.line_spans(content.plain, width))
    if most and len(spans) > most:
        rest = content[spans[most - 1].start :]
        return [*(content[span] for span in spans[: most - 1]), fit(rest, width)]
    return [content[span] for span in spans]


def paragraphs(text: str) -> list[Content]:
    return list(Content(text).split(allow_blank=True))


def dotted(*parts: str) -> str:
    return f" {current_look().glyphs.dot} ".join(filter(None, parts))


def colored(text: Marked) -> Content:
    look = current_look()
    return Content.assemble(*((span.text, look.color_of(span) or "") for span in text.spans))


def clickable(content: Content, part: int | str) -> Content:
    """Marks the content so that a click on it calls its `Drawing`'s `clicked` with `part`."""
    return content.stylize(Style.from_meta({"part": part}))


def fit(content: Content, width: int) -> Content:
    """Pads the content, or cuts it with an ellipsis, to exactly that width."""
    if width < 1:
        return Content()
    if content.cell_length > width:
        content = content.truncate(width - 1).rstrip() + current_look().glyphs.ellipsis
    return content.pad_right(width - content.cell_length)


def centered(content: Content, width: int) -> Content:
    return fit(content.pad_left(max(0, width - content.cell_length) // 2), width)


def spread(left: Content, right: Content, width: int) -> Content:
    """Puts one at each end of a line. The left one is cut if both don't fit."""
    return fit(fit(left, width - right.cell_length) + right, width)


def flow(parts: Iterable[Content], width: int, gap: int = 2) -> list[Content]:
    """Joins the parts into lines, breaking only between two parts."""
    lines = wrapping.flow(parts, width, gap, lambda part: part.cell_length)
    return [Content(" " * gap).join(part for _x, part in line) for line in lines]
