"""What the full screens around the table have in common.

UNO  title                          ● online
... the page's own body ...
a sentence for the player
k key  k key  k key
"""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.screen import Screen

from uno_client.net.connection import LineDown, Update
from uno_client.text.i18n import _
from uno_client.tui.widgets.drawing import (
    KEY,
    MUTED,
    Action,
    Drawing,
    centered,
    clickable,
    flow,
    spread,
    wrap,
)
from uno_client.tui.widgets.menu import Menu, key_of
from uno_protocol.messages import Notice, Refused, Welcome

if TYPE_CHECKING:
    from uno_client.tui.navigator import Navigator

_WIDE = 72  # from here on, panels stand side by side
_ROOMY_WIDTH, _ROOMY_HEIGHT = 100, 38  # and things are drawn larger


class Shortcut(NamedTuple):
    key: str
    label: str
    action: Action

    @property
    def key_label(self) -> str:
        return "esc" if self.key == "escape" else self.key


class Page(Screen[None]):
    """All of its words are set by `redraw`, so that a change of language needs nothing more."""

    AUTO_FOCUS = "Menu"
    DEFAULT_CSS = """
    Page { align: center middle; overflow: hidden; layers: base notice; }
    Page #top { dock: top; background: $surface; padding: 0 1; }
    Page #foot { dock: bottom; background: $surface; padding: 0 1; }
    Page #notice { dock: bottom; layer: notice; }
    Page #body { max-width: 120; max-height: 40; padding: 0 1; }
    Page .panel { border: round $panel; border-title-color: $text-muted; }
    Page .panel:focus-within { border: round $text-muted; border-title-color: $foreground; }
    """

    def __init__(self, navigator: Navigator) -> None:
        super().__init__()
        self.navigator = navigator
        self._sentence = ""
        self._notice = Drawing(self._draw_notice, id="notice")
        self._unsubscribe: Callable[[], None] = lambda: None
        self._class_by_size()

    def _class_by_size(self) -> None:
        """Textual's own breakpoints apply only after a first layout, which would be seen."""
        width, height = self.navigator.app.size
        self.set_classes(
            [
                "-wide" if width >= _WIDE else "-narrow",
                "-tall" if height >= _ROOMY_HEIGHT else "-short",
            ]
        )

    def heading(self) -> str:
        return ""

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def shortcuts(self) -> list[Shortcut]:
        """Each is a key, a button on the bottom line, and a line of the help."""
        return [
            Shortcut("o", _("options"), lambda: self.app.run_action("preferences")),
            Shortcut("?", _("help"), lambda: self.app.run_action("help")),
        ]

    @property
    def roomy(self) -> bool:
        return self.app.size.width >= _ROOMY_WIDTH and self.app.size.height >= _ROOMY_HEIGHT

    def compose(self) -> ComposeResult:
        yield Drawing(self._top, id="top")
        with Container(id="body"):
            yield from self.body()
        yield Drawing(self._keys, self._key_clicked, id="foot")
        yield self._notice

    def on_mount(self) -> None:
        if session := self.navigator.session:
            self._unsubscribe = session.subscribe(lambda u: self.call_later(self.hear, u))
        self.redraw()

    def on_resize(self) -> None:
        before = self.classes
        self._class_by_size()
        if self.classes != before:
            self.redraw()

    def on_screen_resume(self) -> None:
        self.on_resize()  # a page behind a dialog isn't told

    def on_unmount(self) -> None:
        self._unsubscribe()

    def redraw(self) -> None:
        for drawing in self.query(Drawing):
            drawing.refresh(layout=True)

    def restyle(self) -> None:
        self._sentence = ""
        self.redraw()

    def hear(self, update: Update) -> None:
        from uno_client.text.errors import refusal_text
        from uno_client.text.narration import narrate_notice
        from uno_client.text.prompts import what_now

        session = self.navigator.session
        if isinstance(update, LineDown) and session and session.connection.state.server_stopped:
            self._sentence = what_now(session.connection.state)
        elif isinstance(update, Refused):
            self._sentence = refusal_text(update)
        elif isinstance(update, Notice):
            self._sentence = narrate_notice(update)
        elif isinstance(update, Welcome):
            self._sentence = ""  # whatever was said about the line is past
        self.redraw()

    def tell(self, sentence: str) -> None:
        """It stays until the next key or click."""
        if sentence != self._sentence:
            self._sentence = sentence
            self._notice.refresh(layout=True)

    def on_mouse_down(self) -> None:
        self.tell("")

    @property
    def typing(self) -> bool:
        return self.focused is not None and not isinstance(self.focused, Menu)

    async def take_key(self, event: events.Key) -> bool:
        """Whether it was a shortcut, which has then been carried out."""
        self.tell("")
        if self.typing:
            return False
        if self.focused is None:  # the page opened while the player was in another window
            self.focus_next("Menu")
        actions = {row.key: row.choose for menu in self.query(Menu) for row in menu.rows}
        actions |= {shortcut.key: shortcut.action for shortcut in self.shortcuts()}
        action = actions.get(key_of(event))
        if action and inspect.isawaitable(outcome := action()):
            await outcome
        return action is not None

    def _key_clicked(self, part: int) -> None:
        for shortcut in self.shortcuts()[part : part + 1]:
            self.app.call_next(shortcut.action)

    def _top(self, width: int) -> list[Content]:
        tints = self.navigator.look.palette.tints
        brand = (
            (letter, f"bold {tints[suit]}") for letter, suit in zip("UNO!", "RYGB", strict=True)
        )
        left = Content.assemble(*brand, "  ", (self.heading(), "bold"))
        return [spread(left, self._line_state(), width)]

    def _line_state(self) -> Content:
        session = self.navigator.session
        if session is None:
            return Content()
        if not session.connection.state.online:
            return Content.styled(" ○ {} ".format(_("reconnecting…")), "bold reverse $error")
        return Content.assemble((" ● ", "$success"), (_("online"), MUTED))

    def _keys(self, width: int) -> list[Content]:
        keys = (
            clickable(Content.assemble((key.key_label, KEY), " ", (key.label, MUTED)), part)
            for part, key in enumerate(self.shortcuts())
        )
        return flow(keys, width)

    def _draw_notice(self, width: int) -> list[Content]:
        """It lies over the foot of the body, so that nothing moves when it comes and goes."""
        self._notice.styles.offset = (0, -len(self._keys(width - 2)))
        lines = wrap(Content(self._sentence), width - 2) if self._sentence else []
        return [centered(line, width).stylize("bold $background on $foreground") for line in lines]
