"""One-line text inputs: a general one, and the chat's."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import BindingType
from textual.widgets import Input

from uno_client.text.i18n import _
from uno_protocol.labels import clean
from uno_protocol.limits import CHAT_LENGTH
from uno_protocol.requests import Request, Say

_MOST_CHARACTERS = 2000


class TextLine(Input):
    def __init__(self, value: str = "") -> None:
        super().__init__(value, select_on_focus=bool(value), compact=True)
        self.cursor_blink = False  # an idle screen writes nothing

    def replace(self, text: str, start: int, end: int) -> None:
        room = _MOST_CHARACTERS - len(self.value) + abs(end - start)
        super().replace(text[:room], start, end)
        if len(text) > room:
            words = _("This line holds {limit} characters. The rest was left out.")
            self.notify(words.format(limit=_MOST_CHARACTERS))


class ChatInput(TextLine):
    """Esc gives up the focus, which posts `Input.Blurred`. So does Enter, unless `stays`."""

    BINDINGS: ClassVar[list[BindingType]] = [("escape", "done"), ("up", "recall")]

    def __init__(self, send: Callable[[Request], bool], *, stays: bool = False) -> None:
        super().__init__()
        self.placeholder = _("Say something")
        self._send = send
        self._stays = stays
        self._said = ""

    def replace(self, text: str, start: int, end: int) -> None:
        super().replace(text, start, end)
        if len(self.value) < _MOST_CHARACTERS:  # a full line has just been warned about
            self._fits()

    def _fits(self) -> bool:
        extra = len(clean(self.value)) - CHAT_LENGTH
        if extra > 0:
            words = _("A chat line holds {limit} characters. Shorten this one by {count}.")
            self.notify(words.format(limit=CHAT_LENGTH, count=extra))
        return extra <= 0

    async def action_submit(self) -> None:
        if clean(self.value):
            # Words that are too long, or typed while the line is down, stay to be sent again.
            if not (self._fits() and self._send(Say(self.value))):
                return
            self._said = self.value
        self.clear()
        if not self._stays:
            self.action_done()

    def action_recall(self) -> None:
        """Brings back the last line, which the server may have refused or Esc put away."""
        if not self.value:
            self.insert_text_at_cursor(self._said)

    def action_done(self) -> None:
        if self.value and not self._stays:  # out of sight, it would be joined to the next line
            self._said, self.value = self.value, ""
        self.screen.set_focus(None)
