"""All rooms, by id, and the pages that list the public ones."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator
from random import Random

from uno_protocol.labels import checked_room_id, fold
from uno_protocol.messages import Listing, Lobby
from uno_protocol.refusals import Code, Refusal
from uno_protocol.settings import PRESETS, differences
from uno_server.codes import random_code
from uno_server.rooms.rates import ROOMS_PER_ADDRESS
from uno_server.rooms.room import Room

_MOST_ROOMS = 5000
_PAGE_SIZE = 20
# 49 bits: at the allowed 90 tries a minute, an address finds one of 5,000 rooms in 3,000 years.
_PRIVATE_ID_LENGTH = 10


class Directory:
    def __init__(self, rng: Random, on_change: Callable[[], None]) -> None:
        self._rng = rng
        self._on_change = on_change
        self._by_id: dict[str, Room] = {}
        self._opened_from: Counter[str | None] = Counter()
        # Dicts for their order. Rooms that can be joined are listed first.
        self._open: dict[Room, None] = {}
        self._busy: dict[Room, None] = {}

    def __iter__(self) -> Iterator[Room]:
        return iter(self._by_id.values())

    def find(self, room_id: str) -> Room:
        if room := self._by_id.get(fold(room_id)):
            return room
        raise Refusal(Code.NO_SUCH_ROOM)

    def id_for_new_room(self, wanted: str | None, address: str | None, *, private: bool) -> str:
        if len(self._by_id) >= _MOST_ROOMS:
            raise Refusal(Code.TOO_MANY_ROOMS, limit=_MOST_ROOMS)
        if address and self._opened_from[address] >= ROOMS_PER_ADDRESS:
            raise Refusal(Code.TOO_MANY_OWN_ROOMS, limit=ROOMS_PER_ADDRESS)
        if wanted is None:
            return self._unused_id(private=private)
        if private:
            raise Refusal(Code.PRIVATE_ID)
        room_id = checked_room_id(wanted)
        if fold(room_id) in self._by_id:
            raise Refusal(Code.ROOM_TAKEN)
        return room_id

    def _unused_id(self, *, private: bool) -> str:
        while True:
            if private:
                room_id = random_code(self._rng, _PRIVATE_ID_LENGTH)
            else:
                room_id = str(self._rng.randrange(1000, 10_000))
            if room_id not in self._by_id:
                return room_id

    def add(self, room: Room) -> None:
        self._by_id[fold(room.state.id)] = room
        self._opened_from[room.state.opened_from] += 1
        self.relist(room)

    def remove(self, room: Room) -> None:
        del self._by_id[fold(room.state.id)]
        self._opened_from[room.state.opened_from] -= 1
        if not self._opened_from[room.state.opened_from]:
            del self._opened_from[room.state.opened_from]
        self._list_in(room, None)

    def rename(self, room: Room, *, private: bool) -> None:
        del self._by_id[fold(room.state.id)]
        room.state.id = self._unused_id(private=private)
        self._by_id[room.state.id] = room

    def relist(self, room: Room) -> None:
        state = room.state
        if state.options.private:
            self._list_in(room, None)
        elif room.in_game or state.locked or len(state.seats) >= state.options.max_players:
            self._list_in(room, self._busy)
        else:
            self._list_in(room, self._open)

    def _list_in(self, room: Room, chosen: dict[Room, None] | None) -> None:
        for listed in (self._open, self._busy):
            if listed is chosen:
                listed[room] = None
            else:
                listed.pop(room, None)
        self._on_change()

    def page(self, number: int) -> Lobby:
        """Past the end, the last page."""
        pages = max(1, -(-(len(self._open) + len(self._busy)) // _PAGE_SIZE))
        number = min(number, pages - 1)
        newest_first = itertools.chain(reversed(self._open), reversed(self._busy))
        rooms = itertools.islice(newest_first, number * _PAGE_SIZE, (number + 1) * _PAGE_SIZE)
        return Lobby([_listing(room) for room in rooms], number, pages)


def _listing(room: Room) -> Listing:
    state = room.state
    return Listing(
        room=state.id,
        names=[seat.name for seat in state.seats],
        max_players=state.options.max_players,
        preset=state.preset,
        changes=differences(PRESETS[state.preset], state.rules),
        phase=state.phase,
        locked=state.locked,
    )
