"""One connection as the screens see it: with a log that outlasts any one of them."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, TypeAlias

from uno_client.errors import Disconnected
from uno_client.net.connection import Connection, Listener, Update
from uno_client.options import Launch
from uno_client.text import narration
from uno_client.text.i18n import _
from uno_client.text.returning import earlier_login, return_login
from uno_client.text.safe import safe
from uno_client.tui.look import Look
from uno_protocol.events import Dealt
from uno_protocol.messages import Chat, Left, Notice, Result, Room, Shown, Table
from uno_protocol.requests import Request

LOG_LINES = 200

LogKind: TypeAlias = Literal["table", "room", "shown", "result", "notice", "chat"]


class LogLine(NamedTuple):
    """Plain text, already made safe. Only chat has a speaker."""

    text: str
    kind: LogKind
    speaker: str | None = None


class Session:
    def __init__(self, connection: Connection, launch: Launch, look: Look) -> None:
        self.connection = connection
        self.launch = launch
        self.look = look
        self.log: deque[LogLine] = deque(maxlen=LOG_LINES)
        self._room: Room | None = None
        connection.subscribe(self._record)

    def title(self, room: Room) -> str:
        if self.connection.state.solo:
            return _("Against bots")
        return _("Room {room}").format(room=safe(room.room))

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """The listener hears each update once the log holds it. Returns what unsubscribes."""
        return self.connection.subscribe(listener)

    def send(self, request: Request) -> bool:
        """False, with nothing sent, while the line is down. Every screen shows that it is."""
        try:
            self.connection.send(request)
        except Disconnected:
            return False
        return True

    def _record(self, update: Update) -> None:
        room = self.connection.state.room
        if room is None or isinstance(update, Left):
            self._room = None
            self.log.clear()
            return
        match update:
            case Table():
                names = narration.seat_names(room)
                self._add("table", narration.narrate_table(update, names, room.you))
                self._add("notice", narration.narrate_absence(self.connection.state))
                if room.you is not None and any(isinstance(e, Dealt) for e in update.events):
                    self._add("table", return_login())
            case Room():
                if self._room is None:
                    self._add("notice", earlier_login(self.connection.state, room.room))
                self._add("room", narration.narrate_room(self._room, update))
                self._room = update
            case Shown():
                self._add("shown", [narration.narrate_shown(update, narration.seat_names(room))])
            case Result():
                self._add("result", [narration.narrate_result(update, room.you)])
            case Notice():
                self._add("notice", [narration.narrate_notice(update)])
            case Chat():
                self.log.append(LogLine(safe(update.text), "chat", safe(update.name)))

    def _add(self, kind: LogKind, lines: Iterable[str]) -> None:
        self.log.extend(LogLine(line, kind) for line in lines)
