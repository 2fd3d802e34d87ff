"""Who is in a room: the seats, the spectators and the queue, and everyone's name there.

A name is only a label: it never gives anyone a seat.
"""

import itertools
from collections.abc import Callable, Iterable
from random import Random
from typing import NamedTuple, TypeVar

from msgspec import Struct

from uno_protocol.labels import fold
from uno_protocol.limits import NAME_LENGTH
from uno_protocol.messages import Left, Message, Renamed, SeatGiven
from uno_protocol.refusals import Code, Refusal
from uno_protocol.settings import Level
from uno_server.rooms.person import Person

_Key = TypeVar("_Key")

_BOT_NAMES = ("Ada", "Bolt", "Cleo", "Dot", "Echo", "Fizz", "Gizmo", "Hex", "Iris", "Jet")
_BOT_ID_BYTES = 8


class SeatState(Struct, gc=False, omit_defaults=True):
    owner: bytes  # a person's id, or a bot's
    name: str
    tint: int
    bot: Level | None = None
    away: bool = False  # a bot keeps the seat for its person
    vacated: bool = False  # the owner is a person who left, and the bot stands in for them
    ready: bool = False

    @property
    def is_covered(self) -> bool:
        """Whether a bot is playing this seat under a person's name."""
        return self.away or self.vacated


class WatcherState(NamedTuple):
    name: str
    queued: bool


class Seats(Struct, dict=True):
    taken: list[SeatState] = []
    spectators: dict[bytes, WatcherState] = {}  # the queue is in this order
    displaced: dict[bytes, SeatState] = {}  # bots unseated since the deal, by the taker

    def __post_init__(self) -> None:
        # Not saved:
        self.players: dict[bytes, Person] = {}  # the seated and the spectators, online or not
        self._departures: list[tuple[Person, Left]] = []
        self._untold_news: list[Message] = []

    def restore(self, find_player: Callable[[bytes, str], Person]) -> None:
        names = {seat.owner: seat.name for seat in self.taken if not seat.bot}
        names |= {id: spectator.name for id, spectator in self.spectators.items()}
        self.players = {id: find_player(id, name) for id, name in names.items()}

    def restart_absences(self, now: float) -> None:
        for player in self.players.values():
            player.offline_since = now

    def number_of(self, owner: bytes) -> int | None:
        """The number of the seat that the owner holds. A seat that they vacated does not count."""
        for number, seat in enumerate(self.taken):
            if seat.owner == owner and not seat.vacated:
                return number
        return None

    def owned_by(self, owner: bytes) -> int | None:
        """The number of the owner's seat, even if they have vacated it."""
        return next((number for number, seat in enumerate(self.taken) if seat.owner == owner), None)

    def person_named(self, name: str) -> Person | None:
        people = self.players.values()
        return next((one for one in people if fold(self.name_of(one)) == fold(name)), None)

    def number_named(self, name: str) -> int:
        for number, seat in enumerate(self.taken):
            if fold(seat.name) == fold(name):
                return number
        raise Refusal(Code.NO_SUCH_SEAT)

    def name_of(self, player: Person) -> str:
        number = self.number_of(player.id)
        return self.spectators[player.id].name if number is None else self.taken[number].name

    def is_queued(self, player: Person) -> bool:
        return player.id in self.spectators and self.spectators[player.id].queued

    def people(self) -> list[Person]:
        return [self.players[seat.owner] for seat in self.taken if not seat.bot]

    def watching(self) -> list[Person]:
        return [self.players[id] for id in self.spectators]

    def present(self) -> list[Person]:
        """The seated people who are online, and play their own cards."""
        return [
            player
            for seat in self.taken
            if not (seat.bot or seat.away) and (player := self.players[seat.owner]).link
        ]

    def watch(self, player: Person, *, queued: bool) -> None:
        self.spectators[player.id] = WatcherState(self._name_for(player), queued)
        self.players[player.id] = player

    def sit(self, player: Person, number: int, name: str | None = None) -> None:
        """Seats the player in a bot's seat, or in a new one at the end."""
        before = self.taken.pop(number) if number < len(self.taken) else None
        if before and before.owner != player.id:
            self.displaced[player.id] = before
        tint = before.tint if before else self._free_tint()
        self.taken.insert(number, SeatState(player.id, name or self._name_for(player), tint))
        self.spectators.pop(player.id, None)
        self.players[player.id] = player

    def stand_up(self, player: Person) -> None:
        """Removes the player's seat, and puts them in the queue."""
        self.spectators[player.id] = WatcherState(self.name_of(player), queued=True)
        self.taken = [seat for seat in self.taken if seat.owner != player.id]

    def rename(self, player: Person, name: str) -> None:
        before = self.name_of(player)
        if self._unique(name, player.id) != name:
            raise Refusal(Code.NAME_TAKEN)
        if player.id in self.spectators:
            self.spectators[player.id] = self.spectators[player.id]._replace(name=name)
        if (number := self.owned_by(player.id)) is not None:
            self.taken[number].name = name
        player.name = name
        if name != before:
            self._untold_news.append(Renamed(before, name))

    def disown(self, player: Person, id: bytes) -> int | None:
        """Vacates the player's seat, if any, under the unused `id`. Returns the seat's number."""
        number = self.owned_by(player.id)
        self.spectators.pop(player.id, None)
        self.displaced.pop(player.id, None)
        if number is not None:
            self.taken[number].owner = id
            self._vacate(number)
        return number

    def hand_over(self, owner: Person, taker: Person, news: SeatGiven) -> None:
        seat = next(seat for seat in self.taken if seat.owner == owner.id)
        seat.owner, seat.away, seat.ready = taker.id, False, False
        self.displaced.pop(owner.id, None)
        self.show_out(owner, Left("left", "given"))
        self._untold_news.append(news)

    def add_bot(self, level: Level, rng: Random) -> None:
        self.taken.append(self._new_bot(level, self._free_tint(), rng))

    def show_out(self, player: Person, why: Left) -> None:
        """Takes the player out of the room. A bot stands in until their seat is removed."""
        if (number := self.number_of(player.id)) is not None:
            self._vacate(number)
        del self.players[player.id]
        self.spectators.pop(player.id, None)
        self._departures.append((player, why))

    def _vacate(self, number: int) -> None:
        seat = self.taken[number]
        seat.bot, seat.away, seat.vacated, seat.ready = "normal", False, True, False

    def take_news(self) -> list[Message]:
        news, self._untold_news = self._untold_news, []
        return news

    def take_departures(self) -> list[tuple[Person, Left]]:
        departures, self._departures = self._departures, []
        return departures

    def remove(self, number: int) -> None:
        self.displaced.pop(self.taken.pop(number).owner, None)

    def give_back(self, number: int) -> bool:
        """Gives the seat back to the bot that its owner displaced. False if there is none."""
        bot = self.displaced.pop(self.taken[number].owner, None)
        if bot is None or any(seat.owner == bot.owner for seat in self.taken):
            return False
        del self.taken[number]
        bot.name = self._unique(bot.name, bot.owner)
        self.taken.insert(number, bot)
        return True

    def arrange(self, names: list[str]) -> None:
        by_name = {fold(seat.name): seat for seat in self.taken}
        if sorted(map(fold, names)) != sorted(by_name):
            raise Refusal(Code.BAD_ORDER)
        self.taken = [by_name[fold(name)] for name in names]

    def set_away(self, number: int, away: bool) -> None:
        self.taken[number].away = away

    def set_ready(self, player: Person, ready: bool) -> None:
        if (number := self.number_of(player.id)) is not None:
            self.taken[number].ready = ready

    def ready_ids(self) -> set[bytes]:
        return {seat.owner for seat in self.taken if seat.ready}

    def all_ready(self) -> bool:
        """Whether someone is present, and all who are present are ready."""
        present = {player.id for player in self.present()}
        return bool(present) and present <= self.ready_ids()

    def clear_ready(self) -> None:
        for seat in self.taken:
            seat.ready = False

    def settle_for_deal(self, rng: Random, *, new_game: bool) -> None:
        """Clears Ready. For a new game, also turns each stand-in into a bot with its own name."""
        self.clear_ready()
        self.displaced.clear()
        for number, seat in enumerate(self.taken):
            if seat.vacated and new_game:
                self.taken[number] = self._new_bot("normal", seat.tint, rng)

    def _new_bot(self, level: Level, tint: int, rng: Random) -> SeatState:
        owner = rng.randbytes(_BOT_ID_BYTES)
        unused = (name for name in _BOT_NAMES if self._unique(name, owner) == name)
        return SeatState(owner, self._unique(next(unused, "Bot"), owner), tint, level)

    def _free_tint(self) -> int:
        return min(set(range(len(self.taken) + 1)) - {seat.tint for seat in self.taken})

    def _name_for(self, player: Person) -> str:
        if spectator := self.spectators.get(player.id):
            return spectator.name
        return self._unique(player.name, player.id)

    def _unique(self, wanted: str, owner: bytes) -> str:
        others = [seat.name for seat in self.taken if seat.owner != owner]
        others += [watcher.name for id, watcher in self.spectators.items() if id != owner]
        return unused_name(wanted, others)


def unused_name(wanted: str, others: Iterable[str]) -> str:
    """Numbers a name that is in use: a second "mei" becomes "mei 2"."""
    used = set(map(fold, others))
    suffixes = itertools.chain([""], (f" {number}" for number in itertools.count(2)))
    names = (wanted[: NAME_LENGTH - len(suffix)].rstrip() + suffix for suffix in suffixes)
    return next(name for name in names if fold(name) not in used)


def distinct_names(names: dict[_Key, str]) -> dict[_Key, str]:
    """Numbers each name that comes again later, as "mei (1)". List those who have left first.

    Clients find their own row by name, and would take a leaver's for it.
    """
    distinct, used = {}, set()
    for key, name in reversed(names.items()):
        shown, number = name, 0
        while (folded := fold(shown)) in used:
            number += 1
            shown = f"{name} ({number})"
        distinct[key] = shown
        used.add(folded)
    return distinct
