"""One QQ player's seat: their own connection, and what they alone are told."""

from uno_client.net.connection import Connection, Update
from uno_client.qq.post import Mailbox
from uno_client.text import narration, reports
from uno_client.text.parse.interpreter import Interpreter
from uno_protocol.messages import Left, Shown, Table


class Member:
    def __init__(self, user: int, connection: Connection, mailbox: Mailbox) -> None:
        self.user = user
        self.connection = connection
        self.state = connection.state
        self.mailbox = mailbox
        self.interpreter = Interpreter(self.state)
        self._told_cards: list[str] = []
        self._told_move: int | None = None
        connection.subscribe(self._hear)

    @property
    def is_host(self) -> bool:
        return bool(self.state.room and self.state.room.you == self.state.room.host)

    def _hear(self, update: Update) -> None:
        room = self.state.room
        if isinstance(update, Table):
            self._tell_news()
        elif isinstance(update, Shown) and room:
            self.mailbox.post(narration.narrate_shown(update, narration.seat_names(room)))
        elif isinstance(update, Left):
            self.mailbox.post(narration.narrate_left(update))

    def remind(self) -> None:
        """For when messages may have been lost."""
        self._told_cards, self._told_move = [], None
        self._tell_news()

    def _tell_news(self) -> None:
        room, table, hand = self.state.room, self.state.table, self.state.hand
        if not (room and table and hand):
            return
        changed, moved = hand.cards != self._told_cards, table.move != self._told_move
        self._told_cards, self._told_move = [] if table.over else hand.cards, table.move
        if not (changed or moved):
            return
        lines = [reports.hand_line(hand)] if changed and not self.state.my_turn else []
        if table.exposed == hand.seat:
            lines += reports.exposed_lines(room, table)
        self.mailbox.post(*lines, *reports.turn_report(self.state))
