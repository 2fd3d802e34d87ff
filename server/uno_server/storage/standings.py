"""Each player's games, wins and points, and the latest results."""

import math
import sqlite3
from typing import NamedTuple

import msgspec

from uno_protocol.messages import PastGame, Standing, Standings

_SHOWN = 20  # rows of a page, and recent games
_RANKED = 200  # a player below them still gets their own row
_MOST_ROWS = 50_000  # past this, those who played longest ago are dropped
_GAMES_BETWEEN_PRUNES = 1000

_ADD = """
INSERT INTO standings VALUES (?, ?, ?, 1, ?, ?, ?) ON CONFLICT (player, against_bots) DO UPDATE SET
    name = excluded.name, games = games + 1, wins = wins + excluded.wins,
    points = points + excluded.points, last_result = excluded.last_result
"""
_PRUNE = """
DELETE FROM standings WHERE last_result <=
    (SELECT last_result FROM standings ORDER BY last_result DESC LIMIT 1 OFFSET ?)
"""
_ROWS = "SELECT name, games, wins, points FROM standings WHERE against_bots = ? "
_BEST = _ROWS + "ORDER BY wins DESC, points DESC LIMIT ?"
_OWN = _ROWS + "AND player = ?"


class Share(NamedTuple):
    player: bytes
    name: str
    won: bool
    points: int


class FinishedGame(NamedTuple):
    summary: PastGame
    shares: list[Share]


def record(sql: sqlite3.Connection, game: FinishedGame) -> None:
    summary = msgspec.msgpack.encode(game.summary)
    key = sql.execute("INSERT INTO results (game) VALUES (?)", (summary,)).lastrowid
    assert key is not None
    sql.execute("DELETE FROM results WHERE key <= ?", (key - _SHOWN,))
    against_bots = game.summary.against_bots
    sql.executemany(
        _ADD, [(s.player, against_bots, s.name, s.won, s.points, key) for s in game.shares]
    )
    if key % _GAMES_BETWEEN_PRUNES == 0:
        sql.execute(_PRUNE, (_MOST_ROWS,))


def has_played(sql: sqlite3.Connection, player: bytes) -> bool:
    return bool(sql.execute("SELECT 1 FROM standings WHERE player = ?", (player,)).fetchone())


class Board:
    """The best players and the latest games as they stood, so that a page costs two short reads."""

    def __init__(self, sql: sqlite3.Connection) -> None:
        self._people, self._bots = _Ranking(sql, False), _Ranking(sql, True)
        self._recent = [
            msgspec.msgpack.decode(game, type=PastGame)
            for (game,) in sql.execute("SELECT game FROM results ORDER BY key DESC")
        ]

    def page(self, number: int, player: bytes) -> Standings:
        """Past the end, the last page."""
        people, bots = self._people.rows, self._bots.rows
        pages = max(1, math.ceil(max(len(people), len(bots)) / _SHOWN))
        number = min(number, pages - 1)
        shown = slice(number * _SHOWN, (number + 1) * _SHOWN)
        own_people, own_bots = self._people.row_of(player), self._bots.row_of(player)
        return Standings(
            people[shown], bots[shown], self._recent, own_people, own_bots, number, pages
        )


class _Ranking:
    def __init__(self, sql: sqlite3.Connection, against_bots: bool) -> None:
        self._sql, self._against_bots = sql, against_bots
        self._ranks: dict[tuple[int, int], int] = {}  # equal records share one
        self.rows = [
            Standing(name, games, wins, points, self._ranks.setdefault((wins, points), place))
            for place, (name, games, wins, points) in enumerate(
                sql.execute(_BEST, (against_bots, _RANKED)), 1
            )
        ]

    def row_of(self, player: bytes) -> Standing | None:
        for name, games, wins, points in self._sql.execute(_OWN, (self._against_bots, player)):
            return Standing(name, games, wins, points, self._ranks.get((wins, points), 0))
        return None
