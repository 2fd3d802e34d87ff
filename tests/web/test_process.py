"""The door as `uno-server --web` starts it."""

import subprocess
import sys

import zxingcpp
from PIL import Image, ImageFilter
from yarl import URL

from tests.support.server_process import ServerProcess
from tests.web.phone import phone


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
