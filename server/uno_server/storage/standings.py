"""Each player's games, wins and points, and the latest results."""

import math
import sqlite3
from typing import NamedTuple

import msgspec

from uno_protocol.messages import PastGame, Standing, Standings

_SHOWN = 20  # rows of a page, and recent games
_RANKED = 200  # read whole for each request; a player below them still gets their own row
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


def read(sql: sqlite3.Connection, player: bytes, page: int) -> Standings:
    """Past the end, the last page."""
    people, bots = (_ranking(sql, player, against_bots) for against_bots in (False, True))
    pages = max(1, math.ceil(max(len(people.rows), len(bots.rows)) / _SHOWN))
    page = min(page, pages - 1)
    shown = slice(page * _SHOWN, (page + 1) * _SHOWN)
    recent = [
        msgspec.msgpack.decode(game, type=PastGame)
        for (game,) in sql.execute("SELECT game FROM results ORDER BY key DESC")
    ]
    return Standings(
        people.rows[shown], bots.rows[shown], recent, people.own, bots.own, page, pages
    )


class _Ranking(NamedTuple):
    rows: list[Standing]
    own: Standing | None


def _ranking(sql: sqlite3.Connection, player: bytes, against_bots: bool) -> _Ranking:
    best = sql.execute(_ROWS + "ORDER BY wins DESC, points DESC LIMIT ?", (against_bots, _RANKED))
    ranks: dict[tuple[int, int], int] = {}  # equal records share one
    rows = [
        Standing(name, games, wins, points, ranks.setdefault((wins, points), place))
        for place, (name, games, wins, points) in enumerate(best, 1)
    ]
    for name, games, wins, points in sql.execute(_ROWS + "AND player = ?", (against_bots, player)):
        return _Ranking(rows, Standing(name, games, wins, points, ranks.get((wins, points), 0)))
    return _Ranking(rows, None)
