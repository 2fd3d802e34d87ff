"""A real `uno-client`, with pipes for a terminal, which makes it plain."""

import asyncio
import contextlib
import os
import re
import subprocess
import sys

CLIENT = [sys.executable, "-m", "uno_client"]
TURN = r"^(?:Type: |输入：|入力：)(.+?)(?: / .*)?$"


def run_client(script, *arguments, **environment):
    """Pipes a whole script in, and returns the exit status and the output."""
    done = subprocess.run(
        [*CLIENT, *map(str, arguments)],
        input=script if isinstance(script, bytes) else script.encode(),
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **environment},
        timeout=60,
    )
    assert done.stderr == b""
    return done.returncode, done.stdout.decode().replace("\r\n", "\n")


class PlainProcess:
    def __init__(self, process):
        self.process = process
        self.lines = []

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())

    async def expect(self, pattern):
        """Reads on to the next line that fits."""
        while True:
            try:
                line = await asyncio.wait_for(self.process.stdout.readline(), 30)
            except TimeoutError:
                line = None
            assert line, f"no {pattern!r} after {self.lines[-10:]}"
            self.lines.append(line.decode().rstrip())
            if found := re.search(pattern, self.lines[-1]):
                return found

    async def play_on(self, until):
        """Types the first thing that each turn offers, and answers the questions."""
        question = r"(Which colour|哪种颜色|何色)"
        while True:
            found = await self.expect(
                f"{TURN}|{question}|(?:whom: |换手牌：|交換しますか：)(\\d)|{until}"
            )
            if not any(found.groups()):
                return
            self.type(found[1] or found[3] or "blue")


@contextlib.asynccontextmanager
async def plain_client(*arguments, **options):
    process = await asyncio.create_subprocess_exec(
        *CLIENT,
        *map(str, arguments),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env={**os.environ, "PYTHONIOENCODING": "utf-8"},
        **options,
    )
    try:
        yield PlainProcess(process)
    finally:
        if process.returncode is None:
            process.kill()
        _output, errors = await process.communicate()
    assert errors == b""
