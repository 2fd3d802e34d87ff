"""The web door: one child process that serves the phones, and its private way into the game."""

import asyncio
import contextlib
import hmac
import ipaddress
import logging
import secrets
import subprocess
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator

from msgspec.structs import replace

from uno_protocol.child import Failed, Listening, WebSettings, read_report, to_line
from uno_protocol.listening import accepting
from uno_server import CannotStart
from uno_server.network import ServerConfig, tcp
from uno_server.network.connection import FrameConnection
from uno_server.network.sessions import Sessions

log = logging.getLogger(__name__)

# -P keeps Python from running a folder named uno_client in the working directory.
COMMAND = [sys.executable, "-P", "-m", "uno_client.web"]
_INTRODUCTION_BYTES = 128
_SECONDS_TO_START = 60
_SECONDS_TO_STOP = 2
CHECK_SECONDS, _MOST_UNANSWERED = 1.0, 5  # so a stuck door is replaced in about ten seconds
_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 0.5, 30


@contextlib.asynccontextmanager
async def open_web_door(
    config: ServerConfig, port: int, sessions: Sessions, server_id: str
) -> AsyncIterator[int]:
    """Yields the door's port, or raises `CannotStart`."""
    secret = secrets.token_hex(16)
    cert, key = (str(p.absolute()) if p else None for p in (config.tls_cert, config.tls_key))
    with tcp.listen(tcp.LOOPBACK, 0) as private:
        game_port = private.getsockname()[1]
        child = _Child(WebSettings(config.bind, port, server_id, game_port, secret, cert, key))
        async with contextlib.AsyncExitStack() as stack:
            phones = accepting(private, lambda _: PhoneConnection(sessions, secret))
            await stack.enter_async_context(phones)
            stack.push_async_callback(child.stop)
            port = await child.start()
            stack.callback(asyncio.create_task(child.keep_running()).cancel)
            yield port


class PhoneConnection(FrameConnection):
    """From the web door to the game. Its first line has the door's secret and a phone's address."""

    __slots__ = ("_introduction", "_secret")

    def __init__(self, sessions: Sessions, secret: str) -> None:
        super().__init__(sessions, tcp.LOOPBACK)
        self._secret = secret
        self._introduction: bytes | None = b""  # none once it has been accepted

    def data_received(self, data: bytes) -> None:
        if self._introduction is None or self.session.closing:
            super().data_received(data)
            return
        line, ended, frames = (self._introduction + data).partition(b"\n")
        if not ended and len(line) < _INTRODUCTION_BYTES:
            self._introduction = line
        elif address := self._address_in(line):
            self._introduction, self._address = None, address
            self._release()
            self._admit()
            super().data_received(frames)
        else:
            self.abort()

    def _address_in(self, line: bytes) -> str | None:
        secret, _, address = line.partition(b" ")
        with contextlib.suppress(ValueError):
            if hmac.compare_digest(secret, self._secret.encode()):
                ipaddress.ip_address(text := address.decode())
                return text
        return None


class _Child:
    """The door's process. It ends when its stdin closes, so it cannot outlive a killed server."""

    def __init__(self, settings: WebSettings) -> None:
        self._settings = settings
        self._running: tuple[Process, asyncio.Task[None]] | None = None

    async def start(self) -> int:
        try:
            async with asyncio.timeout(_SECONDS_TO_START):
                process = await _spawn()
                assert process.stdin and process.stdout and process.stderr
                self._running = process, asyncio.create_task(_log_lines(process.stderr))
                process.stdin.write(to_line(self._settings))
                report = read_report(await process.stdout.readline())
        except (OSError, RuntimeError, ValueError):
            report = Failed("other", "it ended or hung while starting")
        if isinstance(report, Listening):
            self._settings = replace(self._settings, port=report.port)
            return report.port
        assert isinstance(report, Failed)
        if report.kind == "port_busy":
            raise tcp.port_in_use(self._settings.port, "--web-port")
        raise CannotStart(f"The web door did not open ({report.problem})", "leave out --web")

    async def keep_running(self) -> None:
        while self._running:
            log.error("the web door %s: starting it again", await _failure(self._running[0]))
            await self._restart()

    async def _restart(self) -> None:
        delay = _FIRST_RETRY_SECONDS
        while True:
            await self.stop()
            await asyncio.sleep(delay)
            try:
                await self.start()
                return
            except CannotStart as error:
                log.error("%s: trying again", error.problem)
                delay = min(delay * 2, _LAST_RETRY_SECONDS)

    async def stop(self) -> None:
        if self._running:
            process, logging_task = self._running
            assert process.stdin
            process.stdin.close()
            await asyncio.wait([logging_task], timeout=_SECONDS_TO_STOP)  # ends with the process
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.wait()
            self._running = None


async def _failure(process: Process) -> str:
    """Waits until the door ends or stops answering the lines that it is sent, and says which."""
    assert process.stdin and process.stdout
    unanswered = 0  # counted, not timed: the whole computer may have been asleep
    while unanswered < _MOST_UNANSWERED:
        with contextlib.suppress(TimeoutError):
            status = await asyncio.wait_for(process.wait(), CHECK_SECONDS)
            return f"ended with status {status}"
        process.stdin.write(b"\n")
        unanswered += 1
        with contextlib.suppress(TimeoutError):
            if await asyncio.wait_for(process.stdout.read(4096), CHECK_SECONDS):
                unanswered = 0
    with contextlib.suppress(ProcessLookupError):
        process.kill()
    return "has stopped answering"


async def _spawn() -> Process:
    """Starts the door apart from the terminal, whose Ctrl-C is the server's to handle."""
    group = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)  # Windows has no sessions
    return await asyncio.create_subprocess_exec(
        *COMMAND, stdin=PIPE, stdout=PIPE, stderr=PIPE, start_new_session=True, creationflags=group
    )


async def _log_lines(stream: asyncio.StreamReader) -> None:
    while not stream.at_eof():
        with contextlib.suppress(ValueError):  # a line of over 64 kB, which is left out
            if line := await stream.readline():
                log.warning("web: %s", line.decode(errors="replace").rstrip())
