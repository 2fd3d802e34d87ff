"""The port that takes TLS and plain frames alike, and the key that it shows."""

import asyncio
import contextlib
import errno
import os
import socket
import ssl
import stat
import struct
import sys
from unittest import mock

import pytest

from tests.support.local_sessions import eventually, local_sessions
from tests.support.raw_client import any_key, raw_client
from tests.support.server_process import ServerProcess
from uno_protocol.codec import encode
from uno_protocol.listening import accepting, listen
from uno_protocol.messages import Done, Doors, Pong, Welcome
from uno_protocol.requests import Hello, Ping
from uno_server import CannotStart
from uno_server.network.game_port import GamePort
from uno_server.network.server_key import server_key

either_way = pytest.mark.parametrize("tls", [None, any_key()], ids=["plain", "TLS"])


@contextlib.asynccontextmanager
async def listening(folder, **options):
    with local_sessions(folder, **options) as sessions, listen("127.0.0.1", 0) as listener:
        port = GamePort(sessions, server_key(folder).context)
        async with accepting(listener, port.connection_from):
            yield port, listener.getsockname()


def test_a_key_is_made_once_kept_private_and_is_no_other_servers(tmp_path):
    (tmp_path / "other").mkdir()
    first = server_key(tmp_path).fingerprint
    assert server_key(tmp_path).fingerprint == first != server_key(tmp_path / "other").fingerprint
    assert sys.platform == "win32" or (tmp_path / "server_key.pem").stat().st_mode & 0o777 == 0o600


def test_a_key_is_made_on_a_drive_that_cannot_sync_a_folder(tmp_path, monkeypatch):
    def fsync(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(os, "fsync", fsync)
    assert server_key(tmp_path).fingerprint
    assert [path.name for path in tmp_path.iterdir()] == ["server_key.pem"]


@pytest.mark.parametrize("kept", [0, 100, -100])
def test_a_damaged_key_is_not_quietly_replaced(tmp_path, kept):
    server_key(tmp_path)
    path = tmp_path / "server_key.pem"
    path.write_bytes(damaged := path.read_bytes()[:kept])
    with pytest.raises(CannotStart, match="is damaged: restore a backup"):
        server_key(tmp_path)
    assert path.read_bytes() == damaged


async def test_the_key_shown_is_the_one_kept(tmp_path):
    async with listening(tmp_path) as (_, address), raw_client(address, any_key()) as client:
        assert client.fingerprint == server_key(tmp_path).fingerprint


@either_way
async def test_a_welcome_is_followed_by_the_doors_and_a_connection_counts_once(tmp_path, tls):
    async with listening(tmp_path) as (port, address):
        async with raw_client(address, tls) as client:
            heard = [await client.ask(Hello([1], "mei", ref=1))]
            heard += [await client.next(), await client.next()]
            assert list(map(type, heard)) == [Welcome, Doors, Done]
            assert port.sessions.admission.count == 1
        await eventually(lambda: not port.sessions.live)
        assert port.sessions.admission.count == 0


async def test_requests_that_fill_many_records_are_all_answered(tmp_path):
    async with listening(tmp_path) as (port, address):
        port.sessions.max_rate = 10_000
        async with raw_client(address, any_key()) as client:
            client.writer.write(encode(Ping()) * 3000)
            assert [await client.next() for _ in range(3000)] == [Pong()] * 3000


@either_way
async def test_one_who_is_turned_away_is_told_why_and_then_hung_up_on(tmp_path, tls):
    async with listening(tmp_path, max_connections=0) as (_, address):  # noqa: SIM117
        async with raw_client(address, tls) as client:
            assert (await client.hello()).code == "server_full"
            assert await client.reader.read() == b""


async def test_a_crowd_that_is_turned_away_costs_only_so_many_handshakes(tmp_path, monkeypatch):
    monkeypatch.setattr("uno_server.network.game_port._EXPLANATIONS_BURST", 0)
    async with listening(tmp_path, max_connections=0) as (_, address):
        with pytest.raises(OSError):
            await asyncio.open_connection(*address, ssl=any_key())


async def test_stalled_handshakes_count_until_their_time_is_up(tmp_path, monkeypatch):
    monkeypatch.setattr("uno_server.network.sessions._SWEEP_SECONDS", 0.02)
    monkeypatch.setattr("uno_server.network.sessions._LINGER_SECONDS", 0.02)
    async with (
        listening(tmp_path) as (port, address),
        raw_client(address) as silent,
        raw_client(address) as halfway,
    ):
        halfway.writer.write(b"\x16\x03\x01")
        await eventually(lambda: port.sessions.admission.count == 2)
        monkeypatch.setattr("uno_protocol.limits.HELLO_SECONDS", 0)
        assert (await silent.next()).code == "hello_timeout"
        await eventually(lambda: not port.sessions.admission.count)


async def test_rubbish_in_place_of_a_handshake_is_hung_up_on_quietly(tmp_path, caplog):
    async with listening(tmp_path) as (_, address), raw_client(address) as client:
        client.writer.write(b"\x16rubbish" * 10)
        with contextlib.suppress(ConnectionError):
            assert await client.reader.read() == b""
    assert not caplog.records


async def test_sessions_are_numbered_as_they_were_accepted_not_as_they_spoke(tmp_path):
    async with (
        listening(tmp_path) as (port, address),
        raw_client(address),
        raw_client(address, any_key()) as later,
    ):
        await later.hello()
        by_serial = sorted(port.sessions.live, key=lambda session: session.serial)
        assert [bool(session.player) for session in by_serial] == [False, True]


async def test_connections_that_are_reset_at_once_leave_the_real_server_accepting(tmp_path):
    no_lingering = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
    with ServerProcess(tmp_path) as server:
        for _ in range(50):
            with socket.create_connection(server.address) as quitter:
                quitter.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_lingering)
        async with raw_client(server.address, any_key()) as client:
            assert isinstance(await client.hello(), Welcome)


async def test_errors_in_accepting_do_not_stop_it(tmp_path, monkeypatch):
    loop = asyncio.get_running_loop()
    accept, errors = loop.sock_accept, [ConnectionResetError(), OSError(errno.EMFILE, "")] * 3

    async def failing_at_first(listener):
        if errors:
            raise errors.pop()
        return await accept(listener)

    monkeypatch.setattr(loop, "sock_accept", failing_at_first)
    async with listening(tmp_path) as (_, address), raw_client(address) as client:
        assert isinstance(await client.hello(), Welcome)


async def test_handshakes_that_come_at_once_take_a_turn_of_the_loop_each(tmp_path):
    async with listening(tmp_path) as (port, _address):
        answered = []
        for number in range(3):
            hello = ssl.MemoryBIO()
            with contextlib.suppress(ssl.SSLWantReadError):
                any_key().wrap_bio(ssl.MemoryBIO(), hello).do_handshake()
            transport = mock.Mock(is_closing=lambda: False)
            transport.write = lambda _data, number=number: answered.append(number)
            connection = port.connection_from("127.0.0.1")
            connection.connection_made(transport)
            connection.data_received(hello.read())
        for turns in range(4):
            assert answered == [0, 1, 2][:turns]
            await asyncio.sleep(0)
