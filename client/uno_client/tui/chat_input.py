"""The line where a player types to the room."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widgets import Input

from uno_client.text.i18n import _
from uno_client.tui.session import Session
from uno_protocol import limits
from uno_protocol.requests import Say


class ChatInput(Input):
    """Esc gives the keys back, which posts `Input.Blurred`. So does Enter, unless it `stays`."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "done")]

    def __init__(self, session: Session, *, stays: bool = False) -> None:
        super().__init__(
            placeholder=_("Say something"),
            max_length=limits.CHAT_LENGTH,
            select_on_focus=False,
            compact=True,
        )
        self.cursor_blink = False
        self._session = session
        self._stays = stays

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        # While the line is down the words stay, to be sent again.
        if not self.value.strip() or self._session.send(Say(self.value)):
            self.clear()
            if not self._stays:
                self.action_done()

    def action_done(self) -> None:
        self.screen.set_focus(None)
