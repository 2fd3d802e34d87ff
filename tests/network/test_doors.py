"""Opening and closing doors, from the command line and from a parent process."""

import contextlib
import socket
import subprocess
import sys

import psutil
import pytest

from tests.support.local_sessions import eventually
from tests.support.raw_client import raw_client
from tests.support.server_process import ServerProcess
from tests.support.world import FakeTransport
from uno_protocol.child import DoorSet, Failed, SetDoor, WebSettings, read_report, to_line
from uno_protocol.codec import decode_message, encode
from uno_protocol.framing import FrameReader
from uno_protocol.messages import Doors, Welcome
from uno_protocol.requests import Hello
from uno_server.network.banner import banner
from uno_server.network.server_key import server_key
from uno_server.network.web_door import PhoneConnection

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="the SSH door is POSIX-only")


@contextlib.contextmanager
def child_server(folder, *arguments):
    command = [sys.executable, "-m", "uno_server", "--child", "--bind", "127.0.0.1"]
    command += ["--port", "0", "--data-dir", folder, *map(str, arguments)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        child.first = read_report(child.stdout.readline())
        yield child


def ask(child, request):
    child.stdin.write(to_line(request))
    child.stdin.flush()
    return read_report(child.stdout.readline())


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_a_child_reports_its_key_and_names_the_kind_of_a_failure(tmp_path):
    with child_server(tmp_path) as child:
        assert child.first.fingerprint == server_key(tmp_path).fingerprint
        with child_server(tmp_path) as same_folder:
            assert same_folder.first.kind == "folder_busy"
        with child_server(tmp_path / "other", "--port", child.first.port) as second:
            assert second.first == Failed("port_busy", f"Port {child.first.port} is in use")
    assert (child.returncode, second.returncode) == (0, 1)


@pytest.mark.parametrize("door", ["web", pytest.param("ssh", marks=posix_only)])
async def test_a_parent_opens_a_door_beside_a_busy_port_and_players_are_told(tmp_path, door):
    with (
        socket.create_server(("127.0.0.1", 0)) as busy,
        child_server(tmp_path, f"--{door}-port", busy.getsockname()[1]) as child,
    ):
        async with raw_client(("127.0.0.1", child.first.port)) as mei:
            await mei.hello()
            assert await mei.next() == (closed := Doors(["127.0.0.1"], child.first.port))
            opened = ask(child, SetDoor(door, True))
            assert opened.port != busy.getsockname()[1] and answers(opened.port)
            assert getattr(await mei.next(), f"{door}_port") == opened.port
            assert ask(child, SetDoor(door, True)) == opened
            assert ask(child, SetDoor(door, False)) == DoorSet(door, None)
            assert await mei.next() == closed and not answers(opened.port)


async def test_the_web_door_is_started_again_on_its_port_and_ends_with_a_killed_server(tmp_path):
    with ServerProcess(tmp_path, "--web", "--web-port", 0) as server:
        port = server.web_port
        psutil.Process(server.process.pid).children(recursive=True)[-1].kill()
        await eventually(lambda: "starting it again" in server.log())
        await eventually(lambda: answers(port))
        server.kill()
        await eventually(lambda: not answers(port))


def phone(world, *chunks):
    """What it hears, and its transport."""
    heard, frames, connection = [], FrameReader(2**16), PhoneConnection(world.sessions, "secret")
    transport = FakeTransport(
        world.clock, connection, lambda data: heard.extend(map(decode_message, frames.feed(data)))
    )
    for chunk in (*chunks, encode(Hello([1], "mei"))):
        if not transport.closed:
            connection.data_received(chunk)
    world.wait(0)
    return heard, transport


def introduction(address, secret="secret"):
    return WebSettings(None, 0, "", 0, secret).introduction(address)


def test_a_phone_counts_under_its_own_address(world):
    line = introduction("192.0.2.1")
    for cut in range(300):
        assert isinstance(phone(world, line[:cut], line[cut:])[0][0], Welcome)
    assert world.sessions.admission.count == 300
    assert phone(world, line)[0][0].code == "too_many_tries"
    assert isinstance(phone(world, introduction("192.0.2.2"))[0][0], Welcome)


@pytest.mark.parametrize(
    "first", [introduction("192.0.2.1", "guess"), introduction("nowhere"), b"x" * 200]
)
def test_nobody_but_the_web_door_can_give_an_address(world, first):
    heard, transport = phone(world, first)
    assert transport.closed and not heard and not world.sessions.admission.count


@pytest.mark.parametrize("tls", [False, True])
def test_the_banner_has_the_web_address_its_code_and_a_warning_unless_it_is_https(tls):
    doors = Doors(["192.0.2.7", "fd07::1"], 7108, tls, web_port=7109)
    text = banner(7108, doors, "", blocks=True, colour=True)
    scheme = "https" if tls else "http"
    assert f"{scheme}://192.0.2.7:7109/\n    {scheme}://[fd07::1]:7109/\n" in text
    assert text.count("\x1b[38;5;16;48;5;231m") == 15
    assert text.count("not encrypted") == (not tls)
    assert banner(7108, doors, "", blocks=False, colour=False).isascii()
