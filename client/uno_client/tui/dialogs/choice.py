"""Dialogs that offer a few answers to choose from, such as whether to leave."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Generic, Literal, NamedTuple

from textual import events
from textual.app import App, ComposeResult

from uno_client.play.leaving import Stakes
from uno_client.text.i18n import _
from uno_client.text.narration import PHRASES, phrase_text
from uno_client.tui.dialogs.dialog import Answer, Dialog
from uno_client.tui.widgets.drawing import Words, paragraphs
from uno_client.tui.widgets.menu import Menu, Row
from uno_protocol.requests import Phrase

CANCEL = -1  # as `first`, starts the cursor on the last row, which cancels

Departure = Literal["keep", "give up"]


class Option(NamedTuple, Generic[Answer]):
    label: str
    result: Answer
    key: str = ""
    about: str = ""


class Choice(Dialog[Answer]):
    def __init__(
        self,
        title: str,
        words: str,
        options: Sequence[Option[Answer]],
        cancel: str = "",
        first: int = 0,
    ) -> None:
        super().__init__(title)
        self._words = words
        rows = [
            Row(one.label, partial(self.answer, one.result), one.key, one.about) for one in options
        ]
        rows.append(Row(cancel or _("Cancel"), self.action_close))
        self._menu = Menu(rows, first % len(rows))

    def body(self) -> ComposeResult:
        if self._words:
            yield Words(*paragraphs(self._words), id="words")
        yield self._menu

    def on_key(self, event: events.Key) -> None:
        rows = self._menu.rows
        if choose := next((row.choose for row in rows if row.key == event.key), None):
            event.stop()
            choose()
        elif event.is_printable and event.character != "?":
            # A phrase is being typed, as if this were chat. The rest of it must choose nothing.
            self._menu.show([row._replace(key="") for row in rows])
            self._menu.point(len(rows) - 1)


async def confirm(app: App[Any], action: str, warning: str) -> bool:
    """Asks whether to go ahead, with the cursor on Cancel. Call it from a worker."""
    choice = Choice(action, warning, [Option(action, True)], first=CANCEL)
    return bool(await app.push_screen_wait(choice))


class PhrasesDialog(Choice[Phrase]):
    def __init__(self) -> None:
        options = [Option(phrase_text(one), one, str(n)) for n, one in enumerate(PHRASES, 1)]
        super().__init__(_("Say something"), "", options, first=CANCEL)


class LeavingDialog(Choice[Departure]):
    """Starts on staying: even keeping the seat leaves a bot to play, or stops a hosted server."""

    def __init__(self, question: Stakes, title: str = "", keep_key: str = "k") -> None:
        options: list[Option[Departure]] = []
        if question.keep:
            options.append(Option(question.keep, "keep", keep_key))
        if question.give_up:
            options.append(Option(question.give_up, "give up", "g"))
        super().__init__(
            title or _("Leave the game?"), question.words, options, question.stay, CANCEL
        )


class QuitDialog(LeavingDialog):
    def __init__(self, question: Stakes) -> None:
        super().__init__(question, _("Quit?"), "q")
