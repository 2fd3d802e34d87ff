"""Finding a room by its id or by a player in it, and the pages that list the public ones."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from uno_protocol.labels import checked_room_id, fold
from uno_protocol.messages import Lobby
from uno_protocol.refusals import Code, Refusal
from uno_server.codes import random_code
from uno_server.rooms.player import Player
from uno_server.rooms.rates import ROOMS_PER_ADDRESS
from uno_server.rooms.room.room import Room
from uno_server.rooms.room.views import listing

_MOST_ROOMS = 5000
_PAGE_SIZE = 20
# 49 bits: at the allowed 90 tries a minute, an address finds one of 5,000 rooms in 3,000 years.
_PRIVATE_ID_LENGTH = 10


class _Entry(NamedTuple):
    """What a room is filed under."""

    id: str
    players: tuple[Player, ...]


class Directory:
    def __init__(self, rng: Random, on_change: Callable[[], None]) -> None:
        self._rng = rng
        self._on_change = on_change
        self._entries: dict[Room, _Entry] = {}
        self._by_id: dict[str, Room] = {}
        self._by_player: dict[Player, Room] = {}
        self._opened_from: Counter[str | None] = Counter()
        # Dicts for their order. Rooms that can be joined are listed first.
        self._open: dict[Room, None] = {}
        self._busy: dict[Room, None] = {}

    def __iter__(self) -> Iterator[Room]:
        return iter(self._entries)

    def room_of(self, player: Player) -> Room | None:
        return self._by_player.get(player)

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
            return self.unused_id(private)
        if private:
            raise Refusal(Code.PRIVATE_ID)
        room_id = checked_room_id(wanted)
        if fold(room_id) in self._by_id:
            raise Refusal(Code.ROOM_TAKEN)
        return room_id

    def unused_id(self, private: bool) -> str:
        while True:
            if private:
                room_id = random_code(self._rng, _PRIVATE_ID_LENGTH)
            else:
                room_id = str(self._rng.randrange(1000, 10_000))
            if room_id not in self._by_id:
                return room_id

    def update(self, room: Room) -> None:
        """Files the room as it is now. One with nobody in it is gone."""
        entry = _Entry(room.state.id, tuple(room.state.seats.players.values()))
        if entry != self._entries.get(room):
            self._remove(room)
            if entry.players:
                self._add(room, entry)
        chosen = self._list_for(room)
        for listed in (self._open, self._busy):
            if listed is chosen:
                listed[room] = None
            else:
                listed.pop(room, None)
        self._on_change()

    def _add(self, room: Room, entry: _Entry) -> None:
        self._entries[room] = entry
        self._by_id[fold(entry.id)] = room
        self._by_player.update(dict.fromkeys(entry.players, room))
        self._opened_from[room.state.opened_from] += 1

    def _remove(self, room: Room) -> None:
        if entry := self._entries.pop(room, None):
            del self._by_id[fold(entry.id)]
            for player in entry.players:
                del self._by_player[player]
            self._opened_from[room.state.opened_from] -= 1
            if not self._opened_from[room.state.opened_from]:
                del self._opened_from[room.state.opened_from]

    def _list_for(self, room: Room) -> dict[Room, None] | None:
        state, options = room.state, room.state.setup.options
        if options.private or room not in self._entries:
            return None
        full = len(state.seats.taken) >= options.max_players
        return self._busy if full or state.match.under_way or state.host.locked else self._open

    def page(self, number: int) -> Lobby:
        """Past the end, the last page."""
        pages = max(1, -(-(len(self._open) + len(self._busy)) // _PAGE_SIZE))
        number = min(number, pages - 1)
        newest_first = itertools.chain(reversed(self._open), reversed(self._busy))
        rooms = itertools.islice(newest_first, number * _PAGE_SIZE, (number + 1) * _PAGE_SIZE)
        return Lobby([listing(room.state) for room in rooms], number, pages)
