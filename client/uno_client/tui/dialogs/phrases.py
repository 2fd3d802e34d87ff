"""The quick phrases, a digit each."""

from uno_client.text.i18n import _
from uno_client.text.phrases import PHRASES, phrase_text
from uno_client.tui.dialogs.choice import CANCEL, Choice, Option
from uno_client.tui.messages import Send
from uno_protocol.requests import React


class PhrasesDialog(Choice[Send]):
    def __init__(self) -> None:
        options = [
            Option(phrase_text(phrase), Send(React(phrase)), str(number))
            for number, phrase in enumerate(PHRASES, 1)
        ]
        super().__init__(_("Say something"), "", options, first=CANCEL)
