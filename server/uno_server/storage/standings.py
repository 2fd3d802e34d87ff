"""Each player's games, wins and points, and the latest results.

All of it is held in memory, so that no request waits for the disk. The file mirrors it.
"""

import heapq
import math
from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from msgspec import Struct

from uno_protocol.keys import PREFIX_BYTES
from uno_protocol.messages import PastGame, Standing, Standings

_SHOWN = 20  # rows of a page, and recent games
_RANKED = 200  # a player below them still gets their own row
_MOST_PLAYERS = 50_000  # past this, those who played longest ago are dropped


class Share(NamedTuple):
    player: bytes
    name: str
    won: bool
    points: int


class FinishedGame(NamedTuple):
    summary: PastGame | None  # for the list of recent games
    shares: list[Share]


class Outcome(NamedTuple):
    """A game as its table knows it."""

    winners: list[str]  # none if a bot won it for someone
    names: list[str]
    shares: list[Share]  # of the people who made a move
    abandoned: bool = False

    def in_room(self, room: str | None, preset: str) -> FinishedGame:
        if self.abandoned:
            return FinishedGame(None, self.shares)
        summary = PastGame(room, preset, self.winners, self.names, _is_against_bots(self.shares))
        return FinishedGame(summary, self.shares)


def _is_against_bots(shares: list[Share]) -> bool:
    return len(shares) < 2


class Career(Struct, frozen=True, gc=False):
    """A row of the file's `standings`."""

    player: bytes
    against_bots: int
    name: str = ""
    games: int = 0
    wins: int = 0
    points: int = 0
    last_result: int = 0


class Changes(NamedTuple):
    """What a game changes in the file, by key. None deletes."""

    results: dict[int, bytes | None]
    careers: dict[tuple[bytes, int], Career | None]


class Careers:
    def __init__(self, careers: Iterable[Career], results: Iterable[tuple[int, bytes]]) -> None:
        """Both come oldest first."""
        self._careers = {(career.player, career.against_bots): career for career in careers}
        self._by_prefix: dict[bytes, tuple[bytes, ...]] = {}
        for player, _ in self._careers:
            self._index(player)
        self._recent = {key: msgspec.msgpack.decode(game, type=PastGame) for key, game in results}
        self._best = [_best_of(self._careers.values(), kind) for kind in (0, 1)]

    def players_starting(self, prefix: bytes) -> list[bytes]:
        known = self._by_prefix.get(prefix[:PREFIX_BYTES], ())
        return [player for player in known if player.startswith(prefix)]

    def record(self, game: FinishedGame) -> Changes:
        number, kind = max(self._recent, default=0) + 1, int(_is_against_bots(game.shares))
        changes = Changes({}, {})
        if game.summary:
            self._recent[number] = game.summary
            changes.results[number] = msgspec.msgpack.encode(game.summary)
            if self._recent.pop(number - _SHOWN, None):
                changes.results[number - _SHOWN] = None
        for player, name, won, points in game.shares:
            old = self._careers.pop((player, kind), Career(player, kind))
            new = Career(
                player, kind, name, old.games + 1, old.wins + won, old.points + points, number
            )
            self._careers[player, kind] = changes.careers[player, kind] = new
            self._index(player)
        # A record only improves, so nobody else can have come into the best.
        keys = dict.fromkeys(
            [*((best.player, kind) for best in self._best[kind]), *changes.careers]
        )
        self._best[kind] = _best_of((self._careers[key] for key in keys), kind)
        while len(self._careers) > _MOST_PLAYERS:
            changes.careers[self._drop_oldest()] = None
        return changes

    def page(self, number: int, player: bytes) -> Standings:
        """Past the end, the last page."""
        pages = max(1, math.ceil(max(map(len, self._best)) / _SHOWN))
        number = min(number, pages - 1)
        people, own_people = self._rows(0, number, player)
        bots, own_bots = self._rows(1, number, player)
        recent = list(reversed(self._recent.values()))
        return Standings(people, bots, recent, own_people, own_bots, number, pages)

    def _rows(self, kind: int, page: int, player: bytes) -> tuple[list[Standing], Standing | None]:
        best, ranks = self._best[kind], dict[tuple[int, int], int]()
        for place, career in enumerate(best, 1):
            ranks.setdefault((career.wins, career.points), place)  # equal records share one

        def row(c: Career) -> Standing:
            return Standing(c.name, c.games, c.wins, c.points, ranks.get((c.wins, c.points), 0))

        own = self._careers.get((player, kind))
        return list(map(row, best[page * _SHOWN : (page + 1) * _SHOWN])), row(own) if own else None

    def _index(self, player: bytes) -> None:
        prefix = player[:PREFIX_BYTES]
        others = tuple(other for other in self._by_prefix.pop(prefix, ()) if other != player)
        if known := others + (player,) * any((player, kind) in self._careers for kind in (0, 1)):
            self._by_prefix[prefix] = known

    def _drop_oldest(self) -> tuple[bytes, int]:
        player, kind = key = next(iter(self._careers))
        dropped = self._careers.pop(key)
        self._index(player)
        if dropped in self._best[kind]:
            self._best[kind] = _best_of(self._careers.values(), kind)
        return key


def _best_of(careers: Iterable[Career], kind: int) -> list[Career]:
    of_kind = (career for career in careers if career.against_bots == kind)
    return heapq.nlargest(_RANKED, of_kind, key=lambda career: (career.wins, career.points))
