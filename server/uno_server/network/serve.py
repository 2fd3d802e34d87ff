"""The server's life: open the doors, wait for the word to stop, say goodbye."""

import asyncio
import contextlib
import logging
import os
import signal
import socket
import threading
from dataclasses import dataclass
from pathlib import Path

from uno_server.network import tcp
from uno_server.network.banner import banner
from uno_server.network.gate import Gate
from uno_server.network.session import Session
from uno_server.rooms.chance import Chance
from uno_server.rooms.hub import Hub
from uno_server.storage.file import open_file
from uno_server.storage.store import Store

log = logging.getLogger(__name__)

_GOODBYE_SECONDS = 0.5


@dataclass(frozen=True)
class Config:
    bind: str | None
    port: int
    data_dir: Path
    max_rate: int
    child: bool  # of a client: ends when its stdin closes
    solo: bool


async def serve(config: Config) -> None:
    loop = asyncio.get_running_loop()
    stop = _stop_event(loop, with_stdin=config.child)
    async with contextlib.AsyncExitStack() as doors:
        store = Store(doors.enter_context(open_file(config.data_dir)))
        listener: socket.socket = doors.enter_context(tcp.listen(config.bind, config.port))
        hub = Hub(loop, store, Chance(), solo=config.solo)
        gate = Gate(loop, hub, config.max_rate, tcp.raise_descriptor_limit())
        server = await loop.create_server(lambda: Session(gate), sock=listener, backlog=tcp.BACKLOG)
        print(banner(listener), flush=True)
        await stop.wait()
        log.info("stopping; all games are saved")
        server.close()
        gate.shut_down()
        deadline = loop.time() + _GOODBYE_SECONDS
        while gate.sessions and loop.time() < deadline:
            await asyncio.sleep(0.01)


def _stop_event(loop: asyncio.AbstractEventLoop, *, with_stdin: bool) -> asyncio.Event:
    stop = asyncio.Event()

    def request_stop(*_: object) -> None:
        with contextlib.suppress(RuntimeError):  # the loop has already ended
            loop.call_soon_threadsafe(stop.set)

    def watch_stdin() -> None:
        with contextlib.suppress(OSError):
            while os.read(0, 1024):
                pass
        request_stop()

    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, request_stop)
        except NotImplementedError:  # Windows
            signal.signal(number, request_stop)
    if with_stdin:
        threading.Thread(target=watch_stdin, daemon=True).start()
    return stop
