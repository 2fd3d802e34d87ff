"""The server's life: open the doors, wait for the word to stop, say goodbye."""

import asyncio
import contextlib
import logging
import os
import signal
import sys
import threading
from dataclasses import dataclass
from pathlib import Path
from random import SystemRandom

from uno_server.errors import CannotStart
from uno_server.network import tcp, tls
from uno_server.network.announce import announced, listed_name
from uno_server.network.banner import SshDoor, banner
from uno_server.network.certificate import load_certificate
from uno_server.network.gate import Gate
from uno_server.network.session import Session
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
    tls_cert: Path | None
    tls_key: Path | None
    ssh: bool
    ssh_port: int
    ssh_authorized_keys: Path | None
    ssh_max_guests: int


async def serve(config: Config) -> None:
    loop = asyncio.get_running_loop()
    stop = _stop_event(loop, with_stdin=config.child)
    certificate = None
    if config.tls_cert and config.tls_key:
        certificate = load_certificate(config.tls_cert, config.tls_key)
    async with contextlib.AsyncExitStack() as stack:
        store = Store(stack.enter_context(open_file(config.data_dir)))
        listener = stack.enter_context(tcp.listen(config.bind, config.port))
        hub = Hub(loop, store, SystemRandom(), solo=config.solo)
        gate = Gate(loop, hub, config.max_rate, tcp.raise_descriptor_limit())
        stack.push_async_callback(_last_goodbyes, gate)
        ssh = await _open_ssh_door(config, gate, stack) if config.ssh else None
        name = None if certificate else listed_name(listener, config.data_dir)
        lines = banner(listener, certificate.names if certificate else None, ssh, name)
        if certificate:
            # Not announced: an announcement could be anyone's, and is no name to verify.
            await stack.enter_async_context(tls.accepting(listener, gate, certificate.context))
        else:
            # The loop gets a copy: it may take the descriptor, which the announcement still needs.
            server = await loop.create_server(
                lambda: Session(gate), sock=listener.dup(), backlog=tcp.BACKLOG
            )
            await stack.enter_async_context(announced(listener, config.data_dir))
            stack.callback(server.close)
        print(lines, flush=True)
        await stop.wait()
        log.info("stopping; all games are saved")
        gate.shut_down()


async def _open_ssh_door(config: Config, gate: Gate, stack: contextlib.AsyncExitStack) -> SshDoor:
    if sys.platform == "win32":
        raise CannotStart("The SSH door needs Linux or macOS: leave out --ssh, or run under WSL.")
    from uno_server.network.ssh import keys
    from uno_server.network.ssh.door import Door

    listed = config.ssh_authorized_keys
    allowed = keys.authorized_keys(listed) if listed else None
    listener = stack.enter_context(tcp.listen(config.bind, config.ssh_port, "--ssh-port"))
    host_key, port = keys.host_key(config.data_dir), listener.getsockname()[1]
    door = Door(gate, host_key, allowed, config.ssh_max_guests)
    await stack.enter_async_context(door.open(listener))
    return SshDoor(port, host_key.get_fingerprint())


async def _last_goodbyes(gate: Gate) -> None:
    deadline = gate.clock.time() + _GOODBYE_SECONDS
    while gate.sessions and gate.clock.time() < deadline:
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
