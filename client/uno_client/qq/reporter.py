"""What the group is told. It comes from a watcher's connection, which is never sent a hand."""

import contextlib

from uno_client.errors import Disconnected
from uno_client.net.connection import Connection, Update
from uno_client.play.news import News, Topic
from uno_client.play.typed.interpreter import Interpreter
from uno_client.qq.outbox import ChatOutbox
from uno_client.text import reports
from uno_client.text.i18n import _
from uno_client.text.joining import paragraph
from uno_client.text.prompts import whose_turn
from uno_protocol.messages import Left, Result, Room, Table
from uno_protocol.requests import Join

REPORTER_NAME = "QQ"


class Reporter:
    def __init__(self, connection: Connection, outbox: ChatOutbox) -> None:
        self.connection = connection
        self.state = connection.state
        self.quiet = False
        self._outbox = outbox
        self._news = News(self.state)
        self.interpreter = Interpreter(self.state, self._news, connection.try_send)
        self._paused = False
        self._scores: list[str] = []
        connection.subscribe(self._hear)

    def follow(self, room: Room) -> None:
        """Goes to the players' room if it is not there, as in a game saved by version 0.2.0."""
        if not (room.locked or (self.state.room and self.state.room.room == room.room)):
            with contextlib.suppress(Disconnected):
                self.connection.send(Join(room.room, watch=True))

    def _hear(self, update: Update) -> None:
        self._news.hear(update)
        if isinstance(update, Left) and update.reason == "removed" and not self.quiet:
            self._outbox.post(_("The host sent me out, so I cannot tell the group of this game."))
        if (room := self.state.room) is None or self.quiet:
            return
        # Lines that drop are no news in a group until a bot has to step in.
        news = [n for n in self._news.latest() if not n.past and n.kind is not Topic.CONNECTION]
        move = paragraph(line.sentence() for line in news if line.kind is Topic.TABLE)
        lines = [move, *(line.sentence() for line in news if line.kind is not Topic.TABLE)]
        if isinstance(update, Result):
            said, self._scores = self._scores, reports.score_lines(update)  # and no cards
            lines += self._scores if news or said not in ([], self._scores) else []
        moved_on = isinstance(update, Table | Result) or room.paused != self._paused
        self._paused = room.paused
        self._outbox.post(*lines, status=self._status if news and moved_on else None)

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
