"""What each person in a room has been told. Every message of a room is addressed here."""

import math
from collections import deque
from dataclasses import dataclass

from msgspec import msgpack
from msgspec.structs import replace

from uno_protocol import messages
from uno_protocol.cards import Card
from uno_protocol.codec import encode
from uno_protocol.framing import HEADER
from uno_protocol.messages import Chat, History, Message, PastMove, Reaction, Shown, Table
from uno_server.engine import Round, hand_of, may_act, table_of
from uno_server.rooms.outbox import Outbox
from uno_server.rooms.person import Link, Person
from uno_server.rooms.room import views
from uno_server.rooms.room.match import Move
from uno_server.rooms.room.state import RoomState

_MOVES_KEPT = 30
_SAYINGS_KEPT = 20
_read_table = msgpack.Decoder(Table).decode


@dataclass(slots=True)
class _Listener:
    """Someone who is online, and what they have been told."""

    link: Link
    room: messages.Room | None = None
    seat: int | None = None
    hand: bytes = b""  # the frame last sent
    plain_cards: list[Card] | None = None  # that hand's cards, if it came with no hints

    def forget_hand(self) -> None:
        self.hand, self.plain_cards = b"", None

    def hand_news(self, round: Round, seat: int) -> bytes:
        """Returns the frame of the seat's hand, or nothing if the listener already has it."""
        hand = hand_of(round, seat)
        if (frame := encode(hand)) == self.hand:
            return b""
        self.hand = frame
        self.plain_cards = None if hand.actions or hand.playable else hand.cards
        return frame


class Audience:
    def __init__(self, room: RoomState, outbox: Outbox) -> None:
        self._room, self._outbox = room, outbox
        self._listeners: dict[Person, _Listener] = {}  # as of the latest `tell_room`
        self._told_deadline = self._told_deal_at = math.inf
        self._private = room.setup.options.private
        self._shown: dict[int, Shown] = {}  # by the challenger's seat, until it moves again
        self._names: list[str] = []
        # The latest tables as they were sent, each with the seats' names.
        self._tables: deque[tuple[bytes, list[str]]] = deque(maxlen=_MOVES_KEPT)
        self._sayings: list[tuple[int, Chat | Reaction]] = []  # each with the move before it

    def forget(self, player: Person) -> None:
        self._listeners.pop(player, None)

    def forget_all(self) -> None:
        self._listeners.clear()

    def tell_all(self, message: Message) -> None:
        frame = encode(message)
        for listener in self._listeners.values():
            self._outbox.send(listener.link, frame)

    def say(self, saying: Chat | Reaction) -> None:
        self._sayings = [*self._sayings, (self._room.match.move, saying)][-_SAYINGS_KEPT:]
        self.tell_all(saying)

    def tell_table(self, round: Round, move: Move, table: Table, deadline: float) -> None:
        """Sends everyone the same table frame, after their own hand if that has changed."""
        if move.seat is not None and (move.shown or self._shown):
            self._show(move.seat, move.shown)
        self._told_deadline = deadline
        frame, send = encode(table), self._outbox.send
        self._tables.append((frame, self._names))
        for listener in self._listeners.values():
            seat = listener.seat
            if seat is None or (
                listener.plain_cards == round.hands[seat] and not may_act(round, seat)
            ):
                send(listener.link, frame)
            else:
                send(listener.link, listener.hand_news(round, seat) + frame)

    def _show(self, seat: int, shown: Shown | None) -> None:
        self._shown.pop(seat, None)
        challenger = self._room.seats.taken[seat]
        if shown and not challenger.bot:
            self._shown[seat] = shown
            self._outbox.tell(self._room.seats.players[challenger.owner], shown)

    def tell_room(self, deadline: float, deal_at: float, now: float, *, dealing: bool) -> None:
        """Sends `room` to each for whom it has changed. If `dealing`, new hands are to follow."""
        view, turn_ms = views.public_view(self._room), views.milliseconds_until(deadline, now)
        deal_ms = views.milliseconds_until(deal_at, now)
        timer_changed = (deadline, deal_at) != (self._told_deadline, self._told_deal_at)
        self._told_deadline, self._told_deal_at = deadline, deal_at
        self._review(view)
        for player, listener in self._listeners.items():
            told, own = listener.room, views.own_view(self._room, view, player)
            listener.room, listener.seat = own, own.you
            if own != told or timer_changed:
                self._outbox.tell(player, replace(own, turn_ms=turn_ms, deal_ms=deal_ms))
            if told is None:
                self._tell_past(player)
            if dealing:
                listener.forget_hand()
            # Someone who has their own seat again, or was given one, sees its hand.
            elif told is None or own.you not in (None, told.you):
                listener.forget_hand()
                self._tell_position(listener, turn_ms, with_result=told is None)

    def _review(self, view: messages.Room) -> None:
        self._names = [seat.name for seat in view.seats]
        self._listeners = {
            player: self._listeners.get(player) or _Listener(player.link)
            for player in self._room.seats.players.values()
            if player.link
        }
        if view.phase != "playing":
            self._shown.clear()
        if self._private and not view.options.private:
            self._sayings = []  # they were not said for passers-by
        self._private = view.options.private

    def _tell_past(self, player: Person) -> None:
        past: list[tuple[int, PastMove | Chat | Reaction]] = []
        for frame, names in self._tables:
            table = _read_table(frame[HEADER.size :])
            past.append((table.move, PastMove(table.move, names, table.events, table.by_bot)))
        past += self._sayings
        if past:
            past.sort(key=lambda entry: entry[0])
            self._outbox.tell(player, History([entry for _move, entry in past]))
        if self._room.match.score_sheet.rows:
            self._outbox.tell(player, self._room.match.score_sheet)

    def _tell_position(
        self, listener: _Listener, turn_ms: int | None, *, with_result: bool
    ) -> None:
        match, seat = self._room.match, listener.seat
        if match.round:
            if seat in self._shown:
                self._outbox.send(listener.link, encode(self._shown[seat]))
            hand = b"" if seat is None else listener.hand_news(match.round, seat)
            table = table_of(match.round, match.move, (), turn_ms)
            self._outbox.send(listener.link, hand + encode(table))
        if match.result and with_result:
            self._outbox.send(listener.link, encode(match.result))
