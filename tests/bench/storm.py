"""Everyone reconnects at once. A process of its own, so that it doesn't delay the stopwatch."""

import asyncio
import sys

import uvloop

from tests.bench.crowd import Crowd


async def reconnect(port, tokens):
    async with Crowd(port) as crowd:
        back = await asyncio.gather(*(crowd.connect(token=token) for token in tokens))
        assert [visitor.token for visitor in back] == tokens
        print("back", flush=True)
        await asyncio.sleep(0.5)


if __name__ == "__main__":
    input("ready\n")
    uvloop.run(reconnect(int(sys.argv[1]), sys.argv[2:]))
