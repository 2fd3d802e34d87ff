"""The table as a Textual screen: events in, a picture out."""

import time
import unicodedata
from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.timer import Timer

from uno_client.net.connection import Update
from uno_client.play.available import Command, is_away
from uno_client.play.client import Client
from uno_client.play.people import seat_returns
from uno_client.text.i18n import _
from uno_client.tui import messages
from uno_client.tui.look import Look
from uno_client.tui.table.input.keys import VIEWS, Gesture, Intent
from uno_client.tui.table.presenter import Presenter
from uno_client.tui.table.repaint import CanvasView
from uno_client.tui.widgets.text_line import ChatInput
from uno_client.tui.word_watch import key_of


class TableScreen(Screen[None]):
    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    TableScreen { layers: table chat; overflow: hidden; }
    TableScreen > CanvasView { layer: table; }
    TableScreen > ChatInput {
        layer: chat; dock: bottom; display: none; padding: 0 1 !important; background: $panel;
    }
    """

    def __init__(
        self, client: Client, look: Look, clock: Callable[[], float] = time.monotonic
    ) -> None:
        super().__init__()
        self._client = client
        self._state = client.state
        self._look = look
        self._presenter = Presenter(client, clock, self._hand_over, self._open_chat)
        self._view, self._chat = CanvasView(), ChatInput(client.send)
        self.words = self._presenter.keyboard.words
        self._was_my_turn = False
        self._next_frame: Timer | None = None

    def compose(self) -> ComposeResult:
        yield from (self._view, self._chat)

    def on_mount(self) -> None:
        assert self._client.connection
        self._unsubscribe = self._client.connection.subscribe(self._hear)
        if self._state.table and not self._state.result:  # a result is celebrated only once
            self._presenter.hear(self._state.table)  # it came before this screen could hear it
        self._paint()

    def on_unmount(self) -> None:
        self._unsubscribe()

    def on_resize(self) -> None:
        self._paint()

    def on_screen_resume(self) -> None:
        self.words.forget()
        self._presenter.controls.guard.hold_plays()
        self._paint()

    def restyle(self, look: Look) -> None:
        self._look, self._chat.placeholder = look, _("Say something")
        self._paint()

    def take_text(self, text: str) -> bool:
        """Opens the chat with pasted or composed text. False for a lone letter, meant as a key."""
        if len(text) == 1 and not unicodedata.name(text, "").startswith("CJK"):
            return False
        self._presenter.keyboard.take_word(text)
        self._paint()
        return True

    def repeats(self, press: events.Key | events.MouseDown) -> bool:
        """Any letter may repeat: a colour's steps from card to card, and words double letters."""
        return isinstance(press, events.Key) and press.is_printable

    def on_key(self, event: events.Key) -> None:
        if not self.focused:
            event.stop()
            self._presenter.press(key_of(event))
            self._paint()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._chat or event.button != 1:
            return
        self.set_focus(None)
        self._click(self._view.canvas.gesture_at(*event.screen_offset))

    def on_mouse_scroll_up(self) -> None:
        self._click(Gesture(Intent.SCROLL, -1))

    def on_mouse_scroll_down(self) -> None:
        self._click(Gesture(Intent.SCROLL, 1))

    def on_input_blurred(self) -> None:
        self._presenter.controls.guard.hold_plays()  # Enter ends the line, and may be pressed twice
        self._chat.display = self.focused is self._chat

    def _click(self, gesture: Gesture) -> None:
        self._presenter.click(gesture)
        self._paint()

    def _hand_over(self, gesture: Gesture) -> None:
        match gesture:
            case Intent.CHAT, _:
                self._open_chat("")
            case Intent.LEAVE, _:
                self.post_message(messages.LeaveRoom())
            case Command.GIVE_SEAT, _:
                for offer in seat_returns(self._state)[:1]:
                    self.post_message(messages.TakeOffer(offer))
            case Intent.SEATS, _:
                in_tournament = self._state.tournament
                self.post_message(messages.ShowView("ranking" if in_tournament else "seats"))
            case Intent.SEAT, seat:
                if room := self._state.room:
                    self.post_message(messages.ShowSeatMenu(room.seats[seat].name))
            case does, _:
                self.post_message(messages.ShowView(VIEWS[does]))

    def _open_chat(self, start: str) -> None:
        self._client.news.mark_read()
        self._chat.display = True
        self.set_focus(self._chat)
        self._chat.insert_text_at_cursor(start)

    def _hear(self, update: Update) -> None:
        self._presenter.hear(update)
        self._paint()

    def _paint(self) -> None:
        if self._next_frame:
            self._next_frame.stop()
        self._view.show(self._presenter.picture(self.app.size, self._look))
        seconds = self._presenter.redraw_in
        if seconds and not self.is_active:  # under a dialog, whole rows are drawn, and dimmed
            seconds = max(seconds, 1)
        self._next_frame = self.set_timer(seconds, self._paint) if seconds else None
        self._announce_turn()

    def _announce_turn(self) -> None:
        my_turn = self._state.my_turn and not is_away(self._state)
        if my_turn and not self._was_my_turn and self._client.launch.preferences.bell:
            self.app.bell()
        self._was_my_turn = my_turn
        self.app.title = _("Your turn - UNO") if my_turn else "UNO"
