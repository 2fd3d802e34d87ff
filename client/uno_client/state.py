"""The latest that the server has said. A front end draws from this, and from nothing else."""

from collections import Counter
from dataclasses import dataclass, field

from uno_protocol.cards import Card
from uno_protocol.events import Drew
from uno_protocol.messages import (
    Hand,
    Left,
    Lobby,
    Message,
    Notice,
    Result,
    Room,
    Standings,
    Table,
    Welcome,
)


@dataclass
class State:
    online: bool = False
    saving_paused: bool = False
    lobby: Lobby | None = None
    standings: Standings | None = None
    room: Room | None = None
    # While a table is here, it has a count for each of the room's seats, and the hand goes with it.
    table: Table | None = None
    hand: Hand | None = None
    result: Result | None = None
    turn_ends_at: float | None = None  # by time.monotonic()
    new_cards: list[Card] = field(default_factory=list)  # drawn, and not yet played past
    _next_hand: Hand | None = None
    _returning: bool = False  # no room has come since the welcome

    @property
    def my_turn(self) -> bool:
        return bool(self.table and self.hand and self.table.turn == self.hand.seat)

    def absorb(self, message: Message, now: float) -> None:
        if isinstance(message, Welcome):
            self._returning, self.saving_paused = True, False  # a paused server welcomes nobody
        if isinstance(message, Table | Room):
            self.turn_ends_at = None if message.turn_ms is None else now + message.turn_ms / 1000
        match message:
            case Table():
                self._absorb_table(message)
            case Hand():
                self._next_hand = message  # its table follows, and the two are shown together
            case Room():
                self._absorb_room(message)
            case Result():
                self.result = message
            case Lobby():
                self.lobby = message
            case Standings():
                self.standings = message
            case Notice("saving_paused" | "saving_resumed" as code):
                self.saving_paused = code == "saving_paused"
            case Left() | Welcome(room=None):
                self.room = self.result = self.turn_ends_at = None
                self._clear_table()

    def _absorb_room(self, room: Room) -> None:
        before, self.room = self.room, room
        if room.phase in ("waiting", "playing"):
            self.result = None
        reseated = before and (before.you, len(before.seats)) != (room.you, len(room.seats))
        dealt = room.phase == "playing" and self.table and self.table.over
        # A round that ended while the line was down is sent again only if the seats still fit it.
        ended_unseen, self._returning = self._returning and room.phase != "playing", False
        if reseated or dealt or ended_unseen or room.phase == "waiting":
            self._clear_table()

    def _absorb_table(self, table: Table) -> None:
        self.table = table
        if (hand := self._next_hand) is None:
            return
        if self.hand and hand.cards != self.hand.cards:
            drew = any(isinstance(e, Drew) and e.seat == hand.seat for e in table.events)
            gained = Counter(hand.cards) - Counter(self.hand.cards)
            self.new_cards = list(gained.elements()) if drew else []
        self.hand, self._next_hand = hand, None

    def _clear_table(self) -> None:
        self.table = self.hand = self._next_hand = None
        self.new_cards = []
