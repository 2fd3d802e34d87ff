"""Mei at her terminal, in a room with Ravi, who has none."""

import contextlib

from tests.support.textual_client import textual_client
from uno_protocol.requests import Create, Join, Start


@contextlib.asynccontextmanager
async def hosting(server, friend, room, **options):
    """Mei's room, which Ravi has joined."""
    async with textual_client(address=server.address, room=room, **options) as mei:
        await mei.reaches("WaitingRoom")
        ravi = await friend("Ravi", Join(room))
        await mei.sees("2/8")
        yield mei, ravi


@contextlib.asynccontextmanager
async def in_a_game(server, friend, room):
    ravi = await friend("Ravi", Create(room))
    async with textual_client(address=server.address, room=room) as mei:
        await mei.reaches("WaitingRoom")
        await ravi.ask(Start())
        await mei.reaches("TableScreen")
        yield mei, ravi
