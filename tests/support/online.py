"""Real connections to a real server."""

import asyncio
import contextlib
import functools
from types import SimpleNamespace

from tests.support.world import simple_move
from uno_client.files.preferences import load_preferences
from uno_client.net.address import Address
from uno_client.net.connection import Connection
from uno_client.net.transports import TcpRoute
from uno_client.options import Launch
from uno_client.play import local_server
from uno_client.play.client import Client
from uno_protocol.requests import Create, Join, Start


@contextlib.asynccontextmanager
async def connected(server, name, tokens=None, route=TcpRoute):
    connection = Connection(route(server.address), name, tokens)
    await connection.open()
    try:
        yield connection
    finally:
        await connection.close()


@contextlib.asynccontextmanager
async def running_client(name="mei", **options):
    """As one run of `uno-client`, with no screen. `.heard` is all that it was told."""
    heard = []
    launch = Launch(name, load_preferences(), **options)
    client = Client(launch, lambda connection: connection.subscribe(heard.append))
    client.heard = heard
    try:
        yield client
    finally:
        await client.close()


def host_on_loopback(monkeypatch):
    ports = ("--port", "0", "--web-port", "0", "--ssh-port", "0")
    server = functools.partial(local_server.LocalServer, "--bind", "127.0.0.1", *ports)
    monkeypatch.setattr(local_server, "LocalServer", server)


@contextlib.asynccontextmanager
async def relay(server):
    """Another address for `server`, until `point_at` another. `.sent` is what clients sent."""
    writers = []

    async def copy(reader, writer, record):
        with contextlib.closing(writer), contextlib.suppress(OSError):
            while chunk := await reader.read(65536):
                record += chunk
                writer.write(chunk)

    async def serve(reader, writer):
        if this.server is None:
            writer.close()
            return
        far_reader, far_writer = await asyncio.open_connection(*this.server.address)
        writers.extend([writer, far_writer])
        await asyncio.gather(
            copy(reader, far_writer, this.sent), copy(far_reader, writer, bytearray())
        )

    def point_at(other):
        this.server = other
        for writer in writers:
            writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as listener:
        address = Address(*listener.sockets[0].getsockname())
        this = SimpleNamespace(address=address, server=server, sent=bytearray(), point_at=point_at)
        try:
            yield this
        finally:
            point_at(None)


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
