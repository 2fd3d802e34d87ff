"""The process that runs one bot file: batches of turns come in, and their answers go out.

It is told one seat's view and nothing else. It ends with its parent, whatever the file is doing.
"""

import contextlib
import faulthandler
import io
import itertools
import os
import random
import re
import reprlib
import signal
import sys
import threading
import time
import traceback
import types
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO, Any, Literal, NoReturn

from msgspec import Struct, msgpack

from uno_client.bot.turn import BotMove, Turn, move_for
from uno_protocol.events import Dealt, Event
from uno_protocol.framing import HEADER
from uno_protocol.settings import Rules

TURN_SECONDS = 2
_LOAD_SECONDS = 8  # a large library takes seconds to import
_PRINTED_LENGTH = 2000  # kept of what a turn prints
LAST_FAULTS = ("stuck", "slow", "memory", "died")  # after which a bot cannot go on
_TICK_SECONDS = 0.05


class WorkerSetup(Struct):
    rules: Rules
    seed: str


class TurnRequest(Struct, array_like=True, gc=False):
    game: int | None  # tells apart the games played in step; none if the turn has all its history
    turn: Turn
    listen: bool  # send back what is printed


class Fault(Struct, frozen=True, tag=True):
    kind: Literal[
        "syntax", "full_width", "encoding", "no_choose", "raised", "input", "exit", "no_answer",
        "bad_answer", "refused", "stuck", "slow", "memory", "died",
    ]  # fmt: skip
    line: int | None = None
    detail: str = ""


class Loaded(Struct, tag=True):
    line: int | None  # of `def choose`


class Busy(Struct, tag=True):
    """Sent while a turn takes long, so that the place is known if the process must be ended."""

    question: int
    line: int | None
    stuck: bool


class Answers(Struct, tag=True):
    moves: list[BotMove | Fault]
    printed: dict[int, str]  # by the question's index


def write_frame(pipe: IO[bytes], message: object) -> None:
    body = msgpack.encode(message)
    pipe.write(HEADER.pack(len(body)) + body)
    pipe.flush()


def read_frame(pipe: IO[bytes]) -> bytes:
    """Waits for the next frame's body, which is empty once the other side has gone."""
    header = pipe.read(HEADER.size)
    return pipe.read(*HEADER.unpack(header)) if len(header) == HEADER.size else b""


class _Printed(io.StringIO):
    """Keeps only the start of what is written."""

    def write(self, text: str) -> int:
        super().write(text[: _PRINTED_LENGTH - self.tell()])
        return len(text)


class _FileRunner:
    def __init__(self, path: str) -> None:
        self._path = path
        self._question: int | None = None  # being answered; -1 while the file is loaded
        self._asked = 0
        self._writing = threading.Lock()
        self._input, self._output = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in range(3):  # whatever the file prints or reads, the pipes stay ours
            os.dup2(nowhere, descriptor)

    def run(self) -> None:
        threading.Thread(target=self._watch, daemon=True).start()
        setup = msgpack.decode(read_frame(self._input), type=WorkerSetup)
        _seed_random(setup.seed)
        self._question = -1
        choose, self._question = self._load(), None
        if isinstance(choose, Fault):
            return self._send(choose)
        self._send(Loaded(getattr(getattr(choose, "__code__", None), "co_firstlineno", None)))
        histories: dict[int | None, list[Event]] = {}
        read = msgpack.Decoder(list[TurnRequest]).decode
        while body := read_frame(self._input):
            answers = Answers([], {})
            for self._question, question in enumerate(read(body)):
                self._asked += 1
                turn, news = question.turn, question.turn.history
                if question.game is None or (news and type(news[0]) is Dealt):
                    histories[question.game] = []
                history = histories.setdefault(question.game, [])
                history += news
                turn.history, turn.rules = history.copy(), setup.rules
                if question.listen:
                    printed = _Printed()
                    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
                        answers.moves.append(self._ask(choose, turn))
                    answers.printed[self._question] = _encodable(printed.getvalue())
                else:
                    answers.moves.append(self._ask(choose, turn))
            self._question = None
            self._send(answers)
        return None

    def _load(self) -> Callable[[Turn], object] | Fault:
        module = sys.modules["bot"] = types.ModuleType("bot")
        module.__file__ = self._path
        sys.path.append(str(Path(self._path).parent))  # last, so a random.py there hides nothing
        sys.dont_write_bytecode = True
        try:
            exec(compile(Path(self._path).read_bytes(), self._path, "exec"), vars(module))
        except BaseException as error:
            return self._fault(error)
        choose: Callable[[Turn], object] | None = getattr(module, "choose", None)
        return choose if callable(choose) else Fault("no_choose")

    def _ask(self, choose: Callable[[Turn], object], turn: Turn) -> BotMove | Fault:
        try:
            answer = choose(turn)
            if answer is None:
                return Fault("no_answer")
            return move_for(answer, turn) or Fault("bad_answer", None, reprlib.repr(answer))
        except BaseException as error:
            return self._fault(error)

    def _fault(self, error: BaseException) -> Fault:
        line = self._line_in(reversed([*traceback.walk_tb(error.__traceback__)]))
        match error:
            # Python finds null bytes in UTF-16, and bytes that it cannot decode in Shift JIS.
            case SyntaxError() | ValueError() if not line and re.search("null b|utf-8", str(error)):
                return Fault("encoding")
            case SyntaxError() if error.filename == self._path:
                wide = re.search(r"U\+(30|FF|201)", error.msg)  # what an input method types
                return Fault("full_width" if wide else "syntax", error.lineno, error.msg)
            case SystemExit():
                return Fault("exit", line)
            case EOFError():
                return Fault("input", line)
            case MemoryError():
                return Fault("memory", line)
        return Fault("raised", line, _encodable(f"{type(error).__name__}: {error}"[:200]))

    def _line_in(self, frames: Iterable[tuple[types.FrameType, int]]) -> int | None:
        """The line number of the first of `frames` that is in the bot's own file."""
        return next((n for frame, n in frames if frame.f_code.co_filename == self._path), None)

    def _watch(self) -> None:
        """Tells the parent where a long turn has got to, and ends the process if it is stuck."""
        main, before, seconds = threading.main_thread().ident or 0, None, 0.0
        for count in itertools.count():
            began = time.monotonic()
            if count % 20 == 0:
                # One long call into C would stop this thread too. This timer needs no thread.
                # It is given a descriptor, as `sys.stderr` has none while prints are collected.
                faulthandler.dump_traceback_later(2 * _LOAD_SECONDS, exit=True, file=2)
            time.sleep(_TICK_SECONDS)
            now = question, _asked = self._question, self._asked
            if question is None or now != before:
                before, seconds = now, 0
                continue
            seconds += min(time.monotonic() - began, 0.5)  # a longer tick means the computer slept
            stuck = seconds > (_LOAD_SECONDS if question < 0 else TURN_SECONDS)
            line = self._line_in(traceback.walk_stack(sys._current_frames()[main]))
            self._send(Busy(question, line, stuck))
            if stuck:
                _end()

    def _send(self, message: Loaded | Fault | Busy | Answers) -> None:
        try:
            with self._writing:
                write_frame(self._output, message)
        except OSError:
            _end()


def _seed_random(seed: str) -> None:
    """Makes `random` repeatable, even for a file that calls `random.seed()` or `Random()`."""
    seeds, set_seed = random.Random(seed), random.Random.seed

    def repeatable(self: random.Random, a: Any = None, version: int = 2) -> None:
        set_seed(self, seeds.random() if a is None else a, version)

    random.Random.seed = repeatable  # type: ignore[method-assign]
    random.seed = random.seed.__self__.seed  # type: ignore[attr-defined]
    random.seed(seed)


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _end() -> NoReturn:
    """Ends this process, with any threads and programs that the file has started."""
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)


def main() -> NoReturn:
    try:
        _FileRunner(sys.argv[1]).run()
    finally:
        _end()


if __name__ == "__main__":
    main()
