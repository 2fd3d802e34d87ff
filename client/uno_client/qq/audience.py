"""What the group is told. It comes from a spectator's connection, which is never sent a hand."""

import contextlib

from msgspec.structs import replace

from uno_client.errors import Disconnected
from uno_client.net.connection import Connection, Update
from uno_client.qq.post import Mailbox
from uno_client.text import narration, reports
from uno_client.text.i18n import _
from uno_client.text.joining import full_stop, paragraph
from uno_client.text.parse.interpreter import Interpreter
from uno_client.text.prompts import whose_turn
from uno_protocol.messages import Chat, Notice, Result, Room, Table
from uno_protocol.requests import Join


class Audience:
    def __init__(self, connection: Connection, mailbox: Mailbox) -> None:
        self.connection = connection
        self.mailbox = mailbox
        self.interpreter = Interpreter(connection.state)
        self.quiet = False
        self._room: Room | None = None
        self._last_move: list[str] = []  # of a round: it waits to go out with the result
        connection.subscribe(self._hear)

    def follow(self, room: Room) -> None:
        """Gets back in after being shut out, as by a restart while the room was locked."""
        if self.connection.state.room is None and not room.locked:
            with contextlib.suppress(Disconnected):
                self.connection.send(Join(room.room, watch=True))

    def _hear(self, update: Update) -> None:
        room = self.connection.state.room
        if room is None or self.quiet:
            return
        match update:
            case Room():
                # Lines that drop are no news in a group until a bot has to step in.
                room = replace(room, seats=[replace(seat, online=True) for seat in room.seats])
                self.mailbox.post(*narration.narrate_room(self._room, room))
                self._room = room
            case Table(over=True) if update.events:
                self._last_move = _move_lines(room, update)
            case Table() if update.events:
                self.mailbox.post(*_move_lines(room, update))
            case Result() if self._last_move:
                self.mailbox.post(*self._last_move, *_result_lines(update))
                self._last_move = []
            case Chat():
                self.mailbox.post(reports.chat_line(update))
            case Notice():
                self.mailbox.post(narration.narrate_notice(update))


def _move_lines(room: Room, table: Table) -> list[str]:
    lines = [
        reports.move_line(room, table),
        reports.counts_line(room, table, range(len(table.counts))),
    ]
    if table.turn is not None:
        turn = [
            reports.top_line(table),
            *reports.penalty_lines(table),
            whose_turn(room, table.turn),
        ]
        lines += [*reports.exposed_lines(room, table), paragraph(turn)]
    return lines


def _result_lines(result: Result) -> list[str]:
    """Without the cards left over: a hand never goes to the group."""
    headline = full_stop(narration.narrate_result(result, None))
    return [headline, *reports.score_lines(result), _('Send "uno start" to play on.')]
