"""A real `uno-server` process on loopback."""

import os
import re
import subprocess
import sys
from pathlib import Path

from uno_client.net.address import Address


class ServerProcess:
    """Use it in `with`. Started again, it takes the same port and data folder."""

    def __init__(self, folder, *arguments, **popen_options):
        self.folder = Path(folder)
        self.data_dir = self.folder / "data"
        self.arguments = [str(argument) for argument in arguments]
        self.popen_options = popen_options
        self.port = 0

    @property
    def address(self):
        return Address("127.0.0.1", self.port)

    @property
    def web_port(self):
        return int(self.from_banner(r"https?://\S+:(\d+)/"))

    def from_banner(self, pattern):
        """Its first group. Reads on as far as it has to."""
        while not (found := re.search(pattern, self.banner)):
            self.banner += (line := self.process.stdout.readline())
            assert line, f"no {pattern} in the banner"
        return found[1]

    def log(self):
        return (self.folder / "server.log").read_text("utf-8")

    def start(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        command = [sys.executable, "-m", "uno_server", "--bind", "127.0.0.1"]
        command += ["--port", str(self.port), "--data-dir", str(self.data_dir), *self.arguments]
        with (self.folder / "server.log").open("a") as log:
            self.process = subprocess.Popen(
                command,
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
                env={**os.environ, "UNO_DISCOVERY": "0", "PYTHONIOENCODING": "utf-8"},
                **self.popen_options,
            )
        self.banner = self.process.stdout.readline()
        listening = re.search(r"port (\d+)", self.banner)
        assert listening, f"the server did not start: {self.log()}"
        self.port = int(listening[1])
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        if not self.process.stdout.closed:
            self.kill()
