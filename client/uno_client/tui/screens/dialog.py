"""Small windows over a screen: the frame, a text to read, a choice and a question."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input

from uno_client.errors import ClientError
from uno_client.text.errors import error_text
from uno_client.text.i18n import _
from uno_client.tui.widgets.drawing import Action, Words
from uno_client.tui.widgets.menu import Menu, Row, key_of
from uno_protocol.refusals import Refusal


class Dialog(ModalScreen[None]):
    """Esc or a click outside closes it. The top line, with the state of the line, stays in view."""

    DEFAULT_CSS = """
    Dialog { align: center middle; background: transparent; }
    Dialog #frame {
        width: 54; max-width: 100%; height: auto; max-height: 100%; padding: 1 1;
        background: $surface; border: round $accent;
        border-title-style: bold; border-subtitle-color: $text-muted;
    }
    Dialog #words { margin: 0 2 1 2; }
    """

    def __init__(self, title: str) -> None:
        super().__init__()
        self._frame = Vertical(id="frame")
        self.entitle(title)

    def entitle(self, title: str) -> None:
        self._frame.border_title = Content(title)
        self._frame.border_subtitle = Content(_("esc close"))

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with self._frame:
            yield from self.body()

    def close(self) -> None:
        if self.app.screen is self:
            self.dismiss()

    async def on_key(self, event: events.Key) -> None:
        key = key_of(event)
        if key == "escape":
            self.close()
        elif key == "?":
            await self.ask_for_help()
        elif row := next((r for m in self.query(Menu) for r in m.rows if r.key == key), None):
            assert row.choose
            row.choose()
        else:
            if event.is_printable:
                self.hear_stray_letter()
            return
        event.stop()

    def hear_stray_letter(self) -> None:
        pass

    async def ask_for_help(self) -> None:
        await self.app.run_action("help")

    def on_click(self, event: events.Click) -> None:
        frame = self._frame.region
        # The bottom border is where it says how to close.
        if not frame.contains_point(event.screen_offset) or event.screen_y == frame.bottom - 1:
            self.close()


class Reading(Dialog):
    """A text that scrolls."""

    DEFAULT_CSS = """
    Reading #frame { width: 78; height: 1fr; max-height: 42; margin-top: 1; padding: 0 0 0 1; }
    Reading VerticalScroll > * { margin-right: 1; }
    """

    def text(self) -> ComposeResult:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        with VerticalScroll():
            yield from self.text()


class Choice(Dialog):
    """Closes, then does what was chosen. `first` is the row to start on: -1 for cancelling."""

    def __init__(
        self, title: str, words: str, rows: Sequence[Row], cancel: str = "", first: int = 0
    ) -> None:
        super().__init__(title)
        self._words = words
        rows = [*rows, Row(cancel or _("Cancel"))]
        self._menu = Menu(
            [replace(row, choose=partial(self._pick, row.choose)) for row in rows],
            first % len(rows),
        )

    def body(self) -> ComposeResult:
        yield Words(*Content(self._words).split(allow_blank=True), id="words")
        yield self._menu

    def on_mount(self) -> None:
        self.set_focus(self._menu)  # even while the player is in another window

    def hear_stray_letter(self) -> None:
        """A phrase is being typed, as if this were chat. The rest of it must choose nothing."""
        self._menu.show([replace(row, key="") for row in self._menu.rows])
        self._menu.point(len(self._menu.rows) - 1)

    def _pick(self, action: Action | None) -> None:
        if self.app.screen is self:  # a second key may have been on its way
            self.close()
            if action:
                action()


class Question(Dialog):
    """If `answer` raises, the reason is shown and what was typed stays."""

    DEFAULT_CSS = """
    Question Input { margin: 0 2; padding: 0 1; background: $panel !important; }
    Question #reason { margin: 1 2 0 2; color: $error; display: none; }
    Question Menu { margin-top: 1; }
    """

    def __init__(
        self, title: str, words: str, answer: Callable[[str], Awaitable[object]], value: str = ""
    ) -> None:
        super().__init__(title)
        self._words = words
        self._answer = answer
        self._input = Input(value, max_length=300, compact=True)
        self._input.cursor_blink = False
        self._reason = Words(id="reason")

    def body(self) -> ComposeResult:
        yield Words(*Content(self._words).split(allow_blank=True), id="words")
        yield self._input
        yield self._reason
        yield Menu([Row(_("OK"), self.on_input_submitted, key="enter")])

    def on_mount(self) -> None:
        self.set_focus(self._input)  # at once: the first letters may be waiting already

    def on_input_submitted(self) -> None:
        self.run_worker(self._submit, exclusive=True)  # type: ignore[arg-type]

    async def _submit(self) -> None:
        try:
            await self._answer(self._input.value)
        except (ClientError, Refusal) as error:
            self._reason.update(Content(error_text(error)))
            self._reason.display = True
        else:
            self.close()
