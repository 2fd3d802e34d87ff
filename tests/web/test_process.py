"""The door as `uno-server --web` starts it."""

import subprocess
import sys
from types import SimpleNamespace

import zxingcpp
from PIL import Image, ImageFilter
from yarl import URL

from tests.support.local_sessions import eventually
from tests.support.server_process import ServerProcess
from tests.web.phone import phone
from uno_protocol.child import Listening, WebSettings, read_report, to_line
from uno_server.network import web_door


def picture_of(rows):
    """As a terminal draws half blocks, and a camera sees them: askew and soft."""
    halves = [[cell in inked for cell in row] for row in rows for inked in ("▀█", "▄█")]
    pixels = bytes(0 if dark else 255 for row in halves for dark in row)
    picture = Image.frombytes("L", (len(halves[0]), len(halves)), pixels)
    picture = picture.resize((9 * picture.width, 10 * picture.height), Image.Resampling.NEAREST)
    return picture.rotate(12, expand=True, fillcolor=30).filter(ImageFilter.GaussianBlur(1.5))


async def test_the_code_that_the_server_prints_leads_to_its_lobby(tmp_path):
    with ServerProcess(tmp_path, "--web", "--web-port", 0) as server:
        printed = server.from_banner(r"(?s)camera:\n(.*)The web door")
        rows = [row[4:] for row in printed.splitlines()]
        (code,) = zxingcpp.read_barcodes(picture_of(rows))
        url = URL(code.text)
        assert url.host == "127.0.0.1"
        async with phone(url.port, "Robin", url.path) as robin:
            await robin.sees("No rooms yet.")
            server.kill()
            await robin.until(lambda: robin.socket.closed)


def test_started_by_hand_it_says_how_it_is_started():
    ran = subprocess.run(
        [sys.executable, "-m", "uno_client.web"], input="", capture_output=True, text=True
    )
    assert (ran.returncode, ran.stdout) == (1, "")
    assert "uno-server --web" in ran.stderr


STICKING_DOOR = """
import sys, time
for _ in range(12):
    sys.stdin.readline()
    print('{"type": "listening", "port": 1}', flush=True)
print("stuck", file=sys.stderr, flush=True)
time.sleep(60)
"""


async def test_a_door_that_stops_answering_is_replaced(monkeypatch, caplog):
    monkeypatch.setattr(web_door, "COMMAND", [sys.executable, "-S", "-c", STICKING_DOOR])
    monkeypatch.setattr(web_door, "CHECK_SECONDS", 0.05)
    config = SimpleNamespace(bind="127.0.0.1", tls_cert=None, tls_key=None)
    async with web_door.open_web_door(config, 0, None, "ab"):
        await eventually(lambda: len(caplog.messages) >= 2)  # the new one sticks too
    assert caplog.messages[:2] == [
        "web: stuck",
        "the web door has stopped answering: starting it again",
    ]


def test_the_door_answers_each_line_of_the_server():
    settings = to_line(WebSettings("127.0.0.1", 0, "ab", 1, "secret"))
    ran = subprocess.run(web_door.COMMAND, input=settings + b"\n\n", capture_output=True)
    assert [type(read_report(line)) for line in ran.stdout.splitlines()] == [Listening] * 3
