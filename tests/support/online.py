"""Real connections to a real server."""

import asyncio
import contextlib

from tests.support.world import simple_move
from uno_client.net.connection import Connection
from uno_client.net.transports import TcpRoute
from uno_protocol.requests import Create, Join, Start


@contextlib.asynccontextmanager
async def connected(server, name, tokens=None):
    connection = Connection(TcpRoute(server.address), name, tokens)
    await connection.open()
    try:
        yield connection
    finally:
        await connection.close()


async def until(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.002)


@contextlib.asynccontextmanager
async def two_at_a_table(server, tokens=None):
    """Mei, who has the `tokens`, and Ravi, in a round too long to end by chance."""
    async with connected(server, "mei", tokens) as mei, connected(server, "ravi") as ravi:
        await mei.ask(Create("den", "numbers", {"hand_size": 15}))
        await ravi.ask(Join("den"))
        await mei.ask(Start())
        await until(lambda: ravi.state.table)
        yield mei, ravi


async def play(players, moves):
    """Returns once all have seen the last of them. After a win, the first player deals again."""
    for _ in range(moves):
        if mover := next((player for player in players if player.state.my_turn), None):
            await mover.ask(simple_move(mover.state))
        else:
            await players[0].ask(Start())
        await until(lambda: len({p.state.table and p.state.table.move for p in players}) == 1)
