import os
import subprocess
import sys

import pytest

from tests.support.raw_client import raw_client
from uno_protocol.messages import Done
from uno_protocol.requests import Create, Leave
from uno_server.network.console import BackgroundWriter


def test_output_that_nobody_reads_is_bounded_and_its_loss_is_reported():
    reading, writing = os.pipe()
    console = BackgroundWriter(stream := os.fdopen(writing, "w"))
    for _ in range(5000):
        console.write("x" * 999 + "\n")
    with os.fdopen(reading) as output:
        kept = next(n for n, line in enumerate(output) if (last := line).startswith("("))
    console.close()
    stream.close()
    assert kept < 1200 and last.startswith(f"({5000 - kept} lines were dropped")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")
async def test_ctrl_s_holds_up_neither_the_games_nor_stopping(tmp_path):
    import termios

    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "uno_server", "--bind", "127.0.0.1", "--port", "0"]
    server = subprocess.Popen([*command, "--data-dir", tmp_path], stdout=terminal, stderr=terminal)
    try:
        port = int(os.read(screen, 1000).split(b"port ")[1].split(b".")[0])
        termios.tcflow(terminal, termios.TCOOFF)
        async with raw_client(("127.0.0.1", port)) as mei:
            await mei.hello()
            for ref, request in enumerate([Create, Leave, Create]):  # each is logged
                message = await mei.ask(request(ref=ref))
                while message != Done(ref):
                    message = await mei.next()
        server.terminate()
        assert server.wait(20) == 0
    finally:
        server.kill()
        os.close(screen), os.close(terminal)
