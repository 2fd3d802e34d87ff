"""A server as a child process, for a solo or hosted game. It ends when this process does."""

import asyncio
import os
import re
import subprocess
import sys
import tempfile

from uno_client.errors import AlreadyServing, DoorFailed, LocalServerFailed
from uno_client.net.address import Address
from uno_client.net.transports import Streams, TcpRoute
from uno_protocol.child import Door
from uno_protocol.lan import HOST_NAME_VARIABLE

_SECONDS_TO_STOP = 5


def _failure(sentence: str) -> LocalServerFailed:
    """The server's remedies name its own options, which a player here cannot give it."""
    if re.match(r"Another uno-server |Port \d+ is in use", sentence):
        return AlreadyServing(sentence)
    return LocalServerFailed(re.sub(r", or choose another --[\w-]+", "", sentence))


class LocalServer:
    """Starts at once. As a route, it starts the server again should that ever die."""

    can_redial = True

    def __init__(self, *arguments: str, host_name: str = "") -> None:
        # -P: a folder named uno_server where the player stands is not ours to run.
        self._command = [sys.executable, "-P", "-m", "uno_server", "--child", *arguments]
        self._variables = {HOST_NAME_VARIABLE: host_name, "PYTHONIOENCODING": "utf-8"}
        self.listed_as: str | None = None  # on the LAN, once it listens
        self._spawn()

    def __str__(self) -> str:
        return "localhost"

    def _spawn(self) -> None:
        self._port: int | None = None
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 (lives as long as the process)
        self._process = subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            env=os.environ | self._variables,
            start_new_session=True,  # the terminal's Ctrl-C is the client's to handle
        )

    async def address(self) -> Address:
        """Waits until it listens. Raises `LocalServerFailed`."""
        if self._port is None:
            assert self._process.stdout
            banner = await asyncio.to_thread(self._process.stdout.readline)
            if not (listening := re.search(rb"port (\d+)", banner)):
                self._errors.seek(0)
                lines = self._errors.read().decode(errors="replace").splitlines()
                raise _failure("".join(lines[-1:]).removeprefix("uno-server: "))
            self._port = int(listening[1])
            if listed := re.search(rb'listed as "(.+)"', banner):
                self.listed_as = listed[1].decode()
        return Address("127.0.0.1", self._port)

    async def dial(self) -> Streams:
        if self._port is not None and self._process.poll() is not None:
            self.stop()
            self._spawn()
        return await TcpRoute(await self.address()).dial()

    async def set_door(self, door: Door, open: bool) -> None:
        """Raises `DoorFailed`."""
        raise DoorFailed("this server takes no orders yet")

    def stop(self) -> None:
        if self._errors.closed:
            return
        try:
            self._process.communicate(timeout=_SECONDS_TO_STOP)  # closes its stdin
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.communicate()
        self._errors.close()
