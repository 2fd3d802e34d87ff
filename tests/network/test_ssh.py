"""The door as guests meet it: the real server, and the real `ssh`."""

import contextlib
import re
import shlex
import signal
import socket
import sys
import tempfile
from pathlib import Path

import psutil
import pytest
import trustme

from tests.support.local_sessions import eventually
from tests.support.server_process import ServerProcess
from tests.support.ssh_guest import Guests, needs_ssh, new_key

pytestmark = needs_ssh

LOBBY = 'Type "rooms"'
ENTER_SCREEN, LEAVE_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"


@contextlib.contextmanager
def open_door(folder, *arguments):
    with ServerProcess(folder, "--ssh", "--ssh-port", 0, *arguments) as server:
        server.host_key = server.from_banner(r"host key: (\S+)")
        with Guests(folder, int(server.from_banner(r"ssh -p (\d+)"))) as guests:
            guests.server, guests.clients = server, psutil.Process(server.process.pid).children
            yield guests
        assert "Traceback" not in server.log()


@pytest.fixture(scope="module")
def shared_door(tmp_path_factory):
    with open_door(tmp_path_factory.mktemp("ssh")) as door:
        yield door


@pytest.fixture
async def door(shared_door):
    with shared_door:
        yield shared_door
    await eventually(lambda: not shared_door.clients())  # those who vanish leave no process


def return_login(guest):
    return re.findall(r"\w+\+\w{12}", guest.text)[-1]


def terminal_is_restored(guest):
    modes = [(ENTER_SCREEN, LEAVE_SCREEN), (b"?1003h", b"?1003l"), (b"?25l", b"?25h")]
    return all(0 <= guest.raw.rfind(on) < guest.raw.rfind(off) for on, off in modes)


async def test_a_key_gets_its_seat_back_and_its_name_alone_does_not(door, tmp_path):
    key = new_key(tmp_path / "mei")
    mei = await door.ssh("mei", key=key).type("create by-key\n").says("1. mei: you")
    assert "mei+" not in mei.text
    mei.vanish()
    namesakes = [door.ssh("mei", key=new_key(tmp_path / "other")), door.ssh("mei")]
    for namesake in namesakes:
        await namesake.says(LOBBY)
    await door.ssh("mei", key=key).says("1. mei: you")


async def test_a_guest_with_no_key_returns_by_code_and_replaces_their_old_connection(door):
    first = await door.ssh("小明").type("create by-code\n").says("1. 小明: you")
    login = return_login(first)
    await door.ssh(login.upper().replace("+", "＋")).says("1. 小明: you")
    assert await first.status() == 1
    command = f"ssh -p {door.port} {login}@127.0.0.1"
    assert first.text.endswith(f"same key or code.\nTo get back to your seat: {command}\n")


@pytest.mark.parametrize("name", ["שרה", "a b 🦊"])
async def test_the_farewells_command_leads_back_whatever_the_name(door, name):
    first = await door.ssh(name).type("create\n").says(f"1. {name}")
    await first.type("quit\n").status()
    *_, last = words = shlex.split(first.text.rpartition("seat: ")[2])
    login = words[words.index("-l") + 1] if "-l" in words else last.partition("@")[0]
    assert words[:3] == ["ssh", "-p", str(door.port)] and last.endswith("127.0.0.1")
    await door.ssh(login).says(f"1. {name}")


async def test_backspace_on_a_dumb_terminal_takes_back_a_whole_character(door):
    guest = await door.ssh("mei", "-oSetEnv=TERM=dumb", size=(80, 24)).says(LOBBY)
    await guest.type("create 好吗\x7f的\r").says("Room 好的")


async def test_a_guest_whose_locale_is_not_utf_8_is_spoken_to_in_its_encoding(door):
    guest = door.ssh("mei", "-oSetEnv=LANG=zh_CN.GBK").type("create 书房\nquit\n".encode("gbk"))
    await guest.status()
    assert "书房" in guest.raw.decode("gbk") and "座位" in guest.raw.decode("gbk").splitlines()[-1]


async def test_a_public_key_without_its_signature_is_nobody(door, tmp_path):
    key = new_key(tmp_path / "mei")
    await door.ssh("mei", key=key).type("create unsigned\n").says("1. mei: you")
    key.unlink()  # ssh offers the public half, fails to sign, and goes on to the next method
    thief = await door.ssh("mei", "-v", key=key).says(LOBBY)
    assert "Server accepts key" in thief.text
    assert "1. mei: you" not in thief.text


async def test_a_made_up_code_is_turned_away_in_words(door):
    guest = door.ssh("mei+222222222222")
    assert await guest.status() == 255
    assert "That is not a return code" in guest.text


async def test_keys_mouse_resizing_and_cjk_input_work_and_quitting_restores_the_terminal(door):
    guest = door.ssh("mei", size=(100, 30))
    await guest.shows("Lobby")
    guest.resize(120, 36)
    await eventually(lambda: "options" in guest.rows()[35])
    x, y = await guest.shows("Join by number")
    guest.type(f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m")
    await guest.shows("esc")
    guest.type(b"\xff" + "你好ね".encode())
    await guest.shows("你好ね")
    guest.type("\x03")
    assert await guest.status() == 0
    assert terminal_is_restored(guest)
    assert " mei+" in guest.raw.rpartition(LEAVE_SCREEN)[2].decode()


async def test_a_killed_client_leaves_the_terminal_restored(door):
    guest = door.ssh("mei", size=(80, 24))
    await guest.shows("Lobby")
    door.clients()[0].kill()
    assert await guest.status() == 1
    assert terminal_is_restored(guest)
    assert "ran into a fault" in guest.text


async def test_only_the_language_and_colours_of_a_guests_environment_reach_the_client(door):
    sent = "LANG=ja_JP.UTF-8 COLORTERM=truecolor TEXTUAL_DRIVER=this:x PYTHONINSPECT=1"
    guest = door.ssh("a b", f"-oSetEnv={sent}").type("create\n")
    await guest.says("a b")
    [client] = door.clients()
    assert client.cmdline()[-2:] == ["--name=a b", "--plain"]
    expected = {"PYTHONUTF8", "UNO_DISCOVERY", "TERM", "COLORTERM", "UNO_RETURN_LOGIN"}
    expected |= {"PYTHONIOENCODING", "LANGUAGE", "UNO_RETURN_COMMAND"}
    assert client.environ()["LANGUAGE"] == "ja"
    assert set(client.environ()) - {"LC_CTYPE", "PYTHONPATH", "__CF_USER_TEXT_ENCODING"} == expected
    guest.type("quit\n")
    assert await guest.status() == 0
    assert "席に戻るには" in guest.text


async def test_a_guest_can_reach_no_other_server_and_start_none(door):
    guest = door.ssh("mei").type(f"connect {door.server.address}\nsolo\ncontinue\nquit\n")
    assert await guest.status() == 0
    assert guest.text.count("That cannot be done here.") == 3


async def test_a_guest_is_shown_the_ranking_that_they_cannot_save(door):
    guest = door.ssh("mei").type("tournament\nsit\nexport\nend\nquit\n")
    assert await guest.status() == 0
    assert '1,"mei",0' in guest.text


async def test_a_guest_gets_no_command_file_transfer_or_forwarding(door, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as target:
        there = f"127.0.0.1:{target.getsockname()[1]}"
        must = "-oExitOnForwardFailure=yes"
        attempts = {
            door.ssh("mei", command=["touch", str(tmp_path / "made")]): "no commands",
            door.ssh("mei", "-s", command=["sftp"]): "subsystem request failed",
            door.ssh("mei", "-W", there): "forwarding failed",
            door.ssh("mei", must, "-N", "-R", f"127.0.0.1:0:{there}"): "forwarding failed",
            door.ssh("mei", must, "-N", "-R", f"{tmp_path}/made:{there}"): "forwarding failed",
        }
        for guest, answer in attempts.items():
            assert await guest.status() != 0
            assert answer in guest.text
        target.setblocking(False)
        with pytest.raises(BlockingIOError):
            target.accept()
    assert not (tmp_path / "made").exists()


async def test_a_guest_cannot_reach_a_unix_socket_on_the_host(door):
    with tempfile.TemporaryDirectory() as folder:  # a socket's path has to be short
        near, far = Path(folder, "near"), Path(folder, "far")
        with socket.create_server(str(far), family=socket.AF_UNIX):
            guest = door.ssh("mei", "-N", "-L", f"{near}:{far}")
            with socket.socket(socket.AF_UNIX) as tunnel:
                await eventually(lambda: tunnel.connect_ex(str(near)) == 0)
                await guest.says("open failed")


@pytest.mark.skipif(sys.platform != "linux", reason="macOS does not hold a process to it")
async def test_a_guests_client_has_a_limit_on_its_memory(door):
    await door.ssh("mei").says(LOBBY)
    assert door.clients()[0].rlimit(psutil.RLIMIT_DATA) == (256 * 2**20, 256 * 2**20)


async def test_a_long_paste_arrives_whole(door):
    guest = door.ssh("mei").type("x" * 24_000 + "\ncreate 貼り付け\n")
    await guest.says("Room 貼り付け")


async def test_only_listed_keys_get_in_up_to_the_cap_and_tls_makes_no_difference(tmp_path):
    mei, bo, stranger = (new_key(tmp_path / name) for name in ("mei", "bo", "stranger"))
    listed, pem = tmp_path / "listed", tmp_path / "pem"
    listed.write_text("".join(key.with_suffix(".pub").read_text() for key in (mei, bo)))
    trustme.CA().issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    options = ["--ssh-authorized-keys", listed, "--ssh-max-guests", 1]
    with open_door(tmp_path, *options, "--tls-cert", pem, "--tls-key", pem) as door:
        for guest in (door.ssh("mei", key=stranger), door.ssh("mei"), door.ssh("mei+dxf95kbxh9ba")):
            assert await guest.status() == 255
            assert "only listed keys" in guest.text
        await door.ssh("mei", key=mei).says(LOBBY)
        await door.ssh("bo", key=bo).says("takes 1 SSH guests and is full")
        await door.ssh("mei", key=mei).says(LOBBY)


async def test_however_the_server_ends_no_client_is_left_and_guests_return_to_their_seats(tmp_path):
    with open_door(tmp_path) as door:
        plain = await door.ssh("mei").type("create\nbot\nstart\n").says("Your hand")
        await door.ssh("bo", size=(80, 24)).shows("Lobby")
        clients, host_key = door.clients(), door.server.host_key
        door.server.process.send_signal(signal.SIGKILL)
        assert len(clients) == 2
        await eventually(lambda: not any(map(is_running, clients)))
    assert (tmp_path / "data/ssh_host_key").stat().st_mode & 0o777 == 0o600
    (tmp_path / "known_hosts").unlink()
    with open_door(tmp_path) as door:
        assert door.server.host_key == host_key
        guest = door.ssh(return_login(plain), size=(80, 24))
        await guest.shows("Ada")
        clients = door.clients()
        door.server.process.terminate()
        assert door.server.process.wait() == 0
        assert not any(map(is_running, clients))
        await guest.status()
        assert terminal_is_restored(guest)
        assert "The server has stopped" in guest.text


def is_running(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
