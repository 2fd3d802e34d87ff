"""The players that this server knows, and the tokens that identify them."""

from collections import OrderedDict
from random import Random
from weakref import WeakValueDictionary

from uno_protocol.keys import player_id
from uno_protocol.messages import Left
from uno_server.rooms.person import Person
from uno_server.rooms.rates import Origin
from uno_server.storage.store import Store

_TOKEN_BYTES = 16
_VISITORS_REMEMBERED = 4096  # tokens that never played are kept only here, never in the file


class Roster:
    def __init__(self, store: Store, rng: Random) -> None:
        self._store = store
        self._rng = rng
        # A player lives as long as a link or a room holds them.
        self._players: WeakValueDictionary[bytes, Person] = WeakValueDictionary()
        # Recent ids, each with the `Left` that its player missed while offline, if any.
        self._visitors: OrderedDict[bytes, Left | None] = OrderedDict()

    def connected(self) -> list[Person]:
        return [player for player in self._players.values() if player.link]

    def player(self, id: bytes, name: str, now: float) -> Person:
        player = self._players.get(id)
        if player is None:
            player = self._players[id] = Person(id, name, now)
        player.name = name
        return player

    def valid_token(self, offered: str | None, origin: Origin | None, now: float) -> str:
        """Returns the offered token if this server issued it, or else a new one."""
        if offered and self._knows(player_id(offered.encode())):
            return offered
        if origin:
            origin.new_players.spend(now)
        return self._rng.randbytes(_TOKEN_BYTES).hex()

    def ids_starting(self, prefix: bytes) -> list[bytes]:
        ids = [id for id in (*self._players, *self._visitors) if id.startswith(prefix)]
        return sorted({*ids, *self._store.players_starting(prefix)})

    def remember(self, id: bytes, untold: Left | None = None) -> None:
        """Keeps the id's token valid, and `untold` for the player's next greeting."""
        self._visitors[id] = untold
        self._visitors.move_to_end(id)
        if len(self._visitors) > _VISITORS_REMEMBERED:
            self._visitors.popitem(last=False)

    def take_untold(self, id: bytes) -> Left | None:
        return self._visitors.pop(id, None)

    def _knows(self, id: bytes) -> bool:
        return id in self._players or id in self._visitors or self._store.has_played(id)
