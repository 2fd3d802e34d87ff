"""What is kept of a room and of its round, as msgpack. Changing it changes the file's format.

A round is kept as its whole position, never as a seed or a list of moves: it stays the same size
however long it runs, and reading it needs neither a random generator nor the rules.
"""

from typing import TYPE_CHECKING, Literal, TypeAlias

import msgspec
from msgspec import Struct

from uno_protocol.cards import CARDS, COLORS, DECKS
from uno_protocol.messages import Phase, Result
from uno_protocol.settings import Level, Options, Rules
from uno_server.engine import Round, Shuffle
from uno_server.engine.round import OpenFour

if TYPE_CHECKING:
    _Card: TypeAlias = str
    _Color: TypeAlias = str
else:
    # Decoding a literal checks it, and gives every round the same string objects.
    _Card, _Color = Literal[CARDS], Literal[COLORS]


class SeatState(Struct, gc=False, omit_defaults=True):
    name: str
    player: bytes | None = None  # the hash of a person's token
    bot: Level | None = None
    away: bool = False  # a bot keeps the seat for its person
    vacated: bool = False  # the bot took over from someone who left, and still has their name
    score: int = 0
    wins: int = 0


class RoomState(Struct):
    id: str
    preset: str
    rules: Rules
    options: Options
    seats: list[SeatState] = []
    host: int = 0
    phase: Phase = "waiting"
    move: int = 0  # while there is a round, the one saved with it is newer
    round_number: int = 0
    first: int = 0  # the seat that opened the round
    people: int = 0  # dealt into this game, less those whom the host removed
    result: Result | None = None
    locked: bool = False
    removed: tuple[bytes, ...] = ()
    opened_from: str | None = None  # an address other than loopback
    abandoned_seconds: int = 0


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


pack = msgspec.msgpack.Encoder().encode
_read_room = msgspec.msgpack.Decoder(RoomState).decode
_read_round = msgspec.msgpack.Decoder(_SavedRound).decode
_SORTED_DECKS = {name: sorted(deck) for name, deck in DECKS.items()}


def pack_round(move: int, round: Round) -> bytes:
    return pack(
        _SavedRound(
            move,
            round.hands,
            round.draw_pile,
            round.pile,
            round.color,
            round.turn,
            round.direction,
            round.penalty,
            round.drawn,
            round.exposed,
            round.open_four,
            round.out,
            round.over,
        )
    )


def unpack(
    room_bytes: bytes, round_bytes: bytes | None, shuffle: Shuffle
) -> tuple[RoomState, Round | None]:
    """Raises `ValueError` for what could not be played on."""
    state = _read_room(room_bytes)
    seats = range(len(state.seats))
    if state.host not in seats or state.seats[state.host].player is None:
        raise ValueError("it has no host")
    if round_bytes is None:
        if state.phase == "playing":
            raise ValueError("its round is missing")
        return state, None
    fields = msgspec.structs.asdict(_read_round(round_bytes))
    state.move = fields.pop("move")
    round = Round(state.rules, shuffle, **fields)
    if len(round.hands) != len(seats) or round.turn not in seats:
        raise ValueError("its round does not fit its seats")
    cards = sum(round.hands, round.draw_pile + round.pile)
    if sorted(cards) != _SORTED_DECKS[state.rules.deck]:
        raise ValueError("its cards are not a deck")
    return state, round
