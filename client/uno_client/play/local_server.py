"""A server as a child process, for a solo or hosted game. It ends when this process does."""

import asyncio
import contextlib
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable

from uno_client.errors import AlreadyServing, DamagedSave, DoorFailed, LocalServerFailed
from uno_client.net.address import Address
from uno_client.net.transports import Streams, TcpRoute, open_streams
from uno_protocol.child import Door, Failed, Listening, Report, SetDoor, read_report, to_line
from uno_protocol.lan import HOST_NAME_VARIABLE

_SECONDS_TO_STOP = 5
_FAILURES = {"folder_busy": AlreadyServing, "port_busy": AlreadyServing, "damaged": DamagedSave}


class LocalServer:
    """Starts the server at once. It is also a `Route`, whose `dial` restarts a dead server."""

    can_redial = True

    def __init__(self, *arguments: str, host_name: str = "", doors: Iterable[Door] = ()) -> None:
        # -P keeps Python from running a folder named uno_server in the current directory.
        self._command = [sys.executable, "-P", "-m", "uno_server", "--child", *arguments]
        self._variables = {HOST_NAME_VARIABLE: host_name, "PYTHONIOENCODING": "utf-8"}
        self._doors = set(doors)
        # Its pipes are used from threads, which finish an exchange even if the caller is cancelled.
        self._pipes = threading.Lock()
        self._spawn()

    def __str__(self) -> str:
        return "localhost"

    async def listening(self) -> Listening:
        """Waits until the server listens. Raises `LocalServerFailed`."""
        return await asyncio.to_thread(self._wait_for_start)

    async def dial(self) -> Streams:
        if self._listening and self._process.poll() is not None:
            self.stop()
            self._spawn()
        listening = await self.listening()
        address = Address("127.0.0.1", listening.port)
        return await (TcpRoute(address).dial() if listening.fingerprint else open_streams(address))

    async def set_door(self, door: Door, open: bool) -> None:
        """Opens or shuts a door, and keeps it so after a restart. Raises `DoorFailed`."""
        await asyncio.to_thread(self._set_door, door, open)

    def stop(self) -> None:
        assert self._process.stdin and self._process.stdout
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        try:
            self._process.wait(_SECONDS_TO_STOP)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        with self._pipes:
            self._process.stdout.close()
            self._log.close()

    def _spawn(self) -> None:
        self._listening: Listening | None = None
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (lives as long as the process)
        self._process = subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=os.environ | self._variables,
            # The terminal's Ctrl-C and Ctrl-Z are for the client alone.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def _wait_for_start(self) -> Listening:
        with self._pipes:
            if self._listening is None:
                report = self._exchange()
                if isinstance(report, Failed):
                    raise _FAILURES.get(report.kind, LocalServerFailed)(report.problem)
                assert isinstance(report, Listening)
                self._listening = report
                for door in self._doors:  # one that fails is left out of the invitation
                    self._exchange(SetDoor(door, True))
            return self._listening

    def _set_door(self, door: Door, open: bool) -> None:
        self._wait_for_start()
        with self._pipes:
            if isinstance(report := self._exchange(SetDoor(door, open)), Failed):
                raise DoorFailed(report.problem)
            self._doors = self._doors | {door} if open else self._doors - {door}

    def _exchange(self, order: SetDoor | None = None) -> Report:
        assert self._process.stdin and self._process.stdout
        try:
            if order:
                self._process.stdin.write(to_line(order))
                self._process.stdin.flush()
            return read_report(self._process.stdout.readline())
        except (OSError, ValueError):
            return Failed("other", self._last_words())

    def _last_words(self) -> str:
        """Why the server ended without a report: the last line of its log, if there is one."""
        if self._log.closed:
            return "it was stopped"
        self._log.seek(0)
        lines = self._log.read().decode(errors="replace").splitlines()
        return lines[-1] if lines else "it ended at once"
