"""The server's life: open the doors, wait for the word to stop, say goodbye."""

import asyncio
import contextlib
import logging
import signal
import time
from collections.abc import Coroutine
from random import SystemRandom

from uno_protocol.child import Listening
from uno_protocol.listening import accepting
from uno_protocol.messages import Doors
from uno_server.network import ServerConfig, tcp
from uno_server.network.announce import announce, listed_name
from uno_server.network.banner import show_banner
from uno_server.network.console import BackgroundWriter
from uno_server.network.doors import OpenDoors, obey_parent
from uno_server.network.game_port import GamePort
from uno_server.network.server_key import load_certificate, server_key
from uno_server.network.sessions import Sessions
from uno_server.rooms.hub import Hub
from uno_server.storage.store import open_store
from uno_server.storage.worker import Worker

log = logging.getLogger(__name__)

_GOODBYE_SECONDS = 0.5
_ID_LENGTH = 12  # of the key's fingerprint: enough to tell two servers' cookies apart


async def serve(config: ServerConfig, stdout: BackgroundWriter) -> bool:
    """Hosts games until told to stop, and returns whether all was saved. Raises `CannotStart`."""
    loop, stop = asyncio.get_running_loop(), _stop_on_signals()
    async with contextlib.AsyncExitStack() as stack:
        store = stack.enter_context(open_store(config.data_dir, Worker(loop.call_soon_threadsafe)))
        hub = Hub(loop, store, SystemRandom(), solo=config.solo, wall_clock=time.time)
        sessions = Sessions(loop, hub, config.max_rate, tcp.raise_descriptor_limit())
        stack.push_async_callback(_last_goodbyes, sessions)
        try:
            listening, doors = await _listen(config, sessions, stack)
            if config.child:
                obeying = _in_background(stack, obey_parent(listening, doors, stdout))
                obeying.add_done_callback(lambda _: stop.set())
            else:
                show_banner(listening.port, doors.ways_in, doors.ssh_fingerprint, stdout)
            await stop.wait()
        finally:  # even a start that failed has set the saved rooms going
            saved = sessions.shut_down()
    if saved:
        log.info("stopped; all games are saved")
    else:
        log.error("stopped while unable to save: games will resume as their players last saw them")
    return saved


async def _listen(
    config: ServerConfig, sessions: Sessions, stack: contextlib.AsyncExitStack
) -> tuple[Listening, OpenDoors]:
    """Opens every way in that was asked for, until `stack` closes."""
    certificate = None
    if config.tls_cert and config.tls_key:
        certificate = load_certificate(config.tls_cert, config.tls_key)
    own_key = None if config.solo else server_key(config.data_dir)
    fingerprint = own_key.fingerprint if own_key else None
    shown_key = certificate or own_key
    sessions.fingerprint = shown_key.fingerprint if shown_key else ""
    bind = tcp.LOOPBACK if config.local_game_port else config.bind
    listener = stack.enter_context(tcp.listen(bind, config.port))
    address, port = listener.getsockname()[:2]
    bound = address if bind else None

    name = None
    # A certified server is not announced: anyone can announce a name, so no authority signs one.
    if fingerprint and not certificate and (name := listed_name(bound, config.data_dir)):
        _in_background(stack, announce(name, fingerprint, bound, port))
    names = list(certificate.names) if certificate else []
    ways_in = Doors(
        hosts=names or tcp.reachable_at(config.bind),
        port=None if config.solo or config.local_game_port else port,
        tls=certificate is not None,
        listed_as=name,
    )
    doors = OpenDoors(config, sessions, ways_in, (fingerprint or "solo")[:_ID_LENGTH])
    stack.push_async_callback(doors.close_all)
    if not names:
        _in_background(stack, doors.follow_addresses())
    if config.ssh:
        await doors.open("ssh")
    if config.web:
        await doors.open("web")
    game = GamePort(sessions, shown_key.context if shown_key else None, tls_only=ways_in.tls)
    await stack.enter_async_context(accepting(listener, game.connection_from))
    return Listening(port, fingerprint, name), doors


def _in_background(
    stack: contextlib.AsyncExitStack, work: Coroutine[None, None, None]
) -> asyncio.Task[None]:
    """Runs `work` until `stack` closes. A fault in it is logged, and the games go on."""

    def log_fault(task: asyncio.Task[None]) -> None:
        if not task.cancelled() and task.exception():
            log.error("a fault beside the games", exc_info=task.exception())

    task = asyncio.create_task(work)
    task.add_done_callback(log_fault)
    stack.push_async_callback(asyncio.wait, [task])
    stack.callback(task.cancel)
    return task


async def _last_goodbyes(sessions: Sessions) -> None:
    """Gives clients a moment to read their last frame and hang up."""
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
