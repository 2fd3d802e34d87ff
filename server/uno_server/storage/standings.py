"""Each player's games, wins and points, and the latest results."""

import sqlite3
from typing import NamedTuple

import msgspec

from uno_protocol.messages import PastGame, Standing, Standings
from uno_server.storage.records import pack

_SHOWN = 20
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
    key = sql.execute("INSERT INTO results (game) VALUES (?)", (pack(game.summary),)).lastrowid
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


def read(sql: sqlite3.Connection, player: bytes) -> Standings:
    def best(against_bots: bool) -> list[Standing]:
        query = _ROWS + "ORDER BY wins DESC, points DESC LIMIT ?"
        return [Standing(*row) for row in sql.execute(query, (against_bots, _SHOWN))]

    def own(against_bots: bool) -> Standing | None:
        row = sql.execute(_ROWS + "AND player = ?", (against_bots, player)).fetchone()
        return Standing(*row) if row else None

    recent = [
        msgspec.msgpack.decode(game, type=PastGame)
        for (game,) in sql.execute("SELECT game FROM results ORDER BY key DESC")
    ]
    return Standings(best(False), best(True), recent, own(False), own(True))
