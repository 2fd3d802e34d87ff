"""A question whose answer is typed."""

from collections.abc import Awaitable, Callable

from textual import work
from textual.app import ComposeResult
from textual.content import Content

from uno_client.errors import ClientError
from uno_client.text.errors import error_text
from uno_client.text.i18n import _
from uno_client.tui.dialogs.dialog import Answer, Dialog
from uno_client.tui.widgets.drawing import Words, paragraphs
from uno_client.tui.widgets.menu import Buttons, Row
from uno_client.tui.widgets.text_line import TextLine
from uno_protocol.refusals import Refusal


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
