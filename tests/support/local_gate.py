"""A server inside the test's own loop, for looking at what its gate counts."""

import asyncio
import contextlib
import time
from random import SystemRandom

from uno_server.network.gate import Gate
from uno_server.rooms.hub import Hub
from uno_server.rooms.rates import Origins
from uno_server.storage.file import open_file
from uno_server.storage.store import Store


class _FromAfar(Origins):
    """Loopback has no limits, so its connections are counted under another name."""

    def admit(self, address, now):
        self.latest = super().admit("192.0.2.1", now)
        return self.latest


@contextlib.contextmanager
def local_gate(folder, **options):
    loop = asyncio.get_running_loop()
    with open_file(folder) as file:
        gate = Gate(loop, Hub(loop, Store(file), SystemRandom()), **options)
        gate.origins = _FromAfar()
        yield gate
        gate.shut_down()
        gate.hub.outbox.flush = lambda: None  # the loop outlives the file


async def eventually(condition, seconds=15):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        await asyncio.sleep(0.01)
    return result
