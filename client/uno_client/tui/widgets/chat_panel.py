"""What has been said and has happened in the room, above the line to type in."""

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content

from uno_client.play.client import Client
from uno_client.play.log import Line, Topic
from uno_client.text.i18n import _
from uno_client.tui.widgets.drawing import KEY, MUTED, Words, colored, set_title
from uno_client.tui.widgets.text_line import ChatInput

_MOST_LINES = 60


class ChatPanel(Vertical):
    def __init__(self, client: Client) -> None:
        super().__init__(classes="panel")
        self._client = client
        self._lines = Words()
        self._scroll = VerticalScroll(self._lines, can_focus=False)
        self.input = ChatInput(client.send, stays=True)

    def compose(self) -> ComposeResult:
        yield self._scroll
        yield self.input

    def redraw(self) -> None:
        set_title(self, _("Chat"))
        self.input.placeholder = _("Say something")
        self._client.news.mark_read()
        of_the_round = (Topic.TABLE, Topic.SHOWN, Topic.RULES)
        lines = [line for line in self._client.news.log() if line.kind not in of_the_round]
        self._lines.update(*map(log_line, lines[-_MOST_LINES:]))
        self._scroll.anchor()  # stays scrolled to the end, even after the new lines are laid out


def log_line(line: Line) -> Content:
    if line.speaker is None:
        return colored(line.text).stylize_before(MUTED)
    return (colored(line.speaker) + ": ").stylize_before(KEY) + str(line.text)
