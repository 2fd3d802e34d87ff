"""What the full screens around the table have in common.

UNO!  heading                ? help  ● online
... the page's own body ...
k key  k key  k key
"""

from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.content import Content
from textual.screen import Screen

from uno_client.net.connection import LineDown
from uno_client.play.client import Client
from uno_client.text.errors import refusal_text
from uno_client.text.i18n import N_, _
from uno_client.text.prompts import what_now
from uno_client.tui import messages
from uno_client.tui.look import WIDE, Look, current_look
from uno_client.tui.widgets.drawing import KEY, MUTED, Drawing, clickable, flow, spread
from uno_client.tui.widgets.menu import Row
from uno_protocol.messages import Refused, Welcome

_ROOMY_WIDTH, _ROOMY_HEIGHT = 100, 38  # from here on, things are drawn larger

OPTIONS = Binding("o", "show('preferences')", N_("options"))


class Page(Screen[None]):
    """A full screen. `redraw` sets all of its words, so a change of language needs nothing more.

    A binding with a description is listed in the help, and `row` can make a menu row of it. Unless
    it has `show=False`, it is also a button on the bottom line.
    """

    AUTO_FOCUS = "Menu"
    BINDINGS: ClassVar[list[BindingType]] = [("question_mark", "show('help')")]

    def __init__(self, client: Client) -> None:
        super().__init__()
        self.client = client
        self._class_by_size()

    def _class_by_size(self) -> None:
        """Sets the CSS classes for the window's size. Textual's breakpoints come a frame late."""
        width, height = self._window = self.app.size
        self.set_classes(
            [
                "-wide" if width >= WIDE else "-narrow",
                "-tall" if height >= _ROOMY_HEIGHT else "-short",
            ]
        )

    @property
    def roomy(self) -> bool:
        return self.app.size.width >= _ROOMY_WIDTH and self.app.size.height >= _ROOMY_HEIGHT

    def heading(self) -> str:
        return ""

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield Drawing(self._top, self.app.simulate_key, id="top")
        with Container(id="body"):
            yield from self.body()
        yield Drawing(self._foot, self.app.simulate_key, id="foot")

    def on_mount(self) -> None:
        self.app.title = self.app.TITLE or ""
        self.redraw()

    def on_resize(self) -> None:
        if self._window != self.app.size:
            self._class_by_size()
            self.redraw()

    def on_screen_resume(self) -> None:
        self.on_resize()  # a page behind a dialog isn't told

    def on_updated(self, message: messages.Updated) -> None:
        state = self.client.state
        match message.update:
            case LineDown() if state.server_stopped or state.wrong_server:
                self.notify(what_now(state), markup=False)
            case Refused() as refused:
                self.notify(refusal_text(refused), markup=False)
            case Welcome():
                self.app.clear_notifications()  # any notice of the lost connection is out of date
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and event.key not in self.active_bindings:
            self.notify(_("That key does nothing here. ? lists those that do."))

    def restyle(self, _look: Look) -> None:
        self.redraw()

    def redraw(self) -> None:
        for drawing in self.query(Drawing):
            drawing.redraw()

    def action_show(self, view: messages.View) -> None:
        self.post_message(messages.ShowView(view))

    def row(self, key: str, label: str = "") -> Row:
        """The menu row that does what the key does."""
        bindings = Binding.make_bindings(self.BINDINGS)
        label = label or next(_(binding.description) for binding in bindings if binding.key == key)
        return Row(label, partial(self.app.simulate_key, key), key)

    def keys(self) -> list[tuple[str, str]]:
        """The page's keys with what they do, for the help."""
        glyphs = current_look().glyphs
        return [
            (glyphs.up + glyphs.down, _("choose")),
            (glyphs.arrows, _("change a setting")),
            (_("enter"), _("do what is chosen")),
            ("tab", _("next panel")),
            *((_label(binding), _(binding.description)) for binding in self._described()),
        ]

    def hints(self) -> list[tuple[str, str, str]]:
        """For the bottom line: each key, its label and what it does."""
        shown = (binding for binding in self._described() if binding.show)
        return [(binding.key, _label(binding), _(binding.description)) for binding in shown]

    def _described(self) -> list[Binding]:
        """The page's own bindings that have a description and act now."""
        active = {active.binding for active in self.active_bindings.values()}
        own = Binding.make_bindings(self.BINDINGS)
        return [binding for binding in own if binding.description and binding in active]

    def _top(self, width: int) -> list[Content]:
        tints = current_look().palette.tints
        brand = (
            (letter, f"bold {tints[suit]}") for letter, suit in zip("UNO!", "RYGB", strict=True)
        )
        left = Content.assemble(*brand, "  ", (self.heading(), "bold"))
        return [spread(left, Content(" ") + _hint("?", "?", _("help")) + self.line_state(), width)]

    def line_state(self) -> Content:
        state, glyphs = self.client.state, current_look().glyphs
        if self.client.connection is None or state.solo:
            return Content()
        if state.line_down:
            words = f" {glyphs.offline} " + _("reconnecting") + " "
            return Content.assemble(" ", (words, "bold reverse $error"))
        online = " " + _("online") if self.has_class("-wide") else ""
        return Content.assemble((f"  {glyphs.online}", "$success"), (online, MUTED))

    def _foot(self, width: int) -> list[Content]:
        return flow((_hint(*hint) for hint in self.hints()), width)


def _label(binding: Binding) -> str:
    return _(binding.key_display) if binding.key_display else binding.key


def _hint(key: str, label: str, words: str) -> Content:
    return clickable(Content.assemble((label, KEY), " ", (words, MUTED)), key)
