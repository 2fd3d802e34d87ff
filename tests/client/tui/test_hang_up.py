import signal
import subprocess
import sys

import pytest

STUCK_APP = """
import asyncio, threading
from uno_client.tui.main import _run

class App:
    async def run_async(self):
        print("stuck", flush=True)
        threading.Event().wait(20)

asyncio.run(_run(App()))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no hang-up signal")
def test_a_client_whose_terminal_is_gone_ends_even_if_its_loop_is_stuck():
    command = [sys.executable, "-c", STUCK_APP]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as client:
        client.stdout.readline()
        client.send_signal(signal.SIGHUP)
        assert client.wait(10) == 128 + signal.SIGHUP
