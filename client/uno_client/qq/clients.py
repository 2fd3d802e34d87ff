"""The plugin's clients of a room: one for each QQ player, and one that reports to the group."""

from abc import ABC, abstractmethod

from uno_client.net.connection import Connection, Update
from uno_client.play.log import Topic
from uno_client.play.news import News
from uno_client.play.typed.interpreter import Interpreter
from uno_client.play.typed.seats import seat_return_lines
from uno_client.play.typed.turn_report import turn_report
from uno_client.qq.outbox import ChatOutbox
from uno_client.text import reports
from uno_client.text.i18n import _
from uno_client.text.joining import paragraph
from uno_client.text.lobby_reports import standings_lines
from uno_client.text.parse.commands import TypedCommand, Verb
from uno_client.text.prompts import whose_turn
from uno_client.text.suggestions import suggestion_text
from uno_protocol.cards import Card
from uno_protocol.messages import Left, Refused, Result, Room, Shown, Suggestion, Table
from uno_protocol.requests import Join


class ChatClient(ABC):
    """A connection to the server, and the chat that is told what it hears."""

    def __init__(self, connection: Connection, outbox: ChatOutbox) -> None:
        self.connection = connection
        self.state = connection.state
        self.outbox = outbox
        self._news = News(self.state)
        self._interpreter = Interpreter(self.state, self._news, connection.try_send)
        for listener in (self._news.hear, self._interpreter.hear, self._tell):
            connection.subscribe(listener)

    async def carry_out(self, command: TypedCommand) -> list[str]:
        """Carries out a command on this connection, and returns the answer."""
        answer = await self._interpreter.carry_out(command, self.connection.ask)
        if command.verb is Verb.STANDINGS and self.state.standings:
            return list(standings_lines(self.state.standings))
        return answer

    @abstractmethod
    def _tell(self, update: Update) -> None: ...


class QqPlayer(ChatClient):
    """One player's seat. What they alone may know is sent to them in private."""

    def __init__(self, user: int, connection: Connection, outbox: ChatOutbox) -> None:
        super().__init__(connection, outbox)
        self.user = user
        self.may_have_moved = False  # the line dropped as they asked for another group's room
        self._seat_returns: list[str] = []
        self._told_cards: list[Card] = []
        self._told_move: int | None = None  # the latest move at which they were told to act

    def remind(self) -> None:
        """Sends the player their hand and, on their turn, what they can do."""
        self.outbox.post(status=self._status)

    def _tell(self, update: Update) -> None:
        match update:
            case Table() | Room():
                self._remind_if_changed()
                said, self._seat_returns = self._seat_returns, seat_return_lines(self.state)
                self.outbox.post(*(line for line in self._seat_returns if line not in said))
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


class Reporter(ChatClient):
    """Tells the group of the game. It is a watcher, so the server never sends it a hand."""

    def __init__(self, connection: Connection, outbox: ChatOutbox) -> None:
        super().__init__(connection, outbox)
        self.quiet = False
        self._paused = False
        self._scores: list[str] = []

    def follow(self, room: Room) -> None:
        """Goes to the players' room if it is not there, as in a game saved by version 0.2.0."""
        if not (room.locked or (self.state.room and self.state.room.room == room.room)):
            self.connection.try_send(Join(room.room, watch=True))

    def _tell(self, update: Update) -> None:
        if isinstance(update, Left) and update.reason == "removed" and not self.quiet:
            self.outbox.post(_("The host sent me out, so I cannot tell the group of this game."))
        if (room := self.state.room) is None or self.quiet:
            return
        # Lines that drop are no news in a group until a bot has to step in.
        news = [n for n in self._news.latest() if not n.past and n.kind is not Topic.CONNECTION]
        move = paragraph(line.sentence() for line in news if line.kind is Topic.TABLE)
        lines = [move, *(line.sentence() for line in news if line.kind is not Topic.TABLE)]
        if isinstance(update, Result):  # the group gets the scores, and not the cards left in hands
            said, self._scores = self._scores, reports.score_lines(update)
            lines += self._scores if news or said not in ([], self._scores) else []
        moved_on = isinstance(update, Table | Result) or room.paused != self._paused
        self._paused = room.paused
        self.outbox.post(*lines, status=self._status if news and moved_on else None)

    def _status(self) -> list[str]:
        room, table = self.state.room, self.state.table
        if room is None or self.quiet:
            return []
        if room.paused:
            return [_('Send "uno resume" to go on.')]
        if self.state.result:
            return [_('Send "uno start" to play on.')]
        if table is None or table.turn is None:
            return []
        turn = [
            reports.top_line(table),
            *reports.penalty_lines(table),
            whose_turn(room, table.turn),
        ]
        counts = reports.counts_line(room, table, range(len(table.counts)))
        return [counts, *reports.exposed_lines(room, table), paragraph(turn)]
