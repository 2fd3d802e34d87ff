"""A server inside the test's own loop, for looking at what it counts."""

import asyncio
import contextlib
import time
from random import SystemRandom

from uno_server.network.admission import ConnectionLimits
from uno_server.network.sessions import Sessions
from uno_server.rooms.hub import Hub
from uno_server.storage.store import open_store
from uno_server.storage.worker import Worker


class _FromAfar(ConnectionLimits):
    """Loopback has no limits, so its connections are counted under another name."""

    def admit(self, address):
        return super().admit("192.0.2.1")


@contextlib.contextmanager
def local_sessions(folder, max_connections=100):
    loop = asyncio.get_running_loop()
    with open_store(folder, Worker(loop.call_soon_threadsafe)) as store:
        hub = Hub(loop, store, SystemRandom())
        sessions = Sessions(loop, hub)
        sessions.admission = _FromAfar(loop, max_connections)
        yield sessions
        sessions.shut_down()


async def eventually(condition, seconds=15):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        await asyncio.sleep(0.01)
    return result
