"""The real `ssh` program on loopback, with none of the user's own settings, keys or agent."""

import contextlib
import os
import shutil
import subprocess
import sys
import threading

import pyte
import pytest

from tests.support.local_sessions import eventually

needs_ssh = pytest.mark.skipif(
    sys.platform == "win32" or not (shutil.which("ssh") and shutil.which("ssh-keygen")),
    reason="needs OpenSSH's ssh and ssh-keygen, on Linux or macOS",
)


def new_key(path):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
    return path


class Guests(contextlib.ExitStack):
    """Ends every ssh that it has started."""

    def __init__(self, folder, port):
        super().__init__()
        self.folder, self.port = folder, port

    def ssh(self, login, *options, key="none", command=(), size=None):
        """With a `size`, on a terminal of that many columns and rows."""
        settings = {
            "UserKnownHostsFile": self.folder / "known_hosts",
            "GlobalKnownHostsFile": "/dev/null",
            "StrictHostKeyChecking": "accept-new",
            "IdentityAgent": "none",
            "IdentitiesOnly": "yes",
            "IdentityFile": key,
        }
        words = ["ssh", "-F", "/dev/null", "-p", str(self.port), "-l", login, *map(str, options)]
        words += [f"-o{name}={value}" for name, value in settings.items()]
        guest = Ssh([*words, "-tt" if size else "-T", "127.0.0.1", *command], size)
        self.callback(guest.vanish)
        return guest


class Ssh:
    def __init__(self, command, size):
        self.raw = b""
        self.screen = pyte.Screen(*size or (80, 24))
        self._stream = pyte.ByteStream(self.screen)
        self._drawn = 0
        self.reading = threading.Event()
        self.reading.set()
        if size:
            self._output, stdin = self._keys, stdout = os.openpty()
            self._set_size(*size)
        else:
            (stdin, self._keys), (self._output, stdout) = os.pipe(), os.pipe()
        # With no controlling terminal and no askpass, any prompt fails the login.
        self.process = subprocess.Popen(
            command,
            stdin=stdin,
            stdout=stdout,
            stderr=stdout,
            env={"PATH": os.environ["PATH"], "TERM": "xterm-256color", "LANG": "C.UTF-8"},
            start_new_session=True,
        )
        for descriptor in {stdin, stdout}:
            os.close(descriptor)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        with contextlib.suppress(OSError):
            while self.reading.wait() and (chunk := os.read(self._output, 65536)):
                self.raw += chunk

    def _set_size(self, columns, rows):
        import termios

        termios.tcsetwinsize(self._output, (rows, columns))

    def resize(self, columns, rows):
        import signal

        self.screen.resize(rows, columns)
        self._set_size(columns, rows)
        self.process.send_signal(signal.SIGWINCH)

    @property
    def text(self):
        return self.raw.decode(errors="replace")

    def rows(self):
        fresh = self.raw[self._drawn :]
        self._drawn += len(fresh)
        self._stream.feed(fresh)
        cells, screen = self.screen.buffer, self.screen
        return [
            "".join(cells[y][x].data for x in range(screen.columns)) for y in range(screen.lines)
        ]

    def type(self, keys):
        os.write(self._keys, keys if isinstance(keys, bytes) else keys.encode())
        return self

    async def says(self, text):
        await eventually(lambda: text in self.text or not self._reader.is_alive())
        assert text in self.text
        return self

    async def shows(self, text):
        """Its column and row, counting from 1."""
        return await eventually(
            lambda: next(
                ((row.index(text) + 1, y) for y, row in enumerate(self.rows(), 1) if text in row),
                None,
            )
        )

    async def status(self):
        await eventually(lambda: self.process.poll() is not None and not self._reader.is_alive())
        return self.process.returncode

    def vanish(self):
        if self._keys is not None:
            self.process.kill()
            self.process.wait()
            self.reading.set()
            self._reader.join()
            for descriptor in {self._keys, self._output}:
                os.close(descriptor)
            self._keys = None
