"""Adds each game that is finished against bots alone to the player's record."""

from typing import get_args

from uno_client.files.records import add_game
from uno_client.net.connection import Connection, Update
from uno_protocol.messages import Result, Room
from uno_protocol.settings import Level


def keep_record(connection: Connection) -> None:
    state = connection.state
    level: str | None = None  # of a game seen under way: a result sent again must not count twice

    def hear(update: Update) -> None:
        nonlocal level
        if isinstance(update, Room) and update.phase != "over":
            level = _level_faced(update) if state.in_game else None
        elif isinstance(update, Result) and update.final and level and state.room:
            add_game(level, won=state.room.you in update.champions)
            level = None

    connection.subscribe(hear)


def _level_faced(room: Room) -> str | None:
    """That of the best bot, or None if another person has a seat."""
    others = [seat.bot for index, seat in enumerate(room.seats) if index != room.you]
    faced = [level for level in get_args(Level) if level in others]
    return faced[-1] if faced and all(others) else None
