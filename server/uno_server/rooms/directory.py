"""Finding a place by its id or by a player in it, and the pages that list the public ones."""

import itertools
from collections.abc import Callable, Iterator
from random import Random

from uno_protocol.labels import checked_room_id, fold, looks_private
from uno_protocol.messages import Lobby
from uno_protocol.refusals import Code, Refusal
from uno_server.rooms.person import Person
from uno_server.rooms.place import Filing, Place

_MOST_ROOMS = 5000
_PAGE_SIZE = 20
# 47 bits: at the allowed 240 tries a minute, an address finds one of 5,000 rooms in 200 years.
_PRIVATE_ID_LENGTH = 10
_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # no 0 and o, no 1, i and l: about 5 bits each


class Directory:
    def __init__(self, rng: Random, on_change: Callable[[], None]) -> None:
        self._rng = rng
        self._on_change = on_change
        self._entries: dict[Place, Filing] = {}
        self._by_id: dict[str, Place] = {}
        self._by_player: dict[Person, Place] = {}
        # The public places, by whether they are busy. The inner dicts are ordered sets.
        self._listed: dict[bool, dict[Place, None]] = {False: {}, True: {}}

    def __iter__(self) -> Iterator[Place]:
        return iter(self._entries)

    def place_of(self, player: Person) -> Place | None:
        return self._by_player.get(player)

    def find(self, id: str) -> Place | None:
        return self._by_id.get(fold(id))

    def opened_from(self, address: str) -> list[Place]:
        return [place for place, entry in self._entries.items() if entry.opened_from == address]

    def new_id(self, wanted: str | None, *, private: bool) -> str:
        if len(self._by_id) >= _MOST_ROOMS:
            raise Refusal(Code.TOO_MANY_ROOMS, limit=_MOST_ROOMS)
        if wanted is None:
            return self.unused_id(private)
        if private:
            raise Refusal(Code.PRIVATE_ID)
        id = checked_room_id(wanted)
        if self.find(id):
            raise Refusal(Code.ROOM_TAKEN)
        return id

    def unused_id(self, private: bool) -> str:
        while True:
            if private:
                id = random_code(self._rng, _PRIVATE_ID_LENGTH)
            else:
                id = str(self._rng.randrange(1000, 10_000))
            # A client must be able to tell a mistyped private id from a name for a new room.
            if id not in self._by_id and (not private or looks_private(id, margin=1)):
                return id

    def update(self, place: Place) -> None:
        """Files the place as it is now, or drops it if nobody is in it."""
        entry = place.entry()
        if entry != self._entries.get(place):
            self._remove(place)
            if entry.players:
                self._add(place, entry)
        for busy, listed in self._listed.items():
            if entry.players and not entry.private and entry.busy == busy:
                listed[place] = None
            else:
                listed.pop(place, None)
        self._on_change()

    def _add(self, place: Place, entry: Filing) -> None:
        self._entries[place] = entry
        self._by_id[fold(entry.id)] = place
        self._by_player.update(dict.fromkeys(entry.players, place))

    def _remove(self, place: Place) -> None:
        if entry := self._entries.pop(place, None):
            del self._by_id[fold(entry.id)]
            for player in entry.players:
                del self._by_player[player]

    def page(self, number: int) -> Lobby:
        """Returns that page of the lobby, or the last page if there are fewer."""
        pages = max(1, -(-sum(map(len, self._listed.values())) // _PAGE_SIZE))
        number = min(number, pages - 1)
        newest_first = itertools.chain(*map(reversed, self._listed.values()))
        places = itertools.islice(newest_first, number * _PAGE_SIZE, (number + 1) * _PAGE_SIZE)
        return Lobby([place.listing() for place in places], number, pages)


def random_code(rng: Random, length: int) -> str:
    """Makes a code that is easy to read aloud and to type."""
    return "".join(rng.choices(_LETTERS, k=length))
