"""A room's owners together, and how they are saved. Changing their fields changes the format.

A round is saved apart, as every move changes it. It is kept as its whole position, never as a seed
or a list of moves: it stays the same size, and reading it needs no random generator and no rules.
"""

from operator import attrgetter
from typing import TYPE_CHECKING, Literal, TypeAlias

import msgspec
from msgspec import Struct, field

from uno_protocol.cards import CARDS, COLORS, DECKS
from uno_server.engine import Round, Shuffle
from uno_server.engine.round import OpenFour
from uno_server.rooms.player import Player
from uno_server.rooms.room.host import Host
from uno_server.rooms.room.match import Match
from uno_server.rooms.room.seats import Seats
from uno_server.rooms.room.setup import Setup
from uno_server.rooms.room.timers import Expiry

if TYPE_CHECKING:
    _Card: TypeAlias = str
    _Color: TypeAlias = str
else:
    # Decoding a literal checks it, and gives every round the same string objects.
    _Card, _Color = Literal[CARDS], Literal[COLORS]


class RoomState(Struct):
    key: int  # its row in the file
    id: str
    opened_from: str | None  # an address other than loopback
    setup: Setup
    host: Host
    seats: Seats = field(default_factory=Seats)
    match: Match = field(default_factory=Match)
    expiry: Expiry = field(default_factory=Expiry)
    tournament: int | None = None  # the key of the one whose table this is

    def __str__(self) -> str:
        """For the log, where a private room's id must not appear."""
        return f"private room #{self.key}" if self.setup.options.private else f"room {self.id}"

    def person_on_turn(self) -> Player | None:
        """None unless the table is waiting for a person, rather than a bot."""
        round = self.match.round
        if round is None or round.over:
            return None
        seat = self.seats.taken[round.turn]
        return None if seat.bot or seat.away else self.seats.players[seat.owner]

    def waits_for_host(self, present: list[Player], on_turn: Player | None) -> bool:
        """Someone else is there, and the host is absent, or has to deal or to move."""
        seats, match, host = self.seats, self.match, self.seats.players[self.host.id]
        if host in present:
            # A host who alone is ready is the one who waits.
            hosts_move = on_turn is host if match.phase == "playing" else seats.ready != {host.id}
            if not hosts_move or match.paused_by is not None:
                return False
        return present not in ([], [host])


class _SavedRound(Struct, gc=False, array_like=True):
    move: int
    hands: list[list[_Card]]
    draw_pile: list[_Card]
    pile: list[_Card]
    color: _Color | None
    turn: int
    direction: int
    penalty: int
    drawn: _Card | None
    exposed: int | None
    open_four: OpenFour | None
    out: tuple[int, ...]
    over: bool
    deflected: _Card | None = None


pack_room = _pack = msgspec.msgpack.Encoder().encode
_read_room = msgspec.msgpack.Decoder(RoomState).decode
_read_round = msgspec.msgpack.Decoder(_SavedRound).decode
_read_counted = msgspec.msgpack.Decoder(tuple[list[int], list[int], msgspec.Raw]).decode
_round_fields = attrgetter(*_SavedRound.__struct_fields__[1:])
_SORTED_DECKS = {name: sorted(deck) for name, deck in DECKS.items()}


def pack_round(match: Match) -> bytes | None:
    if not match.round:
        return None
    position = _pack((match.move, *_round_fields(match.round)))
    return _pack((match.moves.own, match.moves.covered, msgspec.Raw(position)))


def unpack(room_bytes: bytes, round_bytes: bytes | None, shuffle: Shuffle) -> RoomState:
    """Raises `ValueError` for what could not be played on."""
    state = _read_room(room_bytes)
    seats, rules, match = state.seats.taken, state.setup.rules, state.match
    if state.host.id and not any(s.owner == state.host.id and not s.bot for s in seats):
        raise ValueError("it has no host")
    if round_bytes is not None:
        own, covered, position = _read_counted(round_bytes)
        fields = msgspec.structs.asdict(_read_round(position))
        move, round = fields.pop("move"), Round(rules, shuffle, **fields)
        if not len(round.hands) == len(own) == len(covered) == len(seats) > round.turn >= 0:
            raise ValueError("its round does not fit its seats")
        if sorted(sum(round.hands, round.draw_pile + round.pile)) != _SORTED_DECKS[rules.deck]:
            raise ValueError("its cards are not a deck")
        match.move, match.round = move, round
        match.moves.own, match.moves.covered = own, covered
    elif match.phase == "playing":
        raise ValueError("its round is missing")
    match.fit(rules, seats)
    match.take_news()  # it was told before it was saved
    return state
