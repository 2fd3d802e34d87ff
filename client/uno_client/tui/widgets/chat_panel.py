"""What has been said and has happened in the room, above the line to type in."""

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content

from uno_client.text.i18n import _
from uno_client.tui.chat_input import ChatInput
from uno_client.tui.session import LogLine, Session
from uno_client.tui.widgets.drawing import MUTED, Words


class ChatPanel(Vertical):
    DEFAULT_CSS = """
    ChatPanel { padding: 0 1; }
    ChatPanel VerticalScroll { height: 1fr; }
    ChatPanel ChatInput { background: $surface; }
    """

    def __init__(self, session: Session) -> None:
        super().__init__(classes="panel")
        self._session = session
        self._lines = Words()
        self._scroll = VerticalScroll(self._lines, can_focus=False)
        self.input = ChatInput(session, stays=True)

    def compose(self) -> ComposeResult:
        yield self._scroll
        yield self.input

    def redraw(self) -> None:
        self.border_title = Content(_("Chat"))
        self.input.placeholder = _("Say something")
        lines = (_drawn(line) for line in self._session.log if line.kind not in ("table", "shown"))
        self._lines.update(*lines)
        self._scroll.anchor()  # at the end, also once the new lines are laid out


def _drawn(line: LogLine) -> Content:
    if line.speaker is None:
        return Content.styled(line.text, MUTED)
    return Content.assemble((f"{line.speaker}: ", "bold $accent"), line.text)
