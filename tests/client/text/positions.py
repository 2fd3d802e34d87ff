"""A client's state, as the server would have left it."""

from msgspec.structs import replace

from uno_client.net.state import State
from uno_protocol.cards import color_of
from uno_protocol.messages import Hand, Room, Seat, Table
from uno_protocol.settings import Options, Rules

MOVE = 9


def room(*names, **fields):
    seats = [Seat(name) if isinstance(name, str) else name for name in names]
    return replace(Room("42", seats, 0, 0, "playing", "standard", Rules(), Options()), **fields)


def table(top="R3", **fields):
    plain = Table(
        MOVE, 0, 1, top, top and color_of(top), [7] * 4, 0, None, 60, 9, False, [], (), None
    )
    return replace(plain, **fields)


def position(cards, playable=None, *, names=("Me", "Bruno", "小红", "Bot 2"), on=None, **hints):
    cards = cards.split()
    playable = cards if playable is None else playable.split()
    hand = replace(Hand(0, cards, playable, ["draw"]), **hints)
    return State(online=True, room=room(*names), table=on or table(), hand=hand)
