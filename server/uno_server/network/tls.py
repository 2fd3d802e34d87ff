"""The protocol over TLS. A client that speaks it plain is told so, in plain."""

import asyncio
import contextlib
import socket
import ssl
from collections.abc import AsyncIterator
from typing import Any

from uno_protocol.refusals import Code, Refusal
from uno_server.network.arrival import Arrival
from uno_server.network.gate import Gate
from uno_server.network.session import Session

_HANDSHAKE_RECORD = b"\x16"  # a plain frame starts with 0
_FIRST_LOOK_SECONDS = 0.002
_ACCEPT_RETRY_SECONDS = 0.1


@contextlib.asynccontextmanager
async def accepting(
    listener: socket.socket, gate: Gate, context: ssl.SSLContext
) -> AsyncIterator[None]:
    task = asyncio.create_task(_accept(listener, gate, context))
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


async def _accept(listener: socket.socket, gate: Gate, context: ssl.SSLContext) -> None:
    loop = asyncio.get_running_loop()
    listener.setblocking(False)
    handshakes: set[asyncio.Task[None]] = set()
    while True:
        try:
            connection, peer = await loop.sock_accept(listener)
        except OSError:  # out of descriptors, or reset while it waited
            await asyncio.sleep(_ACCEPT_RETRY_SECONDS)
            continue
        task = asyncio.create_task(_shake_hands(connection, peer[0], gate, context))
        handshakes.add(task)
        task.add_done_callback(handshakes.discard)
        await asyncio.sleep(0)  # a crowd at the door must not hold up the games


async def _shake_hands(
    connection: socket.socket, address: str, gate: Gate, context: ssl.SSLContext
) -> None:
    task: asyncio.Task[Any] | None = asyncio.current_task()
    assert task
    # A refusal cannot be put into words before the handshake, which is the cost to be spared.
    with contextlib.suppress(Refusal, OSError), contextlib.ExitStack() as held:
        held.enter_context(connection)
        arrival = Arrival(gate, address, task.cancel)
        held.callback(arrival.leave)
        secure = await _first_byte(connection) == _HANDSHAKE_RECORD
        await asyncio.get_running_loop().connect_accepted_socket(
            lambda: _Successor(gate, address, arrival, secure=secure),
            socket.socket(fileno=connection.detach()),  # the loop's to close from here on
            ssl=context if secure else None,
        )


async def _first_byte(connection: socket.socket) -> bytes:
    """Leaves it unread. Polls, since Windows' loop cannot wait on a socket without reading it."""
    connection.setblocking(False)
    wait = _FIRST_LOOK_SECONDS
    while True:
        with contextlib.suppress(BlockingIOError):
            return connection.recv(1, socket.MSG_PEEK)
        await asyncio.sleep(wait)
        wait = min(wait * 2, 0.5)


class _Successor(Session):
    __slots__ = ("_arrival", "_secure")

    def __init__(self, gate: Gate, address: str, arrival: Arrival, *, secure: bool) -> None:
        super().__init__(gate, address)
        self._arrival, self._secure = arrival, secure

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._arrival.make_way()
        super().connection_made(transport)
        if not self._secure:
            self.dismiss(Refusal(Code.TLS_NEEDED))
