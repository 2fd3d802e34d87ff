"""The one connection that the client holds, and the servers that it runs itself."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING

from uno_client.net.connection import Connection

if TYPE_CHECKING:
    from uno_client.play.local_server import LocalServer
    from uno_client.play.solo import SoloGame


class Servers:
    """A solo server lasts as long as the connection to it; a hosted one, as the client."""

    def __init__(self) -> None:
        self.connection: Connection | None = None
        self.solo: SoloGame | None = None
        self.hosted: LocalServer | None = None

    @property
    def listed_as(self) -> str | None:
        """The name that friends see, while the connection is to the server hosted here."""
        doors = self.connection and self.connection.state.doors
        return doors.listed_as if doors else None

    async def host(self, name: str) -> Connection:
        """Not yet open. Raises `LocalServerFailed`."""
        from uno_client.play.filed_connection import HOSTED_HERE, filed_connection
        from uno_client.play.local_server import LocalServer

        if self.hosted is None:
            server = LocalServer(host_name=name)
            try:
                await server.listening()
            except BaseException:
                server.stop()
                raise
            self.hosted = server
        return filed_connection(self.hosted, name, HOSTED_HERE)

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
