"""Real connections to a real server."""

import asyncio
import contextlib

from uno_client.connection import Connection
from uno_client.routes import TcpRoute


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
            await asyncio.sleep(0.005)
