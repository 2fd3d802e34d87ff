"""The one connection that the client holds, and the servers that it runs itself."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING

from uno_client.files.tokens import TokenFile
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
        here = self.hosted and self.connection and self.connection.route is self.hosted
        return self.hosted.listed_as if self.hosted and here else None

    async def host(self, name: str) -> Connection:
        """Not yet open. Raises `LocalServerFailed`."""
        from uno_client.files.kept_seats import KeptSeat, note_seat
        from uno_client.play.local_server import LocalServer

        if self.hosted is None:
            server = LocalServer(host_name=name)
            try:
                await server.address()
            except BaseException:
                server.stop()
                raise
            self.hosted = server
        tokens = TokenFile("hosted here", name)
        connection = Connection(self.hosted, name, tokens)
        note_seat(connection, tokens, KeptSeat(name))
        return connection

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
