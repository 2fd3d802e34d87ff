"""A list of things to do or to set, by keys or by mouse."""

import math
from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple, TypeVar

from rich.cells import cell_len
from textual import events
from textual.binding import BindingType
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget

from uno_client.play.room_setup import RoomChoices, change_to
from uno_client.text import settings as words
from uno_client.tui.look import current_look
from uno_client.tui.messages import ChangeSetup
from uno_client.tui.terminal import presses
from uno_client.tui.widgets.drawing import (
    CHOSEN,
    KEY,
    MUTED,
    Drawing,
    centered,
    clickable,
    fit,
    flow,
    spread,
)

Value = TypeVar("Value")


class Row(NamedTuple):
    """One line of a menu. Its text is never read as markup."""

    label: str
    choose: Callable[[], object] | None = None
    key: str = ""
    value: str = ""
    step: Callable[[int], object] | None = None  # to the value before (-1) or after (1)
    detail: str = ""  # after the label, and quieter
    note: str = ""
    marked: bool = False  # its value stands out
    changed: bool = False  # a sign in the margin says so
    repeats: bool = False  # each of several quick clicks on an arrow is a step
    heading: bool = False  # the cursor passes over it
    id: str = ""  # keeps the cursor on this row as the rows change; by default the label does


def stepped(choices: Sequence[Value], value: Value, by: int) -> Value:
    """The choice before or after `value`. Numbers stop at either end; all else wraps round."""
    if isinstance(value, int) and not isinstance(value, bool):
        # Another client may have set a number between the choices.
        beyond = [c for c in choices if isinstance(c, int) and (c - value) * by > 0]
        return beyond[0 if by > 0 else -1] if beyond else value
    return choices[(choices.index(value) + by) % len(choices) if value in choices else 0]


def _value_width(row: Row, width: int) -> int:
    """The cells between a row's arrows: the same in all rows, unless a value or label is long."""
    usual = min(12 if width < 44 else 19, width - cell_len(row.label) - 7)
    return min(max(cell_len(row.value), usual), width - 14)


class Menu(Drawing, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("up,ctrl+p", "move(-1)"),
        ("down,ctrl+n", "move(1)"),
        ("pageup", "leap(-8)"),
        ("pagedown", "leap(8)"),
        ("home", "leap(-999)"),
        ("end", "leap(999)"),
        ("left", "step(-1)"),
        ("right", "step(1)"),
        ("enter", "choose"),  # not Space, which stray chat is full of
    ]

    class Moved(Message):
        """The cursor is on another row."""

    def __init__(self, rows: Sequence[Row] = (), cursor: int = 0, id: str | None = None) -> None:
        super().__init__(self._lines, id=id)
        self.rows = rows
        self.cursor = cursor
        self._top = 0
        self._shifted_at = -math.inf  # when a row last took another's place
        self._swapped_at = -math.inf  # when the cursor's row last became another

    @property
    def current(self) -> Row | None:
        return self.rows[self.cursor] if self.rows else None

    def show(self, rows: Sequence[Row]) -> None:
        before, was = self.rows, self.current
        ids, its_id = [row.id or row.label for row in rows], was and (was.id or was.label)
        if len(rows) != len(before):
            self.refresh(layout=True)
        self.rows = rows
        self.point(ids.index(its_id) if its_id in ids else self.cursor)
        if self.size:  # or else nothing has been seen yet
            if any(old.label != new.label for old, new in zip(before, rows, strict=False)):
                self._shifted_at = presses.now()
            if was and self.current and was.label != self.current.label:
                self._swapped_at = presses.now()

    def repeats(self, press: events.Key | events.MouseDown) -> bool:
        return isinstance(press, events.MouseDown) and bool(self.current and self.current.repeats)

    def point(self, index: int, by: int = 1) -> None:
        """Moves the cursor to that row, or to the nearest in that direction that is no heading."""
        stops = [at for at, row in enumerate(self.rows) if not row.heading]
        self.cursor = min(stops, key=lambda at: (abs(at - index), -by * at), default=0)
        self.redraw()
        self.post_message(self.Moved())

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.rows)

    def _lines(self, width: int) -> list[Content]:
        height, glyphs = self.size.height, current_look().glyphs
        # Scroll so that one more row shows beyond the cursor.
        margin = int(height > 2)
        top = max(self.cursor + margin + 1 - height, min(self._top, self.cursor - margin))
        self._top = top = max(0, min(top, len(self.rows) - height))
        shown = range(top, min(top + height, len(self.rows)))
        more = {top: glyphs.up} if top else {}
        if shown.stop < len(self.rows):
            more[shown.stop - 1] = glyphs.down
        return [self._line(index, width, more.get(index, " ")) for index in shown]

    def _line(self, index: int, width: int, more: str) -> Content:
        row, here = self.rows[index], index == self.cursor and self.has_focus
        glyphs = current_look().glyphs
        if row.heading:
            rule = glyphs.box.across * (width - cell_len(row.label) - 4)
            heading = Content.assemble((f" {row.label} ", MUTED), (rule, "$panel"))
            return spread(heading, Content.styled(more, MUTED), width)
        left = Content.assemble(
            glyphs.pointer if here else " ", (glyphs.changed if row.changed else " ", KEY)
        )
        if any(other.key for other in self.rows):
            left += Content.styled(f"{row.key:2} ", KEY)
        left += Content.assemble(row.label, (f"  {row.detail}" if row.detail else "", MUTED))
        value = Content.styled(row.value, KEY if row.marked else "")
        if row.step:
            value = centered(value, _value_width(row, width))
            value = Content.assemble((glyphs.left, MUTED), value, (glyphs.right, MUTED))
        elif value.cell_length > (room := max(width // 2, width - cell_len(row.label) - 5)):
            value = fit(value, room)
        line = spread(left, Content.assemble(" ", value, " ", (more, MUTED)), width)
        return Content.styled(line.plain, CHOSEN) if here else line

    def action_move(self, by: int) -> None:
        """Moves the cursor. Past either end, it enters the screen's next menu, or wraps round."""
        if 0 <= self.cursor + by < len(self.rows):
            self.point(self.cursor + by, by)
        else:
            self._enter_next_menu(by)

    def action_leap(self, by: int) -> None:
        self.point(self.cursor + by)

    def _next_menu(self, by: int) -> Widget | None:
        move = self.screen.focus_next if by > 0 else self.screen.focus_previous
        return move("Menu")

    def _enter_next_menu(self, by: int) -> None:
        if isinstance(menu := self._next_menu(by), Menu):
            menu.point(0 if by > 0 else len(menu.rows) - 1)

    def action_step(self, by: int) -> None:
        if self.current and self.current.step:
            self.current.step(by)
        else:
            self._next_menu(by)

    def action_choose(self) -> None:
        if presses.too_soon(presses.now(), self._swapped_at):
            return
        if self.current and self.current.choose:
            self.current.choose()
        elif self.current and self.current.step:
            self.current.step(1)

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at is None or self._top + at.y >= len(self.rows):
            return
        if presses.too_soon(event.time, self._shifted_at):
            return
        self.point(self._top + at.y)
        row, width = self.rows[self._top + at.y], self.size.width
        back_arrow = width - _value_width(row, width) - 4
        if row.choose:
            row.choose()
        elif row.step and at.x >= back_arrow - 1:  # a click on the label only reads about it
            row.step(-1 if at.x <= back_arrow + 1 else 1)

    def on_mouse_scroll_down(self) -> None:
        self.point(self.cursor + 1)

    def on_mouse_scroll_up(self) -> None:
        self.point(self.cursor - 1, -1)

    def watch_has_focus(self, _has_focus: bool) -> None:
        self.point(self.cursor)


class Buttons(Menu):
    """A menu whose rows are drawn as buttons, side by side and centred."""

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def _lines(self, width: int) -> list[Content]:
        buttons = (clickable(self._button(index), index) for index in range(len(self.rows)))
        return [centered(line, width) for line in flow(buttons, width)]

    def _button(self, index: int) -> Content:
        row = self.rows[index]
        face = Content.assemble("  ", (row.key + " " * bool(row.key), KEY), f"{row.label}  ")
        if self.has_focus and index == self.cursor:
            return Content.styled(current_look().glyphs.pointer + face.plain[1:], CHOSEN)
        return face.stylize_before("bold on $panel")

    def press(self, key: str) -> None:
        """Does what a click on the button with that key does."""
        for row in self.rows:
            if (
                row.key == key
                and row.choose
                and not presses.too_soon(presses.now(), self._shifted_at)
            ):
                row.choose()

    def action_move(self, by: int) -> None:
        self._enter_next_menu(by)

    def action_step(self, by: int) -> None:
        self.point(self.cursor + by, by)

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        if presses.too_soon(event.time, self._shifted_at):
            return
        if (index := event.style.meta.get("part")) is not None:
            self.point(index)
            self.action_choose()


def setting_row(name: str, setup: RoomChoices, post: Callable[[ChangeSetup], object] | None) -> Row:
    """One rule or option as a row. Without `post` it can only be read."""
    value, changed = setup.value_of(name), name in setup.rule_changes()

    def step(by: int) -> None:
        assert post
        post(ChangeSetup(change_to(name, stepped(words.setting_choices(name), value, by))))

    return Row(
        words.setting_title(name),
        value=words.value_label(name, value),
        step=step if post else None,
        note=words.setting_sentence(name, value),
        marked=changed,
        changed=changed,
        repeats=type(value) is int,
        id=name,
    )
