"""What each person in a room has been told. Every message of a room is addressed here."""

import math
from collections import deque

from msgspec import msgpack
from msgspec.structs import replace

from uno_protocol import messages
from uno_protocol.codec import encode
from uno_protocol.messages import Chat, Hand, History, Message, PastMove, Reaction, Table
from uno_server.engine import Round, hand_of, may_act, table_of
from uno_server.rooms.outbox import Outbox
from uno_server.rooms.player import Player
from uno_server.rooms.room import old_clients, views
from uno_server.rooms.room.state import RoomState

_MOVES_KEPT = 30
_SAYINGS_KEPT = 20
_pack, _read_move = msgpack.Encoder().encode, msgpack.Decoder(PastMove).decode


class Audience:
    def __init__(self, room: RoomState, outbox: Outbox) -> None:
        self._room, self._outbox = room, outbox
        # A player who is in neither has just come in or come back.
        self._told_room: dict[Player, messages.Room] = {}
        self._told_hand: dict[Player, Hand] = {}
        self._told_deadline = math.inf
        self._names: list[str] = []
        self._moves: deque[bytes] = deque(maxlen=_MOVES_KEPT)  # packed: a third of the memory
        self._sayings: list[tuple[int, Chat | Reaction]] = []  # each with the move before it

    def forget(self, player: Player) -> None:
        self._told_room.pop(player, None)
        self._told_hand.pop(player, None)

    def tell_all(self, message: Message) -> None:
        frame = encode(message)
        for player in self._told_room:
            if player.link:
                self._outbox.send(player.link, frame)

    def say(self, saying: Chat | Reaction) -> None:
        self._sayings = [*self._sayings, (self._room.match.move, saying)][-_SAYINGS_KEPT:]
        self.tell_all(saying)

    def tell_table(self, round: Round, table: Table, deadline: float) -> None:
        """The same bytes for everyone, after each player's own hand if that has changed."""
        self._moves.append(_pack(PastMove(table.move, self._names, table.events)))
        self._told_deadline = deadline
        frame, seats, send = encode(table), self._room.seats, self._outbox.send
        for number, seat in enumerate(seats.taken):
            if not seat.bot and (player := seats.players[seat.owner]).link:
                send(player.link, self._hand_frame(player, round, number) + frame)
        for id in seats.spectators:
            if link := seats.players[id].link:
                send(link, frame)

    def tell_room(self, deadline: float, now: float, *, dealing: bool) -> None:
        """To each for whom it has changed. If `dealing`, a table with new hands is to follow."""
        view, turn_ms = views.public_view(self._room), views.milliseconds_until(deadline, now)
        self._names = [seat.name for seat in view.seats]
        timer_changed, self._told_deadline = deadline != self._told_deadline, deadline
        if dealing:
            self._told_hand.clear()
        for player in self._room.seats.players.values():
            if not player.link:
                continue
            told = self._told_room.get(player)
            own = self._told_room[player] = views.own_view(self._room, view, player)
            if own != told or timer_changed:
                timed = replace(own, turn_ms=turn_ms)
                self._outbox.tell(
                    player, old_clients.readable(timed) if player.old_client else timed
                )
            if told is None:
                self._tell_past(player)
            # Someone who watched, and has their own seat again, sees its last hand.
            if not dealing and (told is None or (told.you is None and own.you is not None)):
                self._tell_position(player, own.you, turn_ms, with_result=told is None)

    def _tell_past(self, player: Player) -> None:
        past = [*((move.move, move) for move in map(_read_move, self._moves)), *self._sayings]
        if past:
            past.sort(key=lambda entry: entry[0])
            self._outbox.tell(player, History([entry for _move, entry in past]))
        if self._room.match.sheet.rows:
            self._outbox.tell(player, self._room.match.sheet.message())

    def _tell_position(
        self, player: Player, seat: int | None, turn_ms: int | None, *, with_result: bool
    ) -> None:
        match = self._room.match
        if match.round and player.link:
            hand = b"" if seat is None else self._hand_frame(player, match.round, seat)
            table = table_of(match.round, match.move, (), turn_ms)
            self._outbox.send(player.link, hand + encode(table))
        if match.result and with_result:
            self._outbox.tell(player, match.result)

    def _hand_frame(self, player: Player, round: Round, seat: int) -> bytes:
        """Empty if the player knows it all already, as most do after most moves."""
        told = self._told_hand.get(player)
        had_no_hints = told and not (told.actions or told.playable)
        if told and had_no_hints and told.cards == round.hands[seat] and not may_act(round, seat):
            return b""
        if (hand := hand_of(round, seat)) == told:
            return b""
        self._told_hand[player] = hand
        return encode(hand)
