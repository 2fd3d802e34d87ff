"""The base classes of dialogs: a frame, a scrolling text, and texts under tabs."""

from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen

from uno_client.play.client import Client
from uno_client.text.i18n import _
from uno_client.tui.look import current_look
from uno_client.tui.widgets.drawing import CHOSEN, KEY, Drawing, clickable, set_title, spread

Answer = TypeVar("Answer")


class Dialog(ModalScreen[Answer]):
    """A framed window over a screen. Esc or a click outside closes it."""

    BINDINGS: ClassVar[list[BindingType]] = [("escape", "close"), ("question_mark", "app.help")]

    def __init__(self, title: str) -> None:
        super().__init__()
        self.frame = Vertical(id="frame")
        self.label_frame(title)

    def label_frame(self, title: str) -> None:
        set_title(self.frame, title)
        self.frame.border_subtitle = Content(_("esc close"))

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with self.frame:
            yield from self.body()

    def answer(self, result: Answer | None) -> None:
        if self.app.screen is self:  # the deal may have closed it already
            self.dismiss(result)

    def action_close(self) -> None:
        self.answer(None)

    def on_click(self, event: events.Click) -> None:
        frame = self.frame.region
        # The bottom border is where it says how to close.
        if not frame.contains_point(event.screen_offset) or event.screen_y == frame.bottom - 1:
            self.action_close()


class TextDialog(Dialog[None]):
    """A text that scrolls, drawn again whenever the server has news."""

    HEADING: ClassVar[str]  # untranslated
    BINDINGS: ClassVar[list[BindingType]] = [("q,enter", "close"), ("space", "page_down")]

    def __init__(self, client: Client) -> None:
        super().__init__(_(self.HEADING))
        self.client = client
        self.text = Drawing(self.draw)
        self.scroller = VerticalScroll(self.text)

    def draw(self, width: int) -> list[Content]:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield self.scroller

    def action_page_down(self) -> None:
        self.scroller.scroll_page_down(animate=False)

    def on_updated(self) -> None:
        self.text.redraw()


class TabbedDialog(TextDialog):
    """Shows one of several texts at a time. `TABS` holds their untranslated titles."""

    TABS: ClassVar[tuple[str, ...]]
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,shift+tab", "turn(-1)", priority=True),
        Binding("right,tab", "turn(1)", priority=True),
    ]

    def __init__(self, client: Client, first: int = 0) -> None:
        super().__init__(client)
        self.tab = self.TABS[first]
        self._tabs = Drawing(self._draw_tabs, self._show, id="tabs")

    def body(self) -> ComposeResult:
        yield from (self._tabs, self.scroller)

    def action_turn(self, by: int) -> None:
        self._show(self.TABS[(self.TABS.index(self.tab) + by) % len(self.TABS)])

    def rewind(self) -> None:
        self.scroller.scroll_home(animate=False)

    def _show(self, tab: str) -> None:
        self.tab = tab
        self._tabs.redraw()
        self.text.redraw()
        self.rewind()

    def _draw_tabs(self, width: int) -> list[Content]:
        def tab(title: str) -> Content:
            style = CHOSEN if title == self.tab else "on $panel"
            return clickable(Content.styled(" " + _(title) + " ", style), title)

        tabs = Content(" ").join(map(tab, self.TABS))
        return [spread(tabs, Content.styled(f"{current_look().glyphs.arrows}  ", KEY), width)]
