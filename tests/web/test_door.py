"""Who gets in, and what bad input and greedy guests get instead."""

import asyncio
import base64
import re
import socket
import ssl
import zlib

import aiohttp
import pytest
import trustme

from tests.support.online import until
from tests.web.doors import staged_door
from tests.web.phone import phone
from tests.web.scenes import scenes
from uno_client.web import admission, limits
from uno_client.web.cookie import COOKIE_SECONDS
from uno_protocol.messages import Chat, Refused
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Hello

TABLE, _taps = scenes()["turn"]


async def fetch(phone, path="/", method="GET", **options):
    async with phone.session.request(method, phone.origin + path, **options) as response:
        return response, await response.text()


def hellos(stage):
    return [request for request in stage.requests if isinstance(request, Hello)]


@pytest.fixture
def from_afar(monkeypatch):
    """Loopback has no per-address limits, so it is taken for the LAN."""
    monkeypatch.setattr(admission, "is_loopback", lambda address: False)


async def test_a_name_is_asked_once_and_the_game_is_joined_by_the_socket(stage):
    async with phone(stage.port) as robin:
        assert "What should the others call you?" in (await fetch(robin, "/4821"))[1]
        status, page = await robin.give_name("  Ｒobin\u202e ", "/4821")
        assert (status, "data-live" in page, stage.requests) == (200, True, [])
        assert "data-live" in (await fetch(robin, "/4821/"))[1]
        stage.scene = TABLE
        await robin.open("/4821")
    assert [hello.name for hello in hellos(stage)] == ["Ｒobin"]


@pytest.mark.parametrize("name", ["", " \u200b", "x" * 21])
async def test_a_bad_name_is_asked_again_with_the_reason(stage, name):
    async with phone(stage.port) as guest:
        status, page = await guest.give_name(name)
    assert status == 400
    assert "A name needs 1 to 20 characters." in page
    assert f'value="{name}"' in page


async def test_a_browser_that_keeps_no_cookies_is_told_so(stage):
    async with phone(stage.port) as guest:
        headers = {"Origin": guest.origin}
        _, page = await fetch(guest, "/", "POST", data={"name": "Mei"}, headers=headers)
    assert "Allow cookies" in page


async def test_the_language_is_the_browsers_until_it_is_switched(stage):
    async with phone(stage.port, language="fr-CH, zh-TW;q=0.9, en;q=0.5") as guest:
        assert '<html lang="zh">' in (await fetch(guest))[1]
        await fetch(guest, "/?name&language=ja")
        assert '<html lang="ja">' in (await fetch(guest))[1]


async def test_the_policy_allows_only_our_own_files_and_the_page_needs_no_more(stage):
    async with phone(stage.port, "Mei") as mei:
        response, page = await fetch(mei)
        policy = response.headers["Content-Security-Policy"]
        assert "default-src 'none'; script-src 'self';" in policy
        assert "unsafe" not in policy
        files = re.findall(r'(?:src|href)="([^#"][^"]*)"', page)
        assert [(await fetch(mei, file))[0].status for file in files] == [200] * 3


async def test_the_token_is_kept_from_scripts_and_from_other_servers_on_the_machine(stage):
    async with phone(stage.port, "Mei", "/") as mei:
        cookie = next(each for each in mei.session.cookie_jar if each.value == "t")
        assert (cookie.key, cookie["httponly"], cookie["samesite"]) == ("uno-ab", True, "Lax")
        mei.frames.clear()
        await mei.open()
        assert '"token"' not in "".join(mei.frames)
        assert (await fetch(mei))[0].cookies["uno-ab"]["max-age"] == str(COOKIE_SECONDS)
    assert [hello.token for hello in hellos(stage)] == [None, "t"]


async def test_the_game_is_told_the_phones_address_whatever_its_headers_say(stage):
    with socket.socket() as probe:
        try:
            probe.bind(("127.0.0.2", 0))
        except OSError:
            pytest.skip("this system has only one loopback address")
    async with phone(stage.port, "Mei", address="127.0.0.2") as mei:
        await mei.open(headers={"X-Forwarded-For": "192.0.2.9"})
    assert stage.addresses == ["127.0.0.2"]


async def test_with_a_certificate_it_is_https_under_any_name(tmp_path):
    authority, trusting = trustme.CA(), ssl.create_default_context()
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "c")
    authority.configure_trust(trusting)
    async with (
        staged_door(tls_cert=str(tmp_path / "c")) as stage,
        phone(stage.port, ssl=trusting) as tv,
    ):
        tv.origin = tv.origin.replace("http", "https")
        stage.scene = TABLE
        await tv.open("/4821?watch")
        assert next(iter(tv.session.cookie_jar))["secure"]
        named = {"headers": {"Host": "uno.example.org"}, "server_hostname": "127.0.0.1"}
        assert (await fetch(tv, **named))[0].status == 200


async def test_only_a_name_that_cannot_be_rebound_is_answered(stage):
    own = ["192.168.1.20:7109", "[fe80::1]:7109", "localhost", "MyPC:7109", "mac.local:7109"]
    foreign = ["evil.example:7109", "192.168.1.20.evil.example", "local.example", "a:b:c"]
    async with phone(stage.port) as guest:
        for host in own + foreign:
            response, _ = await fetch(guest, headers={"Host": host})
            assert response.status == (200 if host in own else 421), host


@pytest.mark.parametrize("origin", [None, "null", "http://evil.example", "http://127.0.0.1:1"])
async def test_another_sites_page_can_neither_name_nor_play(stage, origin):
    async with phone(stage.port, "Mei") as mei:
        headers = {"Origin": origin} if origin else {}
        for path in ("/", "/-/token"):
            assert (await fetch(mei, path, "POST", headers=headers))[0].status == 403
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await mei.session.ws_connect(mei.origin, headers=headers)
    assert not stage.requests


async def test_bad_requests_get_a_page_that_says_why(stage):
    form = "application/x-www-form-urlencoded"
    cases = [
        ("GET", "/a/b", None, form, 404, "There is no such page."),
        ("GET", "/-/..%2Fdoor.py", None, form, 404, "There is no such page."),
        ("PUT", "/", None, form, 405, "There is no such page."),
        ("GET", "/" + "x" * 25, None, form, 400, "needs 1 to 24 characters"),
        ("POST", "/", b"name=" + b"x" * 2000, form, 413, "at most 1024 bytes"),
        ("POST", "/", b"name=\xff", form, 400, "could not be read"),
        ("POST", "/-/token", b"token=\xff", form, 400, "could not be read"),
        ("POST", "/-/token", b"token=%0D%0Ax", form, 204, ""),
        ("POST", "/", b"name=x", form + "; charset=nonsense", 400, "could not be read"),
        ("POST", "/", b"--x", "multipart/form-data; boundary=x", 400, "could not be read"),
    ]
    async with phone(stage.port, "Mei") as mei:
        for method, path, body, kind, status, words in cases:
            headers = {"Origin": mei.origin, "Content-Type": kind}
            response, page = await fetch(mei, path, method, data=body, headers=headers)
            assert (response.status, words in page) == (status, True), (path, body, kind)


async def test_a_spoilt_cookie_is_a_new_guest(stage):
    spoilt = [b"[" * 30_000, b'{"name": 5}', b" " * 3_000_000 + b'{"name": "Mei"}', b"\xff"]
    cookies = [base64.urlsafe_b64encode(zlib.compress(each)).decode() for each in spoilt]
    async with phone(stage.port) as guest:
        for cookie in ["x", "AAAA", *cookies]:
            guest.session.cookie_jar.clear()
            _, page = await fetch(guest, headers={"Cookie": f"uno={cookie.rstrip('=')}"})
            assert "What should the others call you?" in page


async def test_the_games_refusal_is_shown_and_the_token_stays(stage):
    async with phone(stage.port, "Mei", "/") as mei:
        stage.scene = [Refused.of(Refusal(Code.TOO_MANY_CONNECTIONS, limit=128))]
        await mei.open()
        assert "Your address has too many connections: the limit is 128." in mei.text
        stage.scene = []
        await mei.open()
    assert hellos(stage)[-1].token == "t"


async def test_an_address_has_so_many_requests_a_minute(from_afar, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_PER_ADDRESS", 2)
    async with staged_door() as stage, phone(stage.port) as guest:
        answers = [await fetch(guest) for _ in range(3)]
    assert [response.status for response, _ in answers] == [200, 200, 429]
    assert "the limit is 2 a minute" in answers[-1][1]


def test_an_allowance_is_for_each_kind_and_comes_back():
    times = iter([1, 1, 1, 10.9, 11])
    allowance = limits.Allowance(1, 10, lambda: next(times))
    assert [allowance.take(kind) for kind in "abaaa"] == [True, True, False, False, True]


async def test_an_address_has_so_many_connections(stage, from_afar, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_PER_ADDRESS", 1)
    async with phone(stage.port) as first, phone(stage.port) as second:
        await fetch(first)
        with pytest.raises(aiohttp.ClientConnectionError):
            await fetch(second)
        await first.session.close()
        await asyncio.sleep(0.05)
        assert (await fetch(second))[0].status == 200


@pytest.mark.parametrize("sent", [b"", b"GET / HT", b"GET / HTTP/1.1\r\nA: " + b"x" * 9000])
async def test_an_unfinished_or_overlong_request_is_hung_up_on(stage, monkeypatch, sent):
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.05)
    reader, writer = await asyncio.open_connection("127.0.0.1", stage.port)
    writer.write(sent)
    assert b" 200 " not in await asyncio.wait_for(reader.read(), 5)
    writer.close()


CLOSE, OPEN = '{"tap": "close"}', '{"tap": "say", "value": "%s"}'


@pytest.mark.parametrize(
    "frames", [["?"], ['{"tap": 1}'], [CLOSE.encode()], [OPEN % ("x" * 2048)], [CLOSE] * 45]
)
async def test_a_frame_that_the_page_would_never_send_ends_the_line(stage, frames):
    async with phone(stage.port, "Mei", "/") as mei:
        for frame in frames:
            await (mei.socket.send_str if type(frame) is str else mei.socket.send_bytes)(frame)
        await until(lambda: mei.socket.closed and not stage.guests, 5)


@pytest.mark.parametrize("keeps_tapping", [False, True])
async def test_a_guest_who_never_reads_is_dropped(stage, monkeypatch, quick_players, keeps_tapping):
    monkeypatch.setattr(limits, "UNREAD_SECONDS", 0.3)
    stage.scene = TABLE
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    connection.connect(("127.0.0.1", stage.port))
    _reader, writer = await asyncio.open_connection(sock=connection)
    writer.transport.pause_reading()
    writer.write(
        b"GET /4821?watch HTTP/1.1\r\nHost: pc\r\nOrigin: http://pc\r\nUpgrade: websocket\r\n"
        b"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )
    await until(lambda: stage.guests, 5)
    tap = b'{"tap":"open","value":"chat"}'
    async with asyncio.timeout(20):
        for number in range(10**6):
            if not stage.guests:
                break
            if keeps_tapping:  # which passes for an answer to a ping
                writer.write(bytes([0x81, 0x80 + len(tap), 0, 0, 0, 0]) + tap)
                stage.tell(*(Chat("Mei", f"{number} {n} " + "<" * 280, 1) for n in range(10)))
            await asyncio.sleep(0.01)
    writer.transport.abort()
