import asyncio
import contextlib
import time
from types import SimpleNamespace

import msgpack
import pytest

from tests.support.online import connected, play, two_at_a_table, until
from tests.support.server_process import ServerProcess
from uno_client.errors import Disconnected, Unreachable
from uno_client.files.tokens import TokenFile, TokenKeeper
from uno_client.net import connection as connection_module
from uno_client.net import socket as socket_module
from uno_client.net.address import Address
from uno_client.net.connection import Closed, Connection, LineDown, Silence
from uno_client.net.socket import Socket
from uno_client.net.transports import TcpRoute, open_streams
from uno_protocol import limits
from uno_protocol.codec import encode
from uno_protocol.framing import HEADER
from uno_protocol.messages import Chat, Done, Left, Pong, Refused, Welcome
from uno_protocol.refusals import Refusal
from uno_protocol.requests import Back, Create, Join, ListRooms, Lock, Ping, Remove, Say

GREETING = encode(Welcome(1, "a token")) + encode(Done(0))


@pytest.fixture
def server(tmp_path):
    with ServerProcess(tmp_path) as server:
        yield server


def heard_by(connection):
    heard = []
    connection.subscribe(heard.append)
    return heard


@contextlib.asynccontextmanager
async def scripted(answer):
    """A stand-in server. `answer(request)` gives the bytes to send, or None to hang up."""
    requests = []

    async def serve(reader, writer):
        with contextlib.closing(writer), contextlib.suppress(EOFError, ConnectionError):
            while True:
                (length,) = HEADER.unpack(await reader.readexactly(4))
                requests.append(msgpack.unpackb(await reader.readexactly(length)))
                if (frames := answer(requests[-1])) is None:
                    return
                writer.write(frames)

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as listener:
        address = Address(*listener.sockets[0].getsockname())
        yield SimpleNamespace(address=address, requests=requests)


class PlainRoute(TcpRoute):
    async def dial(self):
        return await open_streams(self.address)


def in_plain(server):
    return connected(server, "mei", route=PlainRoute)


def only_greets(request):
    return GREETING if request["type"] == "hello" else b""


async def test_after_a_server_restart_everyone_is_back_where_they_were(server):
    async with (
        two_at_a_table(server) as players,
        connected(server, "fan") as fan,
        connected(server, "looker") as looker,
    ):
        await fan.ask(Join("den", watch=True))
        await looker.ask(ListRooms(follow=True))
        await play(players, moves=3)
        mei, heard = players[0], heard_by(players[0])
        seat, cards = mei.state.room.you, mei.state.hand.cards
        server.kill()
        await until(lambda: heard)
        assert heard == [LineDown()] and not mei.state.online
        with pytest.raises(Disconnected):
            mei.send(Back())
        looker.state.lobby = fan.state.table = None
        await asyncio.to_thread(server.start)
        await until(lambda: all(player.state.online for player in players))
        assert (mei.state.room.you, mei.state.hand.cards) == (seat, cards)
        await play(players, moves=1)
        await until(lambda: looker.state.lobby and fan.state.table and fan.state.table.move == 5)


async def test_a_client_started_again_has_its_seat_and_a_second_one_is_another_player(server):
    async with two_at_a_table(server, TokenFile("pc", "mei")) as (mei, _):
        async with connected(server, "mei", TokenFile("pc", "mei")) as second:
            assert second.state.room is None
            await second.ask(Join("den", watch=True))
            await mei.ask(Back())
        await mei.close()
        async with connected(server, "mei", TokenFile("pc", "mei")) as again:
            assert (again.state.room.you, again.state.hand.cards) == (0, mei.state.hand.cards)


async def test_a_replaced_connection_does_not_reconnect(server):
    async with connected(server, "mei", keeper := TokenKeeper()) as old:
        heard = heard_by(old)
        await old.ask(Create("den"))
        async with connected(server, "mei", TokenKeeper(keeper.token)) as new:
            await until(lambda: not old.state.online)
            assert isinstance(heard[-1], Closed) and heard[-1].error.code == "replaced"
            assert LineDown() not in heard
            await new.ask(Back())


async def test_a_spectator_is_put_back_past_a_lock_without_asking(server):
    async with two_at_a_table(server) as (mei, _), connected(server, "fan") as fan:
        await fan.ask(Join("den", watch=True))
        heard = heard_by(fan)
        await mei.ask(Lock(True))
        fan._socket.close()
        await until(lambda: LineDown() in heard and fan.state.online)
        assert fan.state.room.locked and not any(isinstance(each, Left) for each in heard)


async def test_one_who_lost_their_seat_while_offline_is_told(server):
    async with two_at_a_table(server) as (mei, ravi):
        heard = heard_by(ravi)
        ravi._socket.close()
        await mei.ask(Remove("ravi"))
        await until(lambda: any(isinstance(update, Left) for update in heard))
        assert (ravi.state.room, ravi.state.hand) == (None, None)


async def test_retries_back_off_with_jitter_up_to_5_seconds(monkeypatch):
    waits, sleep = [], asyncio.sleep
    busy = encode(Refused.of(Refusal("saving_paused")))
    answers = iter([GREETING, None, *[None, busy] * 6, GREETING])

    async def no_wait(seconds):
        if seconds > 0.01:  # not the test's own polling
            waits.append(seconds)
        await sleep(0)

    monkeypatch.setattr(asyncio, "sleep", no_wait)
    async with scripted(lambda _: next(answers)) as server, in_plain(server) as mei:
        heard = heard_by(mei)
        with pytest.raises(Disconnected):
            await mei.ask(Back())
        await until(lambda: mei.state.online)
    assert [type(update) for update in heard] == [LineDown, Welcome]
    assert server.requests[-1]["token"] == "a token"
    ceilings = [0.25, 0.5, 1, 2, 4, *[5] * 8]
    assert all(top / 2 <= wait <= top for wait, top in zip(waits, ceilings, strict=True))
    assert len(set(waits)) == len(waits)


async def test_a_quiet_client_pings_every_5_seconds_and_gives_up_after_20_of_silence(monkeypatch):
    now, pings, reader = 0, [], asyncio.StreamReader()

    def answer_for_half_a_minute(frame):
        assert frame == encode(Ping())
        pings.append(now)
        if now <= 30:
            reader.feed_data(encode(Pong()))

    async def listen(line):
        with contextlib.suppress(Disconnected):
            while True:
                await line.receive()

    with monkeypatch.context() as patch:
        patch.setattr(time, "monotonic", lambda: now)  # the event loop's clock too
        writer = SimpleNamespace(write=answer_for_half_a_minute, is_closing=lambda: False)
        listening = asyncio.create_task(listen(Socket((reader, writer))))
        while not listening.done() and now < 100:
            now += 1
            for _ in range(10):
                await asyncio.sleep(0)
    await listening
    assert (pings, now) == (list(range(5, 50, 5)), 50)


async def test_an_overdue_request_shows_the_line_down_and_then_dials_again(monkeypatch):
    monkeypatch.setattr(socket_module, "_PING_AFTER_SECONDS", 0.01)
    monkeypatch.setattr(socket_module, "_SILENT_AFTER_SECONDS", 0.02)
    monkeypatch.setattr(connection_module, "_FIRST_RETRY_SECONDS", 0.01)

    def answer(request):
        return encode(Pong()) if request["type"] == "chat" else only_greets(request)

    async with scripted(answer) as server, in_plain(server) as mei:
        heard = heard_by(mei)
        mei.send(Back())
        await until(lambda: mei.state.line_down)
        mei.send(Say("anyone?"))
        await until(lambda: not mei.state.line_down)
        assert heard == [Silence(), Silence()]
        monkeypatch.setattr(connection_module, "_REDIAL_AFTER_SECONDS", 0.01)
        mei.send(Back())
        await until(lambda: isinstance(heard[-1], Welcome))
    kinds = " ".join(request["type"] for request in server.requests)
    assert kinds.startswith("hello back ping chat back") and kinds.endswith("hello")


async def test_unknown_types_are_passed_over_and_a_failing_listener_cuts_no_line():
    unknown, line = msgpack.packb({"type": "fireworks"}), Chat("ravi", "hi")
    answers = iter([GREETING, HEADER.pack(len(unknown)) + unknown + encode(line) + encode(Done(1))])
    failures = []
    asyncio.get_running_loop().set_exception_handler(lambda _, context: failures.append(context))
    async with scripted(lambda _: next(answers)) as server, in_plain(server) as mei:
        mei.subscribe(lambda _: 1 / 0)
        heard = heard_by(mei)
        await mei.ask(Back())
    assert heard == [line] and len(failures) == 1


async def test_a_request_too_large_is_refused_without_costing_the_line():
    async with scripted(only_greets) as server, in_plain(server) as mei:
        with pytest.raises(Refusal, match="8192"):
            await mei.ask(Say("x" * 9000))
        assert mei.state.online and len(server.requests) == 1


@pytest.mark.parametrize(
    ("answer", "cause"),
    [(b"SSH-2.0-OpenSSH\r\n", "not_uno"), (None, "not_uno"), (b"", "timeout")],
)
async def test_what_is_no_uno_server_is_named_as_such(monkeypatch, answer, cause):
    if cause == "timeout":
        monkeypatch.setattr(limits, "HELLO_SECONDS", 0.05)
    async with scripted(lambda _: answer) as server:
        with pytest.raises(Unreachable) as failure:
            await Connection(PlainRoute(server.address), "mei").open()
    assert failure.value.cause == cause
