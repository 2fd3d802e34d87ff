import itertools

import pytest

from tests.support.server_process import ServerProcess
from uno_client.net.connection import Connection
from uno_client.net.transports import TcpRoute
from uno_client.text.i18n import set_language
from uno_protocol.requests import Leave

_numbers = itertools.count(100)


@pytest.fixture(autouse=True)
def english():
    yield
    set_language("en")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def room():
    """An id that no other test on the same server uses."""
    return str(next(_numbers))


@pytest.fixture
async def friend(server):
    """Connects a headless player, who makes the given requests, and leaves after the test."""
    connections = []

    async def connect(name, *requests):
        connections.append(connection := Connection(TcpRoute(server.address), name))
        await connection.open()
        for request in requests:
            await connection.ask(request)
        return connection

    yield connect
    for connection in connections:
        if connection.state.room:
            await connection.ask(Leave())
        await connection.close()
