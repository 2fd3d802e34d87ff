"""A server is its key: no address, name or wrong server costs a seat or draws out a token."""

import asyncio
import contextlib
from types import SimpleNamespace

import pytest
import trustme

from tests.support.online import connected, relay, running_client, until
from tests.support.server_process import ServerProcess
from uno_client.errors import Unreachable
from uno_client.net import connection as connection_module
from uno_client.net import discovery
from uno_client.net.address import Address
from uno_client.net.connection import LineDown
from uno_client.net.discovery import FoundServer
from uno_client.play.outcomes import Entered, InLobby
from uno_client.text.errors import error_text
from uno_client.text.parse.invitation import Invitation
from uno_protocol.codec import encode
from uno_protocol.messages import Refused
from uno_protocol.requests import AddBot, Create, Start


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    with (
        ServerProcess(tmp_path_factory.mktemp("right")) as right,
        ServerProcess(tmp_path_factory.mktemp("wrong")) as wrong,
    ):
        yield right, wrong


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(connection_module, "_FIRST_RETRY_SECONDS", 0.02)
    monkeypatch.setattr(connection_module, "_SEARCH_AFTER_SECONDS", 0.04)


def announce(monkeypatch, *servers):
    async def browse(on_change):
        on_change(list(servers))
        await asyncio.Event().wait()

    monkeypatch.setattr(discovery, "browse", browse)


async def deal(client, server):
    """Returns the cards dealt."""
    await client.connect(server)
    await client.create(Create(None, "numbers", options={"bot_delay_ms": 10_000}))
    await client.ask(AddBot())
    await client.ask(Start())
    return client.state.hand.cards


async def test_nothing_crosses_the_network_in_clear(servers):
    async with relay(servers[0]) as wifi, running_client("Meiling") as mei:
        await deal(mei, Invitation(wifi.address))
        assert wifi.sent and b"Meiling" not in wifi.sent


async def test_a_wrong_server_at_the_address_is_not_greeted_and_the_right_one_has_the_seat(servers):
    right, wrong = servers
    async with relay(right) as pc, running_client() as mei:
        cards = await deal(mei, Invitation(pc.address))
        mei.heard.clear()
        pc.point_at(wrong)
        await until(lambda: mei.state.wrong_server)
        assert mei.heard == [LineDown(), LineDown()]
        pc.point_at(right)
        await until(lambda: mei.state.online)
        assert (mei.state.hand.cards, mei.state.wrong_server) == (cards, False)


async def test_a_new_client_that_meets_the_wrong_server_first_still_has_its_seat(servers):
    right, wrong = servers
    async with relay(right) as pc, running_client() as mei:
        cards = await deal(mei, listed := FoundServer("den #k7m2", pc.address))
        token = mei.connection.tokens.token
        await mei.hang_up()
        pc.point_at(wrong)
        with pytest.raises(Unreachable, match="other_server"):
            await mei.go_back()
        assert await mei.connect(listed) == InLobby()
        assert mei.connection.tokens.token != token
        await mei.connect(Invitation(right.address))
        assert mei.state.hand.cards == cards


async def test_a_server_that_moves_is_followed_by_its_key_past_one_that_lies(servers, monkeypatch):
    right, wrong = servers
    async with relay(right) as old, relay(right) as new, running_client() as mei:
        cards = await deal(mei, Invitation(old.address))
        key = mei.connection.server
        liar = FoundServer("a #aaaa", wrong.address, key=key)
        announce(monkeypatch, liar, FoundServer("b #bbbb", new.address, key=key))
        old.point_at(None)
        await until(lambda: mei.connection.route.address == new.address)
        assert mei.state.hand.cards == cards

        await mei.hang_up()
        assert mei.kept_seat().address == new.address
        new.point_at(None)
        announce(monkeypatch, FoundServer("c #cccc", right.address, key=key))
        assert isinstance(await mei.go_back(), Entered)


async def test_after_a_long_silence_the_lan_is_asked_before_the_dead_address(servers, monkeypatch):
    async with relay(servers[0]) as old, connected(old, "mei") as mei:
        announce(monkeypatch, FoundServer("a #aaaa", servers[0].address, key=mei.server))
        mei._socket.heard_at -= 20
        mei._socket.close()
        await until(lambda: mei.route.address == servers[0].address, seconds=5)


async def test_a_player_with_no_file_gives_its_token_to_no_other_key(servers):
    right, wrong = servers
    async with relay(right) as pc, connected(pc, "robo") as robo:
        token = robo.tokens.token
        pc.point_at(wrong)
        await until(lambda: robo.state.wrong_server)
        assert (robo.tokens.token, robo.state.online) == (token, False)


async def test_under_a_checked_name_the_wrong_data_folder_costs_no_seat(tmp_path):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(ca := tmp_path / "ca.pem")
    pem = tmp_path / "server.pem"
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    tls = ("--tls-cert", pem, "--tls-key", pem)
    with ServerProcess(tmp_path / "a", *tls) as right, ServerProcess(tmp_path / "b", *tls) as wrong:
        async with relay(right) as pc, running_client(tls=True, tls_ca=ca) as mei:
            cards = await deal(mei, address := Invitation(pc.address))
            pc.point_at(wrong)
            await until(lambda: mei.state.wrong_server)
            assert await mei.connect(address) == InLobby()
            await mei.hang_up()
            pc.point_at(right)
            await mei.go_back()
            assert mei.state.hand.cards == cards


async def test_a_renewed_certificate_costs_no_seat_to_one_who_only_noted_its_key(tmp_path):
    pem = tmp_path / "server.pem"
    server = ServerProcess(tmp_path, "--tls-cert", pem, "--tls-key", pem)

    def renewed():
        trustme.CA().issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
        return server

    async with running_client() as mei:
        with renewed():
            cards = await deal(mei, Invitation(server.address))
        await until(lambda: not mei.state.online)
        with renewed():
            await until(lambda: mei.state.online)
            assert mei.state.hand.cards == cards
            for come_back in (mei.go_back, lambda: mei.connect(Invitation(server.address))):
                await mei.hang_up()
                assert isinstance(await come_back(), Entered)
                assert mei.state.hand.cards == cards


async def test_an_old_server_is_told_of_and_never_spoken_to_in_plain():
    firsts = []

    async def answer_as_0_1_0_does(reader, writer):
        with contextlib.closing(writer):
            firsts.append((await reader.read(8192))[0])
            writer.write(encode(Refused("frame_too_large", "A message may be at most 8192 bytes.")))

    async with await asyncio.start_server(answer_as_0_1_0_does, "127.0.0.1", 0) as listener:
        old = SimpleNamespace(address=Address(*listener.sockets[0].getsockname()))
        with pytest.raises(Unreachable) as failure:
            async with connected(old, "mei"):
                pass
    assert "the host must upgrade" in error_text(failure.value)
    assert firsts == [0x16]  # one TLS handshake, and no second try
