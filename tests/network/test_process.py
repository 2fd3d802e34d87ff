"""The real process on loopback, short of what it needs or beset by rude clients."""

import asyncio
import contextlib
import signal
import socket
import sys

import psutil
import pytest

from tests.support.online import connected, play, two_at_a_table, until
from tests.support.server_process import ServerProcess
from uno_client.files.tokens import TokenKeeper
from uno_protocol.codec import encode
from uno_protocol.messages import Notice
from uno_protocol.refusals import Refusal
from uno_protocol.requests import Create, Draw, Hello, Join, Leave, ListRooms, Ping, Say, Start
from uno_protocol.settings import Rules

resource = pytest.importorskip("resource")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")


@contextlib.contextmanager
def sockets(server, count):
    with contextlib.ExitStack() as held:
        yield [held.enter_context(socket.create_connection(server.address)) for _ in range(count)]


def pour(sock, data):
    """Without reading, until the server hangs up."""
    sock.settimeout(30)
    sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 64 * 1024)
    with pytest.raises(ConnectionError):
        sock.sendall(encode(Hello([1], "rude")))
        for _ in range(1000):
            sock.sendall(data)


@pytest.mark.parametrize(
    ("rate", "message"), [(50, ListRooms()), (10**9, Ping())], ids=["floods", "never reads"]
)
async def test_rude_clients_cost_bounded_memory_while_a_room_plays_on(tmp_path, rate, message):
    with ServerProcess(tmp_path, "--max-rate", rate) as server:
        async with two_at_a_table(server) as players:
            process = psutil.Process(server.process.pid)
            before = peak = process.memory_info().rss
            with sockets(server, 100) as silent, sockets(server, 3) as rude:
                for sock in silent:
                    sock.sendall(encode(Say("x" * 8000))[:-1])
                pouring = asyncio.gather(
                    *(asyncio.to_thread(pour, sock, encode(message) * 5000) for sock in rude)
                )
                while not pouring.done():
                    await play(players, moves=1)
                    await asyncio.wait([pouring], timeout=0.05)
                    peak = max(peak, process.memory_info().rss)
                await pouring
            await play(players, moves=2)
    assert peak - before < 16 * 1024 * 1024


async def test_running_out_of_descriptors_is_survived(tmp_path):
    def few_descriptors():
        resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))

    with ServerProcess(tmp_path, preexec_fn=few_descriptors) as server:
        async with two_at_a_table(server) as players:
            process = psutil.Process(server.process.pid)
            in_use = process.num_fds()
            with sockets(server, 30):
                with pytest.raises(Refusal, match="it takes 32 connections"):
                    async with connected(server, "late"):
                        pass
                process.suspend()  # so that all of these arrive at once
                with sockets(server, 100):
                    process.resume()
                    await until(lambda: process.num_fds() == 64)
                    await play(players, moves=3)
            await until(lambda: process.num_fds() <= in_use)
            async with connected(server, "later") as later:
                await later.ask(Create())
    assert "Traceback" not in server.log()


@linux_only
async def test_a_full_disk_pauses_play_with_a_notice_and_then_it_goes_on(tmp_path):
    with ServerProcess(tmp_path) as server:
        async with two_at_a_table(server) as players:
            pid, unlimited = server.process.pid, resource.RLIM_INFINITY
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (4096, unlimited))
            held_back = asyncio.create_task(play(players, moves=1))
            await until(lambda: all(player.state.saving_paused for player in players))
            with pytest.raises(Refusal, match="paused"):
                await players[0].ask(Draw(1))
            assert [player.state.table.move for player in players] == [1, 1]
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
            await held_back
            await until(lambda: not any(player.state.saving_paused for player in players))
            await play(players, moves=2)
            assert players[0].state.table.move == 4
    assert "cannot save" in server.log() and "saving works again" in server.log()


@linux_only
async def test_stopping_on_a_full_disk_does_not_claim_that_all_is_saved(tmp_path):
    with ServerProcess(tmp_path) as server:
        async with two_at_a_table(server) as players:
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, 4096))
            held_back = asyncio.create_task(play(players, moves=1))
            await until(lambda: players[0].state.saving_paused)
            held_back.cancel()
            server.process.terminate()
            assert await asyncio.to_thread(server.process.wait, 30) == 1
    assert "unable to save" in server.log() and "all games are saved" not in server.log()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
async def test_a_signal_tells_the_players_saves_and_exits_0(tmp_path, number):
    with ServerProcess(tmp_path) as server:
        async with two_at_a_table(server) as players:
            await play(players, moves=3)
            heard, hands = [], [player.state.hand.cards for player in players]
            for player in players:
                player.subscribe(heard.append)
            server.process.send_signal(number)
            await asyncio.to_thread(server.process.communicate, timeout=30)
            assert server.process.returncode == 0
            await until(lambda: not any(player.state.online for player in players))
            assert [m.code for m in heard if isinstance(m, Notice)] == ["shutting_down"] * 2
            await asyncio.to_thread(server.start)
            await until(lambda: all(player.state.online for player in players))
            assert [player.state.hand.cards for player in players] == hands
            assert players[0].state.table.move == 4
    assert "Traceback" not in server.log()


async def test_the_log_says_who_joined_won_and_left_and_no_secret_is_written_down(tmp_path):
    keepers = TokenKeeper(), TokenKeeper()
    with ServerProcess(tmp_path, "--max-rate", 10**6) as server:
        async with (
            connected(server, "mei", keepers[0]) as mei,
            connected(server, "ravi", keepers[1]) as ravi,
        ):
            await mei.ask(Create(options={"private": True}))
            await ravi.ask(Join(room_id := mei.state.room.room))
            await mei.ask(Start())
            await until(lambda: ravi.state.table)
            while not mei.state.table.over:
                await play([mei, ravi], moves=1)
            await ravi.ask(Leave())
    log, result = server.log(), mei.state.result
    for words in ("mei joined", "ravi joined", f"{result.names[result.out[0]]} won", "ravi left"):
        assert words in log
    assert room_id not in log
    assert not [card for card in Rules().cards.faces if card in log]
    written = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"ravi" in (server.data_dir / "uno.sqlite3-wal").read_bytes()
    for keeper in keepers:
        assert keeper.token.encode() not in written and bytes.fromhex(keeper.token) not in written
