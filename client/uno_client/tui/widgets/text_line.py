"""One line to type in, and the one for chat."""

from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widgets import Input

from uno_client.text.i18n import _
from uno_protocol.labels import clean
from uno_protocol.limits import CHAT_LENGTH
from uno_protocol.requests import Request, Say

_MOST_CHARACTERS = 2000


class TextLine(Input):
    """The app writes into it and its bindings have priority, so a burst of keys keeps its order."""

    BINDINGS: ClassVar[list[BindingType]] = [
        replace(binding, priority=True) for binding in Binding.make_bindings(Input.BINDINGS)
    ]

    def __init__(self, value: str = "", *, selected: bool = True) -> None:
        super().__init__(value, select_on_focus=False, compact=True)
        self.cursor_blink = False  # an idle screen writes nothing
        if selected:
            self.select_all()

    def write(self, text: str) -> None:
        """In place of the selection."""
        room = _MOST_CHARACTERS - len(self.value) + len(self.selected_text)
        self.replace(text[:room], *self.selection)
        if len(text) > room:
            words = _("This line holds {limit} characters. The rest was left out.")
            self.notify(words.format(limit=_MOST_CHARACTERS), markup=False)


class ChatInput(TextLine):
    """Esc gives the keys back, which posts `Input.Blurred`. So does Enter, unless it `stays`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "done", priority=True),
        Binding("up", "recall", priority=True),
    ]

    def __init__(self, send: Callable[[Request], bool], *, stays: bool = False) -> None:
        super().__init__(selected=False)
        self.placeholder = _("Say something")
        self._send = send
        self._stays = stays
        self._said = ""

    def write(self, text: str) -> None:
        super().write(text)
        self._fits()

    def _fits(self) -> bool:
        extra = len(clean(self.value)) - CHAT_LENGTH
        if extra > 0:
            words = _("A chat line holds {limit} characters. Shorten this one by {count}.")
            self.notify(words.format(limit=CHAT_LENGTH, count=extra), markup=False)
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
        """The last line sent, which the server may have refused."""
        if not self.value:
            self.write(self._said)

    def action_done(self) -> None:
        self.screen.set_focus(None)
