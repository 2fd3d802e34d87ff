"""A server as a child process, for a solo or hosted game. It ends when this process does."""

import asyncio
import re
import subprocess
import sys
import tempfile

from uno_client.address import Address
from uno_client.errors import LocalServerFailed
from uno_client.routes import Streams, TcpRoute

_SECONDS_TO_STOP = 5


class LocalServer:
    """Starts at once. As a route, it starts the server again should that ever die."""

    can_redial = True

    def __init__(self, *arguments: str) -> None:
        # -P: a folder named uno_server where the player stands is not ours to run.
        self._command = [sys.executable, "-P", "-m", "uno_server", "--child", *arguments]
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
                raise LocalServerFailed("".join(lines[-1:]).removeprefix("uno-server: "))
            self._port = int(listening[1])
        return Address("127.0.0.1", self._port)

    async def dial(self) -> Streams:
        if self._port is not None and self._process.poll() is not None:
            self.stop()
            self._spawn()
        return await TcpRoute(await self.address()).dial()

    def stop(self) -> None:
        if self._errors.closed:
            return
        try:
            self._process.communicate(timeout=_SECONDS_TO_STOP)  # closes its stdin
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.communicate()
        self._errors.close()
