"""The table as a Textual screen: events in, a picture out."""

import time
from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.timer import Timer

from uno_client.net.connection import Update
from uno_client.text.i18n import _
from uno_client.tui.chat_input import ChatInput
from uno_client.tui.session import Session
from uno_client.tui.table.commands import Command, command_for
from uno_client.tui.table.presenter import Presenter
from uno_client.tui.table.view import CanvasView, Seams

_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;2t", "\x1b[23;2t"
_APP_ACTIONS = frozenset({"help", "leave", "preferences", "room_menu", "waiting_room"})


class TableScreen(Screen[None]):
    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    TableScreen { layers: seams table chat; overflow: hidden; }
    TableScreen > Seams { layer: seams; }
    TableScreen > CanvasView { layer: table; }
    TableScreen > ChatInput {
        layer: chat; dock: bottom; display: none; padding: 0 1 !important; background: $panel;
    }
    """
    # A priority binding runs before the next key is routed, so that key is already chat.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("t,T,ｔ,Ｔ", "chat", priority=True)]

    def __init__(self, session: Session, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__()
        self._session = session
        self._state = session.connection.state
        self._presenter = Presenter(session, clock)
        self.controls = self._presenter.controls
        self._view, self._seams, self._chat = CanvasView(), Seams(), ChatInput(session)
        self._was_my_turn = False
        self._window_title = ""
        self._next_frame: Timer | None = None

    def compose(self) -> ComposeResult:
        yield from (self._seams, self._view, self._chat)

    def on_mount(self) -> None:
        self._unsubscribe = self._session.subscribe(self._hear)
        self._write(_SAVE_TITLE)
        if self._state.table:  # it came before this screen could hear it
            self._hear(self._state.table)
        self._announce_turn()
        self._paint()

    def on_unmount(self) -> None:
        self._unsubscribe()
        self._set_title(self.app.title)  # for a terminal that saves no titles
        self._write(_RESTORE_TITLE)

    def on_resize(self) -> None:
        self._paint()

    def on_screen_resume(self) -> None:
        self.controls.guard.hold_plays()

    def restyle(self) -> None:
        self._chat.placeholder = _("Say something")
        self._announce_turn()
        self._paint()

    async def on_key(self, event: events.Key) -> None:
        if self.focused:
            self.controls.guard.hold_plays()  # Enter ends the chat line, and may be pressed twice
            return
        event.stop()
        if self.app.screen is self:  # not the rest of a burst, one of whose keys opened a dialog
            await self._obey(command_for(event.key, event.character))

    async def on_click(self, event: events.Click) -> None:
        if event.widget is self._chat or event.button != 1:
            return
        self.set_focus(None)
        command = self._view.canvas.command_at(*event.screen_offset)
        # By a double click's second half, another card may have slid under the pointer.
        if event.chain == 1 or command.name != "card":
            await self._obey(command)

    async def on_mouse_scroll_up(self) -> None:
        await self._obey(Command("scroll", 1))

    async def on_mouse_scroll_down(self) -> None:
        await self._obey(Command("scroll", -1))

    def action_chat(self) -> None:
        self._chat.display = True
        self.set_focus(self._chat)

    def on_input_blurred(self) -> None:
        # The window losing focus blurs it too, and then Textual gives the focus back.
        if self.app.app_focus and not self.focused:
            self._chat.display = False

    async def _obey(self, command: Command) -> None:
        if command.name == "chat":
            self.action_chat()
        elif command.name in _APP_ACTIONS:
            if command.name != "waiting_room" or self._state.result:
                await self.app.run_action(command.name)
        else:
            self._presenter.obey(command)
        self._paint()

    def _hear(self, update: Update) -> None:
        self._presenter.hear(update)
        self._announce_turn()
        self._paint()

    def _announce_turn(self) -> None:
        my_turn = self._state.my_turn and not self.controls.away
        if my_turn and not self._was_my_turn and self._session.launch.preferences.bell:
            self.app.bell()
        self._was_my_turn = my_turn
        self._set_title(_("Your turn - UNO") if my_turn else self.app.title)

    def _set_title(self, title: str) -> None:
        if title != self._window_title:
            self._window_title = title
            self._write(f"\x1b]2;{title}\x07")  # no user's text is ever part of it

    def _write(self, escape: str) -> None:
        # Textual has no public call for the terminal's own title.
        if driver := self.app._driver:
            driver.write(escape)

    def _paint(self) -> None:
        if self._next_frame:
            self._next_frame.stop()
            self._next_frame = None
        self._view.show(self._presenter.picture(self.app.size))
        self._seams.lie_under(self._presenter.cards_area)
        if seconds := self._presenter.good_for:
            self._next_frame = self.set_timer(seconds, self._paint)
