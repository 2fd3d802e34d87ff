"""The door's limits, made small, on a server inside the test's loop."""

import asyncio
import random
import signal
from random import SystemRandom

import psutil
import pytest

from tests.support.local_sessions import eventually, local_sessions
from tests.support.ssh_guest import Guests, needs_ssh
from uno_protocol.refusals import Refusal
from uno_server.network import tcp
from uno_server.network.ssh import identity
from uno_server.network.ssh.terminal import Terminal, clamped
from uno_server.rooms.rates import Quota

SSH = "uno_server.network.ssh"
LOBBY = 'Type "rooms"'


@pytest.fixture
async def door(tmp_path, monkeypatch):
    from uno_server.network.ssh.door import SshDoor, host_key

    monkeypatch.setattr(f"{SSH}.guest.CHECK_SECONDS", 0.05)
    monkeypatch.setattr(f"{SSH}.door.KEEPALIVE_SECONDS", 0.3)
    with local_sessions(tmp_path) as sessions, tcp.listen("127.0.0.1", 0) as listener:
        door = SshDoor(sessions, host_key(tmp_path), None, 8)
        with Guests(tmp_path, listener.getsockname()[1]) as guests:
            guests.sessions, guests.waiting = sessions, door.waiting
            async with door.open(listener):
                yield guests


def clients():
    return [child for child in psutil.Process().children() if "--guest-socket" in child.cmdline()]


@needs_ssh
async def test_a_guest_is_dropped_when_idle_but_not_in_a_game(door, monkeypatch):
    playing, idle = door.ssh("mei").type("create\nbot\nstart\n"), door.ssh("bo")
    await playing.says("Your hand")
    await idle.says(LOBBY)
    assert door.sessions.admission.count == 2
    monkeypatch.setattr(f"{SSH}.guest.IDLE_SECONDS", 0.2)
    assert await idle.status() == 1
    assert "idle minutes outside a game" in idle.text
    await playing.type("say still here\n").says("still here")
    await eventually(lambda: door.sessions.admission.count == 1)


@needs_ssh
async def test_connections_that_start_no_game_are_capped_counted_and_timed(door, monkeypatch):
    monkeypatch.setattr(f"{SSH}.connection.LOGIN_SECONDS", 1)
    monkeypatch.setattr(f"{SSH}.connection.MOST_WAITING_PER_ADDRESS", 2)
    logged_in = door.ssh("mei", "-N")
    silent, writer = await asyncio.open_connection("127.0.0.1", door.port)
    await eventually(lambda: len(door.waiting) == 2)
    assert door.sessions.admission.count == 2
    third, third_writer = await asyncio.open_connection("127.0.0.1", door.port)
    assert b"too many connections: the limit is 2" in await third.read()
    assert (await silent.read()).startswith(b"SSH-2.0-")
    assert await logged_in.status() == 255
    assert door.sessions.admission.count == 0
    writer.close(), third_writer.close()


@needs_ssh
async def test_guesses_at_codes_and_new_guests_use_up_the_addresss_quotas(door):
    origin = door.sessions.admission.admit("127.0.0.1")
    origin.failures, origin.new_players = Quota(1), Quota(1)
    origin.new_players.spend(asyncio.get_running_loop().time())
    await door.ssh("mei+aaaaaaaaaaaa").says("not a return code")
    await door.ssh(f"mei+{identity.new_code(SystemRandom())}").says("Too many tries")
    await door.ssh("mei").says("Too many logins")


@needs_ssh
async def test_a_guest_who_stops_answering_is_dropped_and_leaves_no_process(door):
    guest = await door.ssh("mei").says(LOBBY)
    [client], [session] = clients(), door.sessions.live
    guest.process.send_signal(signal.SIGSTOP)
    await eventually(lambda: not client.is_running())
    assert session.closing


@needs_ssh
async def test_a_guest_who_stops_reading_fills_no_buffer_and_leaves_no_process(door, monkeypatch):
    from asyncssh import SSHServerChannel

    buffered, write = [], SSHServerChannel.write

    def noting_write(channel, output):
        write(channel, output)
        buffered.append(channel.get_write_buffer_size())

    monkeypatch.setattr(SSHServerChannel, "write", noting_write)
    guest = await door.ssh("mei").says(LOBBY)
    [client], [session] = clients(), door.sessions.live
    guest.reading.clear()
    guest.type("help\n" * 6000)  # asks for 6 MB, of which ssh itself holds 2
    await eventually(lambda: max(buffered) > 64 * 1024)
    session.dismiss(Refusal("silent", limit=20))  # as happens once the client stops pinging
    await eventually(lambda: not client.is_running())
    assert max(buffered) < 256 * 1024


@needs_ssh
async def test_a_client_that_cannot_start_shows_the_guest_no_traceback(
    door, tmp_path, monkeypatch, caplog
):
    (tmp_path / "msgspec.py").write_text("raise ImportError('a broken install')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    guest = door.ssh("mei", size=(80, 24))
    assert await guest.status() == 1
    assert "ran into a fault" in guest.text and "Traceback" not in guest.text
    assert "a broken install" in caplog.text


@pytest.mark.parametrize(
    ("login", "name", "code"),
    [
        ("mei", "mei", None),
        ("c++", "c++", None),
        ("mei+1", "mei+1", None),
        ("a+b+K7M2X9Q4TB3E", "a+b", "k7m2x9q4tb3e"),
        ("x" * 50, "x" * 20, None),
        (" \u202e", "guest", None),
    ],
)
def test_a_login_is_a_name_and_perhaps_a_code(login, name, code):
    assert identity.split_login(login) == (name, code)


def test_a_code_passes_its_check_and_a_part_of_it_or_an_obvious_one_does_not():
    code = identity.new_code(random.Random(1))
    assert identity.is_code(code)
    assert not any(identity.is_code(code[:length]) for length in range(len(code)))
    assert not any(map(identity.is_code, ["a" * 12, "2" * 12, "123456789012", "abcdefghijkl"]))


@pytest.mark.parametrize(
    ("sent", "language", "encoding"),
    [
        ({}, "en", "utf-8"),
        ({"LANG": "zh_CN.GBK"}, "zh", "gbk"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "ja_JP.eucJP"}, "ja", "eucjp"),
        ({"LANGUAGE": "fr:ja:en", "LC_CTYPE": "fr_FR.ISO-8859-15@euro"}, "ja", "iso8859-15"),
        ({"LANG": "\xff--solo.zlib"}, "en", "utf-8"),
    ],
)
def test_the_language_and_encoding_are_the_guests_own(sent, language, encoding):
    environment = Terminal("xterm", (24, 80), sent).environment()
    assert environment["LANGUAGE"] == language
    assert environment["PYTHONIOENCODING"] == f"{encoding}:replace"


def test_a_terminals_size_and_kind_are_cut_down_to_sense():
    assert clamped(0, 0) == (24, 80)
    assert clamped(2**32 - 1, 2**32 - 1) == (150, 400)
    assert Terminal("../../x", (24, 80), {}).environment()["TERM"] == "xterm"
