"""Listening on a port, in the same way on every platform: for the server and for its doors."""

import asyncio
import contextlib
import socket
import ssl
from collections.abc import AsyncIterator, Callable

_BACKLOG = 4096  # a restart brings everyone back at once
_SEND_BUFFER_BYTES = 64 * 1024  # left alone, the kernel holds megabytes for one who never reads
_RETRY_SECONDS = 0.01


def listen(bind: str | None, port: int) -> socket.socket:
    """No `bind` means every interface, IPv4 and IPv6. Raises `OSError` or `UnicodeError`."""
    if bind is None and socket.has_dualstack_ipv6():
        listener = socket.create_server(
            ("", port), family=socket.AF_INET6, dualstack_ipv6=True, backlog=_BACKLOG
        )
    else:
        found = socket.getaddrinfo(bind or "0.0.0.0", port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        listener = socket.create_server(address, family=family, backlog=_BACKLOG)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
    listener.setblocking(False)
    return listener


@contextlib.asynccontextmanager
async def accepting(
    listener: socket.socket,
    protocol_for: Callable[[str], asyncio.BaseProtocol],
    tls: ssl.SSLContext | None = None,
) -> AsyncIterator[None]:
    """Calls `protocol_for` with each peer's address, in the order that they are accepted.

    asyncio's `create_server` will not do: on Windows it closes the listener at the first error in
    accepting, such as a connection that was reset while it waited.
    """
    loop = asyncio.get_running_loop()
    tasks: set[asyncio.Task[None]] = set()

    async def accept() -> None:
        while True:
            try:
                connection, peer = await loop.sock_accept(listener)
            except OSError:  # a connection was reset, or no descriptor is left
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            address = peer[0].removeprefix("::ffff:")  # IPv4 on a dual-stack socket
            tasks.add(task := asyncio.create_task(connect(connection, protocol_for(address))))
            task.add_done_callback(tasks.discard)
            await asyncio.sleep(0)  # a crowd that is arriving must not hold up the games

    async def connect(connection: socket.socket, protocol: asyncio.BaseProtocol) -> None:
        with contextlib.suppress(OSError):  # reset since, or a failed handshake
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            await loop.connect_accepted_socket(lambda: protocol, connection, ssl=tls)

    tasks.add(asyncio.create_task(accept()))
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
