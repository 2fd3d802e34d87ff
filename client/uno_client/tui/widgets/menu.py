"""A list of things to do or to set, by keys or by mouse."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, TypeVar

from rich.cells import cell_len
from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget

from uno_client.tui.widgets.drawing import KEY, MUTED, Action, centered, fit, spread

Value = TypeVar("Value")

_CHOSEN = "bold $background on $accent"


@dataclass(frozen=True)
class Row:
    """Its text is never read as markup."""

    label: str
    choose: Action | None = None
    key: str = ""
    value: str = ""
    step: Callable[[int], object] | None = None  # to the value before (-1) or after (1)
    detail: str = ""  # after the label, and quieter
    note: str = ""
    marked: bool = False
    id: str = ""  # if the label won't do to keep the cursor on this row as others come and go


def stepped(choices: Sequence[Value], value: Value, by: int) -> Value:
    """The neighbour of `value` in a ring. Another client may have set a number in between."""
    if value in choices:
        return choices[(choices.index(value) + by) % len(choices)]
    below = sum(isinstance(c, int) and isinstance(value, int) and c < value for c in choices)
    return choices[(below - (by < 0)) % len(choices)]


def _value_width(row: Row, width: int) -> int:
    """Between the arrows: the same for every row, unless its value or its label needs more."""
    usual = 12 if width < 44 else 19
    return max(cell_len(row.value), min(usual, width - cell_len(row.label) - 7))


def key_of(event: events.Key) -> str:
    """The same with Caps Lock on, or from an input method's full-width letters."""
    if event.is_printable and event.character:
        return unicodedata.normalize("NFKC", event.character).lower()
    return event.key


class Menu(Widget, can_focus=True):
    DEFAULT_CSS = "Menu { height: auto; text-wrap: nowrap; text-overflow: clip; }"
    # As priority bindings they keep their order among a page's shortcuts, in a burst of keys.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", priority=True),
        Binding("down", "move(1)", priority=True),
        Binding("left", "step(-1)", priority=True),
        Binding("right", "step(1)", priority=True),
        Binding("enter", "choose", priority=True),  # not Space, which stray chat is full of
    ]

    class Moved(Message):
        """The cursor is on another row."""

    def __init__(self, rows: Sequence[Row] = (), cursor: int = 0, id: str | None = None) -> None:
        super().__init__(id=id)
        self.rows = rows
        self.cursor = cursor
        self._top = 0

    @property
    def current(self) -> Row | None:
        return self.rows[self.cursor] if self.rows else None

    def show(self, rows: Sequence[Row]) -> None:
        was = self.current and (self.current.id or self.current.label)
        ids = [row.id or row.label for row in rows]
        self.cursor = ids.index(was) if was in ids else max(0, min(self.cursor, len(rows) - 1))
        self.rows = rows
        self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.rows)

    def render(self) -> Content:
        width, height = self.size
        # The cursor stays a row clear of an edge behind which there is more.
        margin = int(height > 2)
        top = max(self.cursor + margin + 1 - height, min(self._top, self.cursor - margin))
        self._top = top = max(0, min(top, len(self.rows) - height))
        shown = range(top, min(top + height, len(self.rows)))
        more = {top: "▲"} if top else {}
        if shown.stop < len(self.rows):
            more[shown.stop - 1] = "▼"
        return Content("\n").join(self._line(i, width, more.get(i, " ")) for i in shown)

    def _line(self, index: int, width: int, more: str) -> Content:
        row, here = self.rows[index], index == self.cursor and self.has_focus
        left = Content("► " if here else "  ")
        if any(other.key for other in self.rows):
            left += Content.styled(f"{row.key:2} ", KEY)
        left += Content.assemble(row.label, (f"  {row.detail}" if row.detail else "", MUTED))
        value = Content.styled(row.value, KEY if row.marked else "")
        if row.step:
            value = centered(value, _value_width(row, width))
            value = Content.assemble(("◄", MUTED), value, ("►", MUTED))
        elif value.cell_length > (room := max(width // 2, width - cell_len(row.label) - 5)):
            value = fit(value, room)
        line = spread(left, Content.assemble(" ", value, " ", (more, MUTED)), width)
        return Content.styled(line.plain, _CHOSEN) if here else line

    def point(self, index: int) -> None:
        self.cursor = max(0, min(index, len(self.rows) - 1))
        self.refresh()
        self.post_message(self.Moved())

    def action_move(self, by: int) -> None:
        """Past either end is the screen's next menu, or this one's other end."""
        if 0 <= self.cursor + by < len(self.rows):
            self.point(self.cursor + by)
        elif isinstance(menu := self._next_menu(by), Menu):
            menu.point(0 if by > 0 else len(menu.rows) - 1)

    def _next_menu(self, by: int) -> Widget | None:
        move = self.screen.focus_next if by > 0 else self.screen.focus_previous
        return move("Menu")

    def action_step(self, by: int) -> None:
        if self.current and self.current.step:
            self.current.step(by)
        else:
            self._next_menu(by)

    def action_choose(self) -> None:
        if self.current and self.current.choose:
            self.current.choose()
        elif self.current and self.current.step:
            self.current.step(1)

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at is None or self._top + at.y >= len(self.rows):
            return
        self.point(self._top + at.y)
        row, width = self.rows[self.cursor], self.size.width
        back_arrow = width - _value_width(row, width) - 4
        if row.choose:
            row.choose()
        elif row.step and at.x >= back_arrow - 1:  # a click on the label only reads about it
            row.step(-1 if at.x <= back_arrow + 1 else 1)

    def on_mouse_scroll_down(self) -> None:
        self.point(self.cursor + 1)

    def on_mouse_scroll_up(self) -> None:
        self.point(self.cursor - 1)

    def watch_has_focus(self, _has_focus: bool) -> None:
        self.refresh()
        self.post_message(self.Moved())


class BigButton(Menu):
    """A menu of one row, centred: the thing to do next, or what is being waited for."""

    def _line(self, index: int, width: int, more: str) -> Content:
        row = self.rows[index]
        if row.choose is None:
            return centered(Content.styled(row.label, MUTED), width)
        if self.has_focus:
            return centered(Content.styled(f"  ► {row.label}    ", _CHOSEN), width)
        face = Content.assemble("  ", (row.key, KEY), f" {row.label}    ")
        return centered(face.stylize_before("bold on $panel"), width)

    def on_click(self, event: events.Click) -> None:
        if self.current and abs(2 * event.x - self.size.width) > cell_len(self.current.label) + 9:
            event.prevent_default()  # beside the button
