"""The server's life: open the doors, wait for the word to stop, say goodbye."""

import asyncio
import contextlib
import logging
import os
import signal
import sys
import time
from random import SystemRandom

from uno_protocol.child import Listening, Report, to_line
from uno_protocol.listening import accepting
from uno_protocol.messages import Doors
from uno_server.network import tcp
from uno_server.network.announce import announce, listed_name
from uno_server.network.banner import banner
from uno_server.network.certificate import load_certificate
from uno_server.network.config import Config
from uno_server.network.console import Console
from uno_server.network.doors import OpenDoors
from uno_server.network.game_port import GamePort
from uno_server.network.parent import obey_parent
from uno_server.network.server_key import server_key
from uno_server.network.sessions import Sessions
from uno_server.rooms.hub import Hub
from uno_server.storage.store import open_store
from uno_server.storage.worker import Worker

log = logging.getLogger(__name__)

_GOODBYE_SECONDS = 0.5


async def serve(config: Config, stdout: Console) -> bool:
    """Returns whether all was saved at the end. Raises `CannotStart`."""
    loop, stop = asyncio.get_running_loop(), _stop_on_signals()
    certificate = None
    if config.tls_cert and config.tls_key:
        certificate = load_certificate(config.tls_cert, config.tls_key)
    async with contextlib.AsyncExitStack() as stack:
        store = stack.enter_context(open_store(config.data_dir, Worker(loop.call_soon_threadsafe)))
        key = None if config.solo else server_key(config.data_dir)
        bind = tcp.LOOPBACK if config.local_game_port else config.bind
        listener = stack.enter_context(tcp.listen(bind, config.port))
        bound, port = listener.getsockname()[:2]
        bound = bind and bound  # an address, where a name was given
        hub = Hub(loop, store, SystemRandom(), solo=config.solo, wall_clock=time.time)
        sessions = Sessions(loop, hub, config.max_rate, tcp.raise_descriptor_limit())
        stack.push_async_callback(_last_goodbyes, sessions)

        # An announcement could be anyone's, so it is no name for an authority to vouch for.
        name = listed_name(bound, config.data_dir) if key and not certificate else None
        names = certificate.names if certificate else []
        ways_in = Doors(
            hosts=names or tcp.reachable_at(config.bind),
            port=None if config.solo or config.local_game_port else port,
            tls=certificate is not None,
            listed_as=name,
        )
        doors = OpenDoors(config, sessions, ways_in, key.fingerprint[:12] if key else "solo")
        stack.push_async_callback(doors.close_all)
        if config.ssh:
            await doors.open("ssh")
        if config.web:
            await doors.open("web")
        shown = certificate or key
        game = GamePort(sessions, shown.context if shown else None, tls_only=bool(certificate))
        await stack.enter_async_context(accepting(listener, game.connection_from))

        def report(message: Report) -> None:
            stdout.write(to_line(message).decode())

        if config.json:
            report(Listening(port, key.fingerprint if key else None, name))
        else:
            stdout.write(banner(port, doors.ways_in, doors.ssh_fingerprint, **_abilities()))
        async with asyncio.TaskGroup() as group:
            tasks = [] if names else [group.create_task(doors.follow_addresses())]
            if key and name:
                announcing = announce(name, key.fingerprint, bound, port)
                tasks.append(group.create_task(announcing))
            if config.child:
                tasks.append(group.create_task(obey_parent(doors, report)))
                tasks[-1].add_done_callback(lambda _: stop.set())
            await stop.wait()
            saved = sessions.shut_down()
            for task in tasks:
                task.cancel()
    if saved:
        log.info("stopped; all games are saved")
    else:
        log.error("stopped while unable to save: games will resume as their players last saw them")
    return saved


def _abilities() -> dict[str, bool]:
    if sys.platform == "win32":
        os.system("")  # makes the console act on colour codes
    return {"blocks": sys.stdout.encoding == "utf-8", "colour": sys.stdout.isatty()}


async def _last_goodbyes(sessions: Sessions) -> None:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(_GOODBYE_SECONDS):
            while sessions.admission.count:
                await asyncio.sleep(0.01)


def _stop_on_signals() -> asyncio.Event:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def request_stop(*_: object) -> None:
        with contextlib.suppress(RuntimeError):  # the loop has already ended
            loop.call_soon_threadsafe(stop.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, request_stop)
        except NotImplementedError:  # Windows
            signal.signal(number, request_stop)
    return stop
