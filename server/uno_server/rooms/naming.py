"""Names within a room. A name is only a label: it never gives anyone a seat."""

import itertools

from uno_protocol.labels import fold
from uno_protocol.limits import NAME_LENGTH
from uno_server.rooms.room import Room

_BOT_NAMES = ("Ada", "Bolt", "Cleo", "Dot", "Echo", "Fizz", "Gizmo", "Hex", "Iris", "Jet")


def _taken(room: Room) -> set[str]:
    names = [seat.name for seat in room.state.seats] + [p.label for p in room.spectators()]
    return {fold(name) for name in names}


def unique_name(room: Room, wanted: str) -> str:
    """A second "mei" becomes "mei 2"."""
    taken = _taken(room)
    suffixes = itertools.chain([""], (f" {number}" for number in itertools.count(2)))
    names = (wanted[: NAME_LENGTH - len(suffix)].rstrip() + suffix for suffix in suffixes)
    return next(name for name in names if fold(name) not in taken)


def bot_name(room: Room) -> str:
    taken = _taken(room)
    return unique_name(room, next((name for name in _BOT_NAMES if fold(name) not in taken), "Bot"))
