"""One QQ player's seat: their own connection, and what they alone are told."""

from uno_client.net.connection import Connection, Update
from uno_client.play.news import News
from uno_client.play.typed.interpreter import Interpreter
from uno_client.play.typed.seats import seat_return_lines
from uno_client.play.typed.turn_report import turn_report
from uno_client.qq.outbox import ChatOutbox
from uno_client.text import reports
from uno_client.text.prompts import suggestion_text
from uno_protocol.cards import Card
from uno_protocol.messages import Left, Refused, Room, Shown, Suggestion, Table


class QqPlayer:
    def __init__(self, user: int, connection: Connection, outbox: ChatOutbox) -> None:
        self.user = user
        self.connection = connection
        self.state = connection.state
        self.outbox = outbox
        self.may_have_moved = False  # the line dropped as they asked for another group's room
        self._news = News(self.state)
        self.interpreter = Interpreter(self.state, self._news, connection.try_send)
        self._returns: list[str] = []
        self._told_cards: list[Card] = []
        self._told_move: int | None = None  # at which they could last act
        connection.subscribe(self._hear)

    def remind(self) -> None:
        """For when messages may have been lost."""
        self.outbox.post(status=self._status)

    def _hear(self, update: Update) -> None:
        self._news.hear(update)
        self.interpreter.hear(update)
        match update:
            case Table() | Room():
                self._remind_if_changed()
                said, self._returns = self._returns, seat_return_lines(self.state)
                self.outbox.post(*(line for line in self._returns if line not in said))
            case Shown() | Left() | Refused():
                self.outbox.post(*(line.sentence() for line in self._news.latest()))
            case Suggestion() if self.state.room:
                self.outbox.post(suggestion_text(update, self.state.room))

    def _remind_if_changed(self) -> None:
        table, hand = self.state.table, self.state.hand
        cards = hand.cards if hand and table and not table.over else []
        move = table.move if table and turn_report(self.state) else None
        if cards != self._told_cards or move not in (None, self._told_move):
            self.remind()
        self._told_cards, self._told_move = cards, move

    def _status(self) -> list[str]:
        room, table, hand = self.state.room, self.state.table, self.state.hand
        if not (room and table and hand) or table.over:
            return []
        report = turn_report(self.state)
        lines = [] if report and self.state.my_turn else reports.hand_lines(hand)
        if table.exposed == hand.seat:
            lines += reports.exposed_lines(room, table)
        return [*lines, *report]
