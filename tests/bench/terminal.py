"""A program in a real pty, with a stopwatch on what it writes."""

import os
import select
import subprocess
import sys
import tempfile
import termios
import time

CLIENT = [sys.executable, "-m", "uno_client", "--name", "Mei"]


class Terminal:
    def __init__(self, command, home=None, size=(80, 24)):
        self._own_home = tempfile.TemporaryDirectory()
        home = str(home or self._own_home.name)
        environment = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
        environment |= {"UNO_DISCOVERY": "0", "XDG_DATA_HOME": home, "XDG_CONFIG_HOME": home}
        self.screen, theirs = os.openpty()
        termios.tcsetwinsize(theirs, size[::-1])
        self._began = time.perf_counter()
        self.process = subprocess.Popen(
            command, stdin=theirs, stdout=theirs, stderr=theirs, env=os.environ | environment
        )
        os.close(theirs)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        while self.process.poll() is None:
            self.drain(0.01)
        os.close(self.screen)
        self._own_home.cleanup()

    def seconds_until(self, words):
        """Since the program was started."""
        written = b""
        while words.encode() not in written:
            assert select.select([self.screen], [], [], 20)[0], written[-500:]
            written += os.read(self.screen, 65536)
        return time.perf_counter() - self._began

    def drain(self, quiet_seconds):
        """How many bytes come before a silence that long, and when the last of them did."""
        count, last = 0, None
        while select.select([self.screen], [], [], quiet_seconds)[0]:
            try:
                count += len(os.read(self.screen, 65536))
            except OSError:  # it has exited
                break
            last = time.perf_counter()
        return count, last

    def writes_during(self, seconds):
        """When each came, and its size."""
        writes, end = [], time.perf_counter() + seconds
        while select.select([self.screen], [], [], max(0, end - time.perf_counter()))[0]:
            writes.append((time.perf_counter(), len(os.read(self.screen, 65536))))
        return writes

    def press(self, keys, quiet_seconds=0.05):
        """The seconds until the answer's last byte, and its size."""
        began = time.perf_counter()
        os.write(self.screen, keys)
        assert select.select([self.screen], [], [], 5)[0], "the key had no answer"
        count, last = self.drain(quiet_seconds)
        return last - began, count
