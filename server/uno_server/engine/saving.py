"""A round as bytes. It is kept as its whole position, never as a seed or a list of moves.

So it stays the same size, and reading it needs no random generator and no replay.
"""

from operator import attrgetter

import msgspec

from uno_protocol.cards import Card, Color
from uno_protocol.settings import Rules
from uno_server.engine.flipping import read_card, spell
from uno_server.engine.round import Naming, Round, Shuffle, Suspect


class _SavedRound(msgspec.Struct, gc=False, array_like=True):
    """A new field goes at the end, with a default, so that older rounds still open."""

    move: int
    hands: list[list[str]]
    draw_pile: list[str]
    pile: list[str]
    color: Color | None
    turn: int
    direction: int
    penalty: int
    drawn: Card | None
    exposed: int | None
    suspect: Suspect | None
    out: tuple[int, ...]
    over: bool
    deflected: Card | None = None
    side: int = 0
    until: Color | None = None
    naming: Naming | None = None
    knocked_out: tuple[int, ...] = ()
    refills: int = 0


_pack = msgspec.msgpack.Encoder(enc_hook=spell).encode
_read = msgspec.msgpack.Decoder(_SavedRound).decode
_fields_of = attrgetter(*_SavedRound.__struct_fields__[1:])


def pack_round(round: Round, move: int) -> bytes:
    return _pack((move, *_fields_of(round)))


def unpack_round(data: bytes, rules: Rules, shuffle: Shuffle) -> tuple[int, Round]:
    """Returns the move number and the round. Raises `ValueError` if it could not be played on."""
    fields = msgspec.structs.asdict(_read(data))
    move, round = fields.pop("move"), Round(rules, shuffle, **fields)
    _check(round)
    for cards in (*round.hands, round.draw_pile, round.pile):
        cards[:] = map(read_card, cards)
    return move, round


def _check(round: Round) -> None:
    sides = round.deck.sides
    if round.side not in range(len(sides)) or round.turn not in range(len(round.hands)):
        raise ValueError("its round has no such side or seat")
    if not {round.color, round.until} <= {None, *round.colors}:
        raise ValueError("its colour is not in play")
    cards = [card.split("/") for card in sum(round.hands, round.draw_pile + round.pile)]
    found = [sorted(faces) for faces in zip(*cards, strict=True)]
    if found != [sorted(side.cards) for side in sides[round.side :] + sides[: round.side]]:
        raise ValueError("its cards are not a deck")
