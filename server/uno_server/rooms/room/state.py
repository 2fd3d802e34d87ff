"""A room's state, and how it is saved. Changing any field here or below changes the format.

The round and its move counts are saved apart from the rest, since every move changes them.
"""

from typing import Self

import msgspec
from msgspec import Struct, field

from uno_protocol.refusals import Refusal
from uno_protocol.requests import Choices, Configure, Create
from uno_server import engine
from uno_server.rooms.person import Person
from uno_server.rooms.room.host import Host
from uno_server.rooms.room.match import Match
from uno_server.rooms.room.seats import Seats
from uno_server.rooms.room.timers import Expiry


class Setup(Choices, frozen=True):
    """A room's or a tournament's choices, as the engine allows them."""

    def after(self, request: Create | Configure) -> Self:
        """Refuses a change that no number of players could play by."""
        setup = super().after(request)
        fewest = 4 if setup.rules.teams else 2
        engine.check_rules(setup.rules, min(fewest, setup.options.max_players))
        return setup

    def why_not_deal(self, players: int) -> Refusal | None:
        try:
            engine.check_rules(self.rules, players)
        except Refusal as refusal:
            return refusal.with_traceback(None)
        return None

    def can_deal_to(self, players: int) -> bool:
        return self.why_not_deal(players) is None


class RoomState(Struct):
    key: int  # its row in the file
    id: str
    opened_from: str | None  # an address other than loopback
    setup: Setup
    host: Host
    seats: Seats = field(default_factory=Seats)
    match: Match = field(default_factory=Match)
    expiry: Expiry = field(default_factory=Expiry)
    tournament: int | None = None  # at a tournament's table, that tournament's key

    def __str__(self) -> str:
        """Names the room for the log, where a private room's id must not appear."""
        return f"private room #{self.key}" if self.setup.options.private else f"room {self.id}"

    def person_on_turn(self) -> Person | None:
        """The person whose move the table awaits. None on a bot's turn, and outside a round."""
        round = self.match.round
        if round is None or round.over:
            return None
        seat = self.seats.taken[round.turn]
        return None if seat.bot or seat.away else self.seats.players[seat.owner]


pack_room = _pack = msgspec.msgpack.Encoder().encode
_read_room = msgspec.msgpack.Decoder(RoomState).decode
_read_counted = msgspec.msgpack.Decoder(tuple[list[int], list[int], msgspec.Raw]).decode


def pack_round(match: Match) -> bytes | None:
    if not match.round:
        return None
    position = engine.pack_round(match.round, match.move)
    return _pack((match.moves.own, match.moves.covered, msgspec.Raw(position)))


def unpack(room_bytes: bytes, round_bytes: bytes | None, shuffle: engine.Shuffle) -> RoomState:
    """Reads a saved room, or raises `ValueError` if play could not go on from it."""
    state = _read_room(room_bytes)
    seats, rules, match = state.seats.taken, state.setup.rules, state.match
    if state.host.id and not any(s.owner == state.host.id and not s.bot for s in seats):
        raise ValueError("it has no host")
    if round_bytes is not None:
        own, covered, position = _read_counted(round_bytes)
        match.move, match.round = engine.unpack_round(bytes(position), rules, shuffle)
        if not len(match.round.hands) == len(own) == len(covered) == len(seats):
            raise ValueError("its round does not fit its seats")
        match.moves.own, match.moves.covered = own, covered
    elif match.phase == "playing":
        raise ValueError("its round is missing")
    match.fit(rules, seats)
    match.take_news()  # drops the result and the sheet, which are no news to anyone
    return state
