"""Starts a bot file's process, asks it for moves, and ends it if it is too slow or too large."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import psutil
from msgspec import DecodeError, msgpack

from uno_client.bot import worker
from uno_client.bot.worker import Answers, Busy, Fault, Loaded, WorkerSetup, read_frame, write_frame
from uno_protocol.settings import Rules

MEMORY_MB = 300
AVERAGE_MS = 5  # that a turn may keep the arena waiting
_SPARE_SECONDS = 3  # on top of that average
_START_SECONDS = 60.0  # a hundred may start at once; the worker limits its file's loading
_TICK_SECONDS = 0.05
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # so that sets keep their order from run to run
    "PYTHONIOENCODING": "utf-8:replace",
}
_read_reply = msgpack.Decoder(Loaded | Fault | Busy | Answers).decode


class BotStopped(Exception):
    """The bot cannot go on. `question` is its place in the batch, if that is known."""

    def __init__(self, fault: Fault, question: int | None = None) -> None:
        self.fault, self.question = fault, question


class BotProcess:
    """One file's process. Starting it and `send` do not wait, so that many can work at once."""

    def __init__(self, path: Path, rules: Rules, seed: str, average_ms: int) -> None:
        self.line: int | None = None  # of `def choose`
        self._seconds_a_turn = average_ms / 1000
        self._seconds_left = _START_SECONDS
        self._awaited = False
        self._verdict = Fault("died")  # why the process ended, once it has
        # -P keeps the current folder, where a pupil's random.py may be, off the module path.
        command = [sys.executable, "-P", "-m", worker.__name__, str(path.absolute())]
        self._child = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ENVIRONMENT,
            # Its own group, so that Ctrl-C reaches only us.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._process = psutil.Process(self._child.pid)
        self._write(WorkerSetup(rules, seed))

    def wait_until_loaded(self) -> None:
        """Raises `BotStopped` if the file cannot be loaded."""
        reply = self._reply()
        assert isinstance(reply, Loaded)
        self.line = reply.line
        with contextlib.suppress(psutil.Error):
            if sys.platform == "win32":  # a virtual environment's python.exe starts the real one
                self._process = next(iter(self._process.children()), self._process)

    def send(self, questions: Sequence[object]) -> None:
        """Sends a batch of turns, each with the fields of a `worker.TurnRequest`."""
        spare = min(self._seconds_left, _SPARE_SECONDS)
        self._seconds_left = spare + self._seconds_a_turn * len(questions)
        self._write(questions)

    def answers(self) -> Answers:
        """Waits for the answers to the batch last sent, or raises `BotStopped`."""
        reply = self._reply()
        assert isinstance(reply, Answers)
        return reply

    def _write(self, message: object) -> None:
        assert self._child.stdin
        with contextlib.suppress(OSError):  # it has ended, which reading its reply will show
            write_frame(self._child.stdin, message)

    def _reply(self) -> Loaded | Answers:
        assert self._child.stdout
        busy, self._awaited = Busy(-1, None, stuck=False), True
        try:
            while isinstance(reply := _read_reply(read_frame(self._child.stdout)), Busy):
                busy = reply
        except DecodeError:
            fault = Fault("stuck" if busy.stuck else self._verdict.kind, busy.line)
            raise BotStopped(fault, busy.question if busy.question >= 0 else None) from None
        finally:
            self._awaited = False
        if isinstance(reply, Loaded | Answers):
            return reply
        raise BotStopped(reply)

    def check(self) -> None:
        """Kills the process if it is too large or out of time. The watchdog calls it each tick."""
        self._seconds_left -= self._awaited * _TICK_SECONDS
        with contextlib.suppress(psutil.Error):
            too_large = self._process.memory_info().rss > MEMORY_MB << 20
            if too_large or self._seconds_left < 0:
                self._verdict = Fault("memory" if too_large else "slow")
                self._kill()

    def _kill(self) -> None:
        """Kills the process and any programs that it has started."""
        with contextlib.suppress(psutil.Error, OSError):
            if sys.platform == "win32":
                for process in psutil.Process(self._child.pid).children(recursive=True):
                    process.kill()
            else:
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.kill()

    def close(self) -> None:
        self._kill()
        with contextlib.suppress(OSError), self._child:  # closes the pipes, and waits
            pass


class BotProcesses:
    """Watches the processes that it has started, and ends them all when its block ends."""

    def __init__(self, average_ms: int = AVERAGE_MS) -> None:
        self._average_ms = average_ms
        self._running: list[BotProcess] = []
        self._lock, self._done = threading.Lock(), threading.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *_error: object) -> None:
        self._done.set()
        for process in self._running.copy():
            self.stop(process)

    def start(self, path: Path, rules: Rules, seed: str) -> BotProcess:
        self._running.append(process := BotProcess(path, rules, seed, self._average_ms))
        return process

    def stop(self, process: BotProcess) -> None:
        with self._lock:  # once it has been waited for, its id may be another's
            self._running.remove(process)
        process.close()

    def _watch(self) -> None:
        while not self._done.wait(_TICK_SECONDS):
            with self._lock:
                for process in self._running:
                    process.check()
