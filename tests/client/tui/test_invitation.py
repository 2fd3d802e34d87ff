import pytest
import zxingcpp
from PIL import Image

from tests.support.online import host_on_loopback
from tests.support.textual_client import textual_client
from uno_client.files.preferences import load_preferences
from uno_protocol.messages import Doors
from uno_protocol.requests import Create


def photograph(client):
    """The screen's half blocks and coloured spaces, as a camera would see them."""
    strips = client._strips()
    picture = Image.new("L", (strips[0].cell_length, 2 * len(strips)))
    for y, strip in enumerate(strips):
        cells = [(cell, part.style) for part in strip for cell in part.text]
        for x, (cell, style) in enumerate(cells):
            for half, inked in enumerate(("▀█", "▄█")):
                color = style.color if cell in inked else style.bgcolor
                picture.putpixel((x, 2 * y + half), color.get_truecolor().green)
    return picture.resize((picture.width * 4, picture.height * 4), Image.Resampling.NEAREST)


@pytest.mark.parametrize(
    ("size", "ascii", "name", "path"),
    [
        ((80, 24), False, "4821", "4821"),
        ((42, 30), False, "名" * 24, ""),
        ((80, 40), True, "7", "7"),
    ],
)
async def test_every_player_gets_every_way_in_and_a_code_that_scans(
    server, friend, size, ascii, name, path
):
    await friend("Ravi", Create(name))
    async with textual_client(address=server.address, room=name, size=size, ascii=ascii) as mei:
        await mei.reaches("WaitingRoom")
        mei.state.doors = Doors(["192.168.100.200"], 7108, ssh_port=7122, web_port=7109)
        mei.press("i")
        await mei.sees("Invite friends", "Copy")
        (code,) = zxingcpp.read_barcodes(picture := photograph(mei))
        corner = code.position.top_left
        assert picture.getpixel((corner.x + 2, corner.y + 2)) == 0  # zxing reads white on black too
        assert code.text == f"http://192.168.100.200:7109/{path}"
        assert mei.shows("ssh -p 7122") and not mei.shows("Let phones in")


async def test_a_host_opens_the_web_door_with_a_key_after_one_warning(monkeypatch):
    host_on_loopback(monkeypatch)
    async with textual_client() as mei:
        mei.press("h")
        await mei.sees("i let phones in")
        mei.press("i", "tab", "w")  # with no key between them, so quickly, they would be a word
        await mei.sees("plain http", "► Cancel")
        mei.press("up", "enter")
        await mei.sees("http://127.0.0.1:", "Close the web door")
    assert load_preferences().doors == ["web"]
