"""The latest that the server has said. A front end draws from this, and from nothing else."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from uno_protocol.cards import Card
from uno_protocol.events import Called, Dealt, Drew, Event, Played, Redealt, Rotated, Swapped
from uno_protocol.messages import (
    Doors,
    Hand,
    History,
    Left,
    Lobby,
    Message,
    Notice,
    PastMove,
    Result,
    Room,
    Sheet,
    Standings,
    Table,
    Welcome,
)
from uno_protocol.tournaments import Tournament


@dataclass
class State:
    online: bool = False
    silent: bool = False  # the line is open, but a request has gone unanswered for too long
    solo: bool = False
    nameless: bool = False  # the player is watching, and must give a name before sitting down
    moving: bool = False  # another room has been asked for, so a `Left` is only a step on the way
    saving_paused: bool = False
    server_stopped: bool = False  # the server announced its shutdown, and is not back yet
    wrong_server: bool = False  # a different server has answered since the line went down
    lobby: Lobby | None = None
    standings: Standings | None = None
    tournament: Tournament | None = None
    room: Room | None = None  # in a tournament, the player's table
    # While a table is here, it has a count for each of the room's seats, and the hand goes with it.
    table: Table | None = None
    hand: Hand | None = None
    result: Result | None = None
    result_is_new: bool = False  # false for one sent again, after a reconnection or a correction
    sheet: Sheet | None = None
    doors: Doors | None = None
    # By time.monotonic():
    turn_ends_at: float | None = None
    deal_at: float | None = None  # when the deal stops waiting for players who are offline
    bell_at: float | None = None  # when the heat, or its overtime, ends; none while paused
    called: set[int] = field(default_factory=set)  # the seats whose call of UNO still stands
    new_cards: list[Card] = field(default_factory=list)  # just drawn: kept until the hand changes
    seen_cards: list[Card] | None = None  # the hand as last shown, in a round that goes on
    sent_cards: Sequence[Card] = ()  # the player's last play, until a table follows it
    changed_unseen: bool = False  # the latest table shows a hand that changed during an absence
    _next_hand: Hand | None = None
    _catching_up: bool = False  # no table has come since the welcome
    _returning: bool = False  # no room has come since the welcome

    @property
    def line_down(self) -> bool:
        """Whether to tell the player that the line is down."""
        return not self.online or self.silent

    @property
    def place(self) -> Tournament | Room | None:
        """What the player has entered. Its `room` is the id for addresses and invitations."""
        return self.tournament or self.room

    @property
    def my_name(self) -> str:
        """The player's name as it is shown in their room or tournament."""
        if (room := self.room) and room.you is not None:
            return room.seats[room.you].name
        return place.your_name if (place := self.place) else ""

    @property
    def my_turn(self) -> bool:
        return bool(self.table and self.hand and self.table.turn == self.hand.seat)

    @property
    def may_move(self) -> bool:
        return self.my_turn and not self.halted

    @property
    def halted(self) -> bool:
        """Whether every move would fail now: the line is down, or the room or saving is paused."""
        return not self.online or self.saving_paused or bool(self.room and self.room.paused)

    @property
    def in_game(self) -> bool:
        """Seated in a game that is not over. A newer server's phase counts as not over."""
        room = self.room
        return bool(room and room.you is not None and room.phase not in ("waiting", "over"))

    @property
    def committed(self) -> bool:
        """In a game, or running or playing a tournament that is not over: leaving has a cost."""
        if (cup := self.tournament) is None:
            return self.in_game
        playing = cup.you is not None and cup.phase != "waiting"
        return cup.phase != "over" and (playing or cup.organising)

    @property
    def is_host(self) -> bool:
        return bool(self.room and self.room.you is not None and self.room.you == self.room.host)

    @property
    def may_host(self) -> bool:
        """Whether the player is the host, or is seated while the host is idle."""
        room = self.room
        return self.is_host or bool(room and room.you is not None and room.host_idle)

    @property
    def may_stand_in(self) -> bool:
        """Whether the player may act for an idle host, or take the role."""
        return self.may_host and not self.is_host

    def absorb(self, message: Message, now: float) -> None:
        if isinstance(message, Welcome):
            self._returning, self.saving_paused = True, False  # a paused server welcomes nobody
            self._catching_up, self.server_stopped, self.wrong_server = True, False, False
            self.sheet = None  # it is sent again, unless it has been emptied meanwhile
        if isinstance(message, Table | Room):
            self.turn_ends_at = _deadline(now, message.turn_ms)
        match message:
            case Table():
                self._absorb_table(message)
                self._compare_hands(message)
                self._follow_calls(message.events)
            case Hand():
                self._next_hand = message  # its table follows, and the two are shown together
            case Room():
                self._absorb_room(message)
                self.deal_at = _deadline(now, message.deal_ms)
            case Tournament():
                self._absorb_tournament(message)
                self.bell_at = None if message.paused else _deadline(now, message.ms_left)
            case History(entries):
                self._follow_calls(e for m in entries if isinstance(m, PastMove) for e in m.events)
            case Result(game=game, round=round):
                before, self.result = self.result, message
                self.result_is_new = not before or (before.game, before.round) != (game, round)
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
                self.tournament = self.bell_at = None
                self._clear_room()
            case Welcome(room=place) if self.tournament and place != self.tournament.room:
                self.tournament = self.bell_at = None  # the player went on from another device
                self._clear_room()

    def _absorb_tournament(self, cup: Tournament) -> None:
        before, self.tournament = self.tournament, cup
        moved = before and before.table and (before.heat, before.table) != (cup.heat, cup.table)
        if moved or cup.table is None:
            self._clear_room()

    def _follow_calls(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, Called):
                self.called.add(event.seat)
            elif isinstance(event, Played | Drew):
                self.called.discard(event.seat)
            elif isinstance(event, Swapped):
                self.called -= {event.seat, event.target}
            elif isinstance(event, Dealt | Rotated | Redealt):
                self.called.clear()

    def _absorb_room(self, room: Room) -> None:
        before, self.room = self.room, room
        if room.phase in ("waiting", "playing"):
            self.result = None
        if room.phase != "playing":
            self.seen_cards = None
        reseated = before and (before.you, len(before.seats)) != (room.you, len(room.seats))
        dealt = room.phase == "playing" and self.table and self.table.over
        # A round that ended while the line was down is sent again only if the seats still fit it.
        ended_unseen = self._returning and room.phase != "playing"
        self._returning = False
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
        self.changed_unseen = False
        if self._catching_up and cards and self.seen_cards:
            now, before = Counter(cards), Counter(self.seen_cards)
            # The player's own last play may have got through just as the line went down.
            self.changed_unseen = now not in (before, before - Counter(self.sent_cards))
        self.seen_cards, self.sent_cards, self._catching_up = cards, (), False

    def _clear_room(self) -> None:
        self.room = self.result = self.sheet = self.seen_cards = None
        self.turn_ends_at = self.deal_at = None
        self._clear_table()

    def _clear_table(self) -> None:
        self.table = self.hand = self._next_hand = None
        self.new_cards, self.called = [], set()


def _deadline(now: float, ms: int | None) -> float | None:
    return None if ms is None else now + ms / 1000
