"""All that the client remembers of what has happened and was said in the room."""

from textual.content import Content

from uno_client.play.client import Client
from uno_client.text.i18n import _
from uno_client.tui.dialogs.dialog import TextDialog
from uno_client.tui.widgets.chat_panel import log_line
from uno_client.tui.widgets.drawing import wrap


class LogDialog(TextDialog):
    def __init__(self, client: Client) -> None:
        super().__init__(_("Log and chat"))
        self._client = client

    def on_mount(self) -> None:
        self.scroller.anchor()

    def draw(self, width: int) -> list[Content]:
        return [part for line in self._client.news.log() for part in wrap(log_line(line), width)]
