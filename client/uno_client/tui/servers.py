"""The one connection that the client holds, and the servers that it runs itself."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING

from uno_client.connection import Connection
from uno_client.tokens import TokenFile

if TYPE_CHECKING:
    from uno_client.local_server import LocalServer
    from uno_client.solo import SoloGame


class Servers:
    """A solo server lasts as long as the connection to it; a hosted one, as the client."""

    def __init__(self) -> None:
        self.connection: Connection | None = None
        self.solo: SoloGame | None = None
        self.hosted: LocalServer | None = None

    async def host(self, name: str) -> Connection:
        """Not yet open. Raises `LocalServerFailed`."""
        from uno_client.local_server import LocalServer

        if self.hosted is None:
            server = LocalServer()
            try:
                await server.address()
            except BaseException:
                server.stop()
                raise
            self.hosted = server
        return Connection(self.hosted, name, TokenFile("hosted here", name))

    async def hang_up(self) -> None:
        """A seat is kept, and a solo game can be continued."""
        connection, solo = self.connection, self.solo
        self.connection = self.solo = None
        if connection:
            await connection.close()
        if solo:
            await asyncio.to_thread(solo.stop)

    async def close(self) -> None:
        await self.hang_up()
        if self.hosted:
            self.hosted.stop()
