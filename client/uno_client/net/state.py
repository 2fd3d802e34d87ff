"""The latest that the server has said. A front end draws from this, and from nothing else."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from uno_protocol.cards import Card
from uno_protocol.events import Drew
from uno_protocol.messages import (
    Doors,
    Hand,
    Left,
    Lobby,
    Message,
    Notice,
    Result,
    Room,
    Sheet,
    Standings,
    Table,
    Welcome,
)


@dataclass
class State:
    online: bool = False
    solo: bool = False
    saving_paused: bool = False
    server_stopped: bool = False  # it said so, and has not been back since
    wrong_server: bool = False  # another has answered in its place, and it has not been back since
    lobby: Lobby | None = None
    standings: Standings | None = None
    room: Room | None = None
    # While a table is here, it has a count for each of the room's seats, and the hand goes with it.
    table: Table | None = None
    hand: Hand | None = None
    result: Result | None = None
    result_is_new: bool = False  # the latest is sent again to someone who comes back
    sheet: Sheet | None = None
    doors: Doors | None = None
    turn_ends_at: float | None = None  # by time.monotonic()
    new_cards: list[Card] = field(default_factory=list)  # drawn, and not yet played past
    seen_cards: list[Card] | None = None  # the hand as last shown, in a round that goes on
    sent_cards: Sequence[Card] = ()  # played, with no table since
    # If the latest table is the first since an absence that changed the hand: the cards gone.
    gone_unseen: list[Card] | None = None
    _next_hand: Hand | None = None
    _catching_up: bool = False  # no table has come since the welcome
    _returning: bool = False  # no room has come since the welcome

    @property
    def my_turn(self) -> bool:
        return bool(self.table and self.hand and self.table.turn == self.hand.seat)

    @property
    def may_move(self) -> bool:
        return self.my_turn and not self.halted

    @property
    def halted(self) -> bool:
        """No move would be taken now."""
        return not self.online or self.saving_paused or bool(self.room and self.room.paused)

    @property
    def in_game(self) -> bool:
        """Seated in a game that is not over, as it is not in any phase that a newer server adds."""
        room = self.room
        return bool(room and room.you is not None and room.phase not in ("waiting", "over"))

    @property
    def is_host(self) -> bool:
        return bool(self.room and self.room.you == self.room.host)

    @property
    def may_host(self) -> bool:
        """The host, or anyone seated while the host is idle."""
        room = self.room
        return self.is_host or bool(room and room.you is not None and room.host_idle)

    def absorb(self, message: Message, now: float) -> None:
        if isinstance(message, Welcome):
            self._returning, self.saving_paused = True, False  # a paused server welcomes nobody
            self._catching_up, self.server_stopped, self.wrong_server = True, False, False
        if isinstance(message, Table | Room):
            self.turn_ends_at = None if message.turn_ms is None else now + message.turn_ms / 1000
        match message:
            case Table():
                self._absorb_table(message)
                self._compare_hands(message)
            case Hand():
                self._next_hand = message  # its table follows, and the two are shown together
            case Room():
                self._absorb_room(message)
            case Result():
                self.result, self.result_is_new = message, message != self.result
            case Sheet():
                self.sheet = message
            case Doors():
                self.doors = message
            case Lobby():
                self.lobby = message
            case Standings():
                self.standings = message
            case Notice("saving_paused" | "saving_resumed" as code):
                self.saving_paused = code == "saving_paused"
            case Notice("shutting_down"):
                self.server_stopped = True
            case Left() | Welcome(room=None):
                self.room = self.result = self.sheet = self.turn_ends_at = self.seen_cards = None
                self._clear_table()

    def _absorb_room(self, room: Room) -> None:
        before, self.room = self.room, room
        if room.phase in ("waiting", "playing"):
            self.result = None
        if room.phase != "playing":
            self.seen_cards = None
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

    def _compare_hands(self, table: Table) -> None:
        cards = self.hand.cards if self.hand and not table.over else None
        self.gone_unseen = None
        if self._catching_up and cards and self.seen_cards:
            now, before = Counter(cards), Counter(self.seen_cards)
            # The player's own last play may have got through just as the line went down.
            expected = before - Counter(self.sent_cards)
            if now not in (before, expected):
                self.gone_unseen = list((expected - now).elements())
        self.seen_cards, self.sent_cards, self._catching_up = cards, (), False

    def _clear_table(self) -> None:
        self.table = self.hand = self._next_hand = None
        self.new_cards = []
