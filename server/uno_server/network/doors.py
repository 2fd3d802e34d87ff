"""Opening and closing the web and SSH doors, at the start or when a parent process asks."""

import asyncio
import contextlib
import importlib
import sys
import threading
from collections.abc import AsyncIterator

from msgspec.structs import replace

from uno_protocol import lan
from uno_protocol.child import Door, DoorSet, Failed, Listening, Report, read_set_door, to_line
from uno_protocol.messages import Doors
from uno_server import CannotStart
from uno_server.network import ServerConfig, tcp
from uno_server.network.console import BackgroundWriter
from uno_server.network.sessions import Sessions
from uno_server.network.web_door import open_web_door


class OpenDoors:
    """Keeps every player told of the `ways_in`, which begin with the game's own port alone."""

    def __init__(
        self, config: ServerConfig, sessions: Sessions, ways_in: Doors, server_id: str
    ) -> None:
        self.ways_in = ways_in
        self.ssh_fingerprint = ""
        self._config = config
        self._sessions = sessions
        self._server_id = server_id
        self._open: dict[Door, tuple[int, contextlib.AsyncExitStack]] = {}
        self._tell()

    async def open(self, door: Door, *, or_any_port: bool = False) -> int:
        """Returns the door's port, or raises `CannotStart`."""
        if door not in self._open:
            opener = self._web if door == "web" else self._ssh
            wanted = self._config.web_port if door == "web" else self._config.ssh_port
            stack = contextlib.AsyncExitStack()
            try:
                port = await stack.enter_async_context(opener(wanted))
            except CannotStart as error:
                if not (or_any_port and error.kind == "port_busy"):
                    raise
                port = await stack.enter_async_context(opener(0))
            self._open[door] = port, stack
            self._tell()
        return self._open[door][0]

    async def close(self, door: Door) -> None:
        if door in self._open:
            _, stack = self._open.pop(door)
            self._tell()
            await stack.aclose()

    async def close_all(self) -> None:
        await asyncio.gather(*map(self.close, list(self._open)))

    async def follow_addresses(self) -> None:
        while True:
            await asyncio.sleep(lan.RECHECK_SECONDS)
            hosts = await asyncio.to_thread(tcp.reachable_at, self._config.bind)
            self.ways_in = replace(self.ways_in, hosts=hosts)
            self._tell()

    def _tell(self) -> None:
        ports = {door: port for door, (port, _) in self._open.items()}
        self.ways_in = replace(self.ways_in, ssh_port=ports.get("ssh"), web_port=ports.get("web"))
        self._sessions.tell_doors(self.ways_in)

    def _web(self, port: int) -> contextlib.AbstractAsyncContextManager[int]:
        return open_web_door(self._config, port, self._sessions, self._server_id)

    @contextlib.asynccontextmanager
    async def _ssh(self, port: int) -> AsyncIterator[int]:
        if sys.platform == "win32":
            remedy = "leave out --ssh, or run under WSL"
            raise CannotStart("The SSH door needs Linux or macOS", remedy, "unsupported")
        await asyncio.to_thread(importlib.import_module, "asyncssh")  # too slow for the loop
        from uno_server.network.ssh.door import SshDoor, authorized_keys, host_key

        listed = self._config.ssh_authorized_keys
        allowed = authorized_keys(listed) if listed else None
        key = await asyncio.to_thread(host_key, self._config.data_dir)
        door = SshDoor(self._sessions, key, allowed, self._config.ssh_max_guests)
        self.ssh_fingerprint = key.get_fingerprint()
        with tcp.listen(self._config.bind, port, "--ssh-port") as listener:
            async with door.open(listener):
                yield listener.getsockname()[1]


async def obey_parent(listening: Listening, doors: OpenDoors, stdout: BackgroundWriter) -> None:
    """Opens and closes doors as the parent process asks. Returns when stdin closes."""
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[bytes]()

    def read_stdin() -> None:
        """Runs in a thread, since Windows' loop cannot wait on stdin."""
        with contextlib.suppress(RuntimeError):  # the loop has already ended
            # Unbuffered: a buffer's lock, held by this thread, would upset Python's exit.
            with contextlib.suppress(OSError), open(0, "rb", 0, closefd=False) as stdin:
                for line in stdin:
                    loop.call_soon_threadsafe(lines.put_nowait, line)
            loop.call_soon_threadsafe(lines.put_nowait, b"")

    stdout.write(to_line(listening).decode())
    threading.Thread(target=read_stdin, daemon=True).start()
    while line := await lines.get():
        stdout.write(to_line(await _answer(line, doors)).decode())


async def _answer(line: bytes, doors: OpenDoors) -> Report:
    try:
        request = read_set_door(line)
    except ValueError as error:
        return Failed("other", str(error))
    if not request.open:
        await doors.close(request.door)
        return DoorSet(request.door, None)
    try:
        # A player has no way to choose another port, and the invitation shows whichever it is.
        return DoorSet(request.door, await doors.open(request.door, or_any_port=True))
    except CannotStart as error:
        return Failed(error.kind, error.problem)
