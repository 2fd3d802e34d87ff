"""Dialogs that ask a question, whose answer is chosen from a list or typed."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, Generic, Literal, NamedTuple

from textual import events, work
from textual.app import App, ComposeResult
from textual.content import Content

from uno_client.errors import ClientError
from uno_client.play.leaving import Stakes
from uno_client.text.errors import error_text
from uno_client.text.i18n import _
from uno_client.text.narration import PHRASES, phrase_text
from uno_client.tui.dialogs.dialog import Answer, Dialog
from uno_client.tui.widgets.drawing import Words, paragraphs
from uno_client.tui.widgets.menu import Buttons, Menu, Row
from uno_client.tui.widgets.text_line import TextLine
from uno_protocol.refusals import Refusal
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


class BadAnswer(Exception):
    """Rejects a typed answer. Its message is shown to the player."""


class TextPrompt(Dialog[Answer]):
    """Returns what `accept` makes of the text. If that raises, shows why and keeps the text."""

    def __init__(
        self, title: str, words: str, accept: Callable[[str], Awaitable[Answer]], value: str = ""
    ) -> None:
        super().__init__(title)
        self._words = words
        self._accept = accept
        self._line = TextLine(value)
        self._reason = Words(id="reason")

    def body(self) -> ComposeResult:
        yield Words(*paragraphs(self._words), id="words")
        yield from (self._line, self._reason, Buttons([Row(_("OK"), self._submit)]))

    def on_input_submitted(self) -> None:
        self._submit()

    @work(exclusive=True)
    async def _submit(self) -> None:
        try:
            self.answer(await self._accept(self._line.value))
        except (ClientError, Refusal) as error:
            self._refuse(error_text(error))
        except BadAnswer as error:
            self._refuse(str(error))

    def _refuse(self, reason: str) -> None:
        self._reason.update(Content(reason))
        self._reason.display = True
