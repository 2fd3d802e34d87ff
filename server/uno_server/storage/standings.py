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
    """What one game adds to one player's standing."""

    player: bytes
    name: str
    won: bool
    points: int


class FinishedGame(NamedTuple):
    summary: PastGame | None  # for the list of recent games
    shares: list[Share]


class Outcome(NamedTuple):
    """A finished game, before its room's id and preset are added."""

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
        """`careers` and `results` must come oldest first."""
        self._careers = {(career.player, career.against_bots): career for career in careers}
        self._by_prefix: dict[bytes, tuple[bytes, ...]] = {}
        for player, _ in self._careers:
            self._index(player)
        self._recent = {key: msgspec.msgpack.decode(game, type=PastGame) for key, game in results}
        # By kind: the best as last ranked, and all who have played since. As a record only
        # improves, nobody else can be among the best.
        self._contenders = [_best_of(self._careers.values(), kind) for kind in (0, 1)]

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
            self._contenders[kind][player] = new
        if len(self._contenders[kind]) > 2 * _RANKED:
            self._rank(kind)
        while len(self._careers) > _MOST_PLAYERS:
            changes.careers[self._drop_oldest()] = None
        return changes

    def page(self, number: int, player: bytes) -> Standings:
        """One page of the standings. A number past the end gives the last page."""
        best = [self._rank(kind) for kind in (0, 1)]
        pages = max(1, math.ceil(max(map(len, best)) / _SHOWN))
        number = min(number, pages - 1)
        people, own_people = _page_of(best[0], number, self._careers.get((player, 0)))
        bots, own_bots = _page_of(best[1], number, self._careers.get((player, 1)))
        recent = list(reversed(self._recent.values()))
        return Standings(people, bots, recent, own_people, own_bots, number, pages)

    def _rank(self, kind: int) -> list[Career]:
        self._contenders[kind] = _best_of(self._contenders[kind].values(), kind)
        return list(self._contenders[kind].values())

    def _index(self, player: bytes) -> None:
        prefix = player[:PREFIX_BYTES]
        others = tuple(other for other in self._by_prefix.pop(prefix, ()) if other != player)
        if known := others + (player,) * any((player, kind) in self._careers for kind in (0, 1)):
            self._by_prefix[prefix] = known

    def _drop_oldest(self) -> tuple[bytes, int]:
        player, kind = key = next(iter(self._careers))
        del self._careers[key]
        self._index(player)
        if player in self._contenders[kind]:
            self._contenders[kind] = _best_of(self._careers.values(), kind)
        return key


def _best_of(careers: Iterable[Career], kind: int) -> dict[bytes, Career]:
    of_kind = (career for career in careers if career.against_bots == kind)
    best = heapq.nlargest(_RANKED, of_kind, key=lambda career: (career.wins, career.points))
    return {career.player: career for career in best}


def _page_of(
    best: list[Career], page: int, own: Career | None
) -> tuple[list[Standing], Standing | None]:
    ranks: dict[tuple[int, int], int] = {}
    for place, career in enumerate(best, 1):
        ranks.setdefault((career.wins, career.points), place)  # equal records share one

    def row(c: Career) -> Standing:
        return Standing(c.name, c.games, c.wins, c.points, ranks.get((c.wins, c.points), 0))

    return list(map(row, best[page * _SHOWN : (page + 1) * _SHOWN])), row(own) if own else None
