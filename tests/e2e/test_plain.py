import asyncio
import os
import signal
import socket
import subprocess
import sys
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from tests.support import plain_process
from tests.support.online import relay
from tests.support.plain_process import CLIENT, TURN, plain_client, run_client
from tests.support.server_process import ServerProcess
from uno_protocol.invitations import qr_rows

HOSTING_ON_LOOPBACK = """
import functools
from uno_client import cli
from uno_client.play import local_server
options = "--bind 127.0.0.1 --port 0 --web-port 0".split()
local_server.LocalServer = functools.partial(local_server.LocalServer, *options)
cli.main()
"""
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals or sockets")


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("plain"), "--max-rate", 10_000) as server:
        yield "--host", server.address


async def test_three_languages_play_a_party_game_by_typing_what_they_are_offered(host):
    async with (
        plain_client(*host, "--name", "Ann") as ann,
        plain_client(*host, "--name", "小美", "--lang", "zh") as mei,
        plain_client(*host, "--name", "a[/b]z", "--lang", "ja") as yuki,
    ):
        ann.type("create fun party hand size 3")
        await ann.expect("Room fun. Rules: Party \\+ 1 change")
        mei.type("加入uno房间 ＦＵＮ", "说 \x1b[2J你好 %s{0}")
        yuki.type("UNO参加 fun")
        await yuki.expect("部屋 fun。")
        await ann.expect(r"^小美 says: \[2J你好 %s\{0\}$")
        ann.type("一起uno")
        await asyncio.gather(ann.play_on("won!"), mei.play_on("赢了！"), yuki.play_on("の勝ち！"))
        assert any("played" in line and "Cards left:" in line for line in ann.lines)
        ann.type("standings")
        await ann.expect("won 1 of 1")


def test_a_script_does_a_hosts_work_in_order(host):
    script = "bot hard,bot,remove bolt,rules classic,rules timer 0,lock,rooms,start,end,dance,leave"
    status, output = run_client(
        script.replace(",", "\n"), *host, "--room", "den", "--rules", "party"
    )
    expected = [
        "Room den. Rules: Party.",
        "so it was created",
        "Ada joined",
        "Bolt left",
        "now Classic",
        "Turn timer: Off",
        "is locked",
        "Waiting, Classic, locked. 2 of 8",
        "dealt",
        "ended the game",
        '"dance"',
        "You left",
    ]
    places = [output.index(words) for words in expected]
    assert (status, places) == (0, sorted(places))


async def test_an_evening_is_run_by_typing(host):
    async with (
        plain_client(*host, "--name", "Ann") as ann,
        plain_client(*host, "--name", "Bo") as bo,
    ):
        ann.type("create eve family hand size 15 goal rounds", "save Sunday", "rules party")
        ann.type("rules ＳＵＮＤＡＹ", "say before you came")
        await ann.expect("^Ann says")
        bo.type("join eve", "ready")
        await bo.expect(r"Family \+ 2 changes")
        await bo.expect("^Ann says: before you came")
        await ann.expect("Bo is ready")
        ann.type("score bo 30", "mute bo", "ready")
        await bo.expect("Ann set the score of Bo to 30")
        await bo.expect("^House rules: Stacking")
        bo.type("say psst", "continue", "pause")
        await bo.expect("The game is not paused")
        await ann.expect("Bo paused the game")
        ann.type("phrase 1", "continue", "end")
        await bo.expect("^Ann says: Good game!")
        await bo.expect("Play goes on")
        await ann.expect("In the lead: Bo, on 30")
        assert not any("psst" in line for line in ann.lines)


def test_a_seat_goes_only_once_the_next_room_has_said_yes(host):
    script = "create one\njoin nowhere\nrename Al\ntable\ncreate two\nbot\nstart\ncreate three\nend"
    _status, output = run_client(script, *host)
    expected = ["There is no room", "1. Al: you", "Room two", "Leave it first", "ended the game"]
    places = [output.index(words) for words in expected]
    assert places == sorted(places)
    assert output.count("Room one.") == 2


def test_the_end_of_the_input_keeps_the_seat(host):
    script = "create kept numbers bot_delay_ms 0\nbot\nstart\nwait\nhand"
    _status, first = run_client(script, *host)
    _status, second = run_client("hand\nquit\nleave\n", *host)
    assert first.splitlines()[-2].startswith("Your hand (7): ")
    assert first.splitlines()[-2:] == second.splitlines()[-2:]
    assert second.endswith("Your seat is kept.\n")


async def test_a_drop_is_told_once_and_the_player_is_put_back_ready_without_asking(host):
    async with (
        relay(SimpleNamespace(address=host[1])) as line,
        plain_client("--host", line.address, "--name", "Ann") as ann,
    ):
        ann.type("create private", "ready")
        room = (await ann.expect(r"^Room (\w+)\. "))[1]
        await ann.expect("You are ready")
        line.point_at(line.server)
        await ann.expect("Connected again")
        ann.type("table")
        await ann.expect(f"^Room {room}")
        await ann.expect("Ann: you, host, ready")
        assert sum("line is down" in each for each in ann.lines) == 1


def test_continue_goes_back_to_a_kept_seat(host):
    run_client("create mine numbers bot_delay_ms 0\nbot\nstart\nwait", host[1])
    _status, output = run_client("continue solo\ncontinue\nend\n")
    assert output.index("no game to continue") < output.index("Room mine")
    assert "You have a seat in room mine" in output and "Your hand (7)" in output
    assert "There is no game to continue" in run_client("continue\n")[1]


async def test_what_a_newcomer_types_is_understood(host):
    async with plain_client("--name", "Ann") as ann, plain_client(*host, "--name", "Bo") as bo:
        ann.type(f"connect uno-client --host {host[1]} --room 7246")
        await ann.expect("^Friends join with uno-client --host .* --room 7246$")
        bo.type("７２４６", "hello everyone")
        await bo.expect("^Room 7246")
        await bo.expect('To chat, start the line with "say"')
        ann.type("rules patry", "はい", "lokc", "yes", "yes")
        await ann.expect("The rules are now Party")
        await ann.expect("The room is locked")
        await ann.expect('"yes" is no card or command')


async def test_a_latecomer_watches_sees_no_hand_and_plays_next(host):
    async with plain_client(*host, "--room", "Room 5", "--name", "Ann") as ann:
        ann.type("rules bot_delay_ms 0", "bot", "start")
        await ann.expect(TURN)
        async with plain_client(*host, "--room", "room 5", "--name", "Bo") as bo:
            await bo.expect('Type "queue room 5"')
            bo.type("join room 5", "queue room 5", "hand")
            await bo.expect("A game is under way")
            await bo.expect("You are only watching")
            ann.type("pause", "end")
            await bo.expect("You have a seat")
            assert sum("Ann paused" in line for line in bo.lines) == 1
            assert not any("Your hand" in line for line in bo.lines)


def test_a_solo_game_is_started_and_continued_with_no_options():
    script = (
        "hand\ncontinue\nsolo numbers bot_delay_ms 0\nwait\nhint\nsave Mine\nsave party\nhand\n"
    )
    _status, first = run_client(script)
    _status, second = run_client("saved\nforget MINE\ncontinue\nhand\n")
    assert "Suggestion: " in first and "a name of their own" in first
    assert second.index("Saved rules: Mine.") < second.index("No rules are saved")
    assert "not on a server" in first and "no game to continue" in first
    assert "Against bots. Rules: Numbers" in first and "Room solo" not in first
    assert first.splitlines()[-2].startswith("Your hand (7): ")
    assert first.splitlines()[-2] == second.splitlines()[-2]


def test_bad_bytes_long_lines_and_an_ascii_terminal_do_no_harm(host):
    script = f"connect no address!\nconnect {host[1]}\ncreate\n".encode()
    script += b"\xff\xfe\x00\n" + b"x" * 1_000_000 + b"\nsay \xe4\xbd\xa0 still here\r\n"
    status, output = run_client(script, PYTHONIOENCODING="ascii")
    assert status == 0
    assert "is not an address" in output and "is no card or command" in output
    assert output.count("at most 1000 characters") == 1
    assert output.endswith("says: ??? still here\n")


def test_a_server_that_is_not_there_is_one_sentence_and_textual_is_not_imported():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        command = [
            sys.executable,
            "-X",
            "importtime",
            *CLIENT[1:],
            "--host",
            f"127.0.0.1:{unused.getsockname()[1]}",
        ]
        done = subprocess.run(command, input="", capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stdout.startswith("No game is running at") and done.stdout.count("\n") == 1
    assert "uno_client.plain" in done.stderr and "textual" not in done.stderr


def test_a_reader_that_has_gone_ends_the_client_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    with subprocess.Popen(
        CLIENT, stdin=subprocess.PIPE, stdout=writer, stderr=subprocess.PIPE
    ) as client:
        os.close(writer)
        assert (client.wait(30), client.stderr.read()) == (1, b"")


@posix_only
async def test_ctrl_c_ends_the_client_quietly(host):
    async with plain_client(*host) as client:
        await client.expect("Create a room")
        client.process.send_signal(signal.SIGINT)
        assert await client.process.wait() == 130


@posix_only
async def test_a_guest_goes_nowhere_else_and_keeps_no_file(host, monkeypatch, tmp_path):
    monkeypatch.setenv("UNO_RETURN_COMMAND", "ssh -p 2222 mei+k7m2x9q4tb@den")
    with socket.create_connection(host[1]) as door:
        async with plain_client("--guest-socket", door.fileno(), pass_fds=[door.fileno()]) as guest:
            await guest.expect(r"^To get back to your seat: ssh -p 2222 mei\+k7m2x9q4tb@den$")
            for line in ("solo", "continue", f"connect {host[1]}"):
                guest.type(line)
                await guest.expect("cannot be done here")
            door.shutdown(socket.SHUT_RDWR)
            await guest.expect("connection to the server was lost")
            assert await guest.process.wait() == 1
    assert not (tmp_path / "home").exists()


async def test_a_host_opens_and_closes_the_web_door_and_is_told_the_way_in(monkeypatch):
    monkeypatch.setattr(plain_process, "CLIENT", [sys.executable, "-c", HOSTING_ON_LOOPBACK])
    async with plain_client() as mei:
        mei.type("open web", "host", "qr", "timer 60", "open web")
        await mei.expect('Only a game that you started with "host"')
        await mei.expect('Type "open web" to let phones in')
        await mei.expect("The web door is closed")
        await mei.expect("Nothing has changed")
        url = (await mei.expect(r"^Phones open (http://127.0.0.1:\d+/\d+)$"))[1]
        mei.type("qr")
        await mei.expect(f"^{url}$")
        code = [row.rstrip() for row in qr_rows(url)]
        assert mei.lines[-1 - len(code) : -1] == code
        assert any("plain http" in line for line in mei.lines)
        mei.type("leave", "close web")
        await mei.expect("The door is closed")
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", urlsplit(url).port))
        mei.type("open web")
        await mei.expect(r"^Phones open http://127.0.0.1:\d+/$")
        mei.process.stdin.close()
        assert await mei.process.wait() == 0
