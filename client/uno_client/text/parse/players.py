"""Reading a player's name: whole, by its beginning, or as a seat's number."""

from collections.abc import Iterable

from uno_client.text.joining import listed
from uno_client.text.narration import seat_names
from uno_client.text.parse.spelling import squash
from uno_protocol.messages import Room


def find_seat(typed: str, room: Room, seats: Iterable[int]) -> int | None:
    """Which of `seats` is meant, if just one can be."""
    key, shown = squash(typed).removeprefix("@"), seat_names(room)
    names = {seat: squash(shown[seat]) for seat in seats}
    for fitting in (
        [seat for seat in names if typed in (room.seats[seat].name, shown[seat])],
        [seat for seat, name in names.items() if name == key],
        [seat for seat in names if str(seat + 1) == key],
        [seat for seat, name in names.items() if key and name.startswith(key)],
    ):
        if fitting:
            return fitting[0] if len(fitting) == 1 else None
    return None


def numbered(room: Room, seats: Iterable[int]) -> str:
    """With the numbers that stand in for names that are hard to type."""
    names = seat_names(room)
    return listed(f"{seat + 1} {names[seat]}" for seat in seats)
