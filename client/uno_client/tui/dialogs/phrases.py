"""The quick phrases, a digit each."""

from uno_client.text.i18n import _
from uno_client.text.phrases import PHRASES, phrase_text
from uno_client.tui.dialogs.choice import CANCEL, Choice, Option
from uno_protocol.requests import Phrase


class PhrasesDialog(Choice[Phrase]):
    def __init__(self) -> None:
        options = [Option(phrase_text(one), one, str(n)) for n, one in enumerate(PHRASES, 1)]
        super().__init__(_("Say something"), "", options, first=CANCEL)
