"""What a table has too little room for: the whole log, the chat alone, and everyone's backs."""

from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from uno_client.play.client import Client
from uno_client.text.i18n import N_
from uno_client.text.safe import safe
from uno_client.tui.dialogs.dialog import TabbedDialog, TextDialog
from uno_client.tui.look import current_look
from uno_client.tui.table.draw.card_labels import chip_lines
from uno_client.tui.table.repaint import as_content
from uno_client.tui.widgets.chat_panel import log_line
from uno_client.tui.widgets.drawing import fit, wrap


class LogDialog(TabbedDialog):
    HEADING = N_("Log and chat")
    TABS = (N_("Everything"), N_("Chat"))

    def __init__(self, client: Client) -> None:
        super().__init__(client, first=int(client.news.unread > 0))

    def on_mount(self) -> None:
        self.rewind()

    def rewind(self) -> None:
        self.scroller.anchor()

    def draw(self, width: int) -> list[Content]:
        news = self.client.news
        news.mark_read()
        lines = news.chat() if self.tab == "Chat" else news.log()
        return [part for line in lines for part in wrap(log_line(line), width)]


class BacksDialog(TextDialog):
    HEADING = N_("The backs of their cards")
    BINDINGS: ClassVar[list[BindingType]] = [("k", "close")]

    def draw(self, width: int) -> list[Content]:
        room, hand, look = self.client.state.room, self.client.state.hand, current_look()
        if not (room and hand):
            return []
        indent, lines = min(16, width // 4), []
        for index in range(hand.seat + 1, hand.seat + len(hand.backs)):  # in the seats' order
            seat, cards = room.seats[index % len(hand.backs)], hand.backs[index % len(hand.backs)]
            name = Content.styled(safe(seat.name), f"bold {look.palette.player(seat.tint)}")
            for at, chips in enumerate(as_content(chip_lines(cards, width - indent, look))):
                lines.append(fit(Content() if at else name, indent - 1) + " " + chips)
            lines += [Content()] * bool(cards)
        return lines[:-1]
