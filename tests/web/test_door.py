"""Who gets in, and what bad input and greedy guests get instead."""

import asyncio
import base64
import contextlib
import re
import socket
import ssl
import zlib

import aiohttp
import pytest
import trustme
from yarl import URL

from tests.support.local_sessions import local_sessions
from tests.support.online import until
from tests.web.doors import door_before, staged_door
from tests.web.phone import phone
from tests.web.scenes import scenes
from uno_client.web import admission
from uno_client.web.cookie import GuestPreferences, unpack
from uno_protocol.messages import Chat, Refused
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Hello

TABLE, _taps = scenes()["turn"]
HANDSHAKE = (
    b"GET /4821?watch HTTP/1.1\r\nHost: pc\r\nOrigin: http://pc\r\nUpgrade: websocket\r\n"
    b"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def masked(text):
    return bytes([0x81, 0x80 + len(text), 0, 0, 0, 0]) + text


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
        assert (status, "data-edition" in page, stage.requests) == (200, True, [])
        assert "data-edition" in (await fetch(robin, "/4821/"))[1]
        stage.scene = TABLE
        await robin.open("/4821")
    assert [hello.name for hello in hellos(stage)] == ["Ｒobin"]


@pytest.mark.parametrize("name", ["", "x" * 21, "あ" * 700])
async def test_a_bad_name_is_asked_again_on_a_page_that_back_can_return_to(stage, name):
    async with phone(stage.port) as guest:
        await fetch(guest)
        form = {"data": {"name": name}, "headers": {"Origin": guest.origin}}
        response, page = await fetch(guest, "/", "POST", **form)
    assert (response.method, response.status) == ("GET", 200)
    assert "A name needs 1 to 20 characters." in page
    assert f'value="{name[:100]}"' in page


async def test_a_browser_that_keeps_no_cookies_is_told_so(stage):
    async with phone(stage.port) as guest:
        guest.session.cookie_jar.update_cookies = lambda *_: None
        guest.session.cookie_jar.update_cookies_from_headers = lambda *_: None
        assert "Allow cookies" in (await guest.give_name("Mei"))[1]


async def test_the_language_is_the_browsers_until_it_is_switched_which_keeps_the_name(stage):
    async with phone(stage.port, language="fr-CH, zh-TW;q=0.9, en;q=0.5") as guest:
        assert '<html lang="zh">' in (await fetch(guest))[1]
        _, page = await guest.post("/7", name="山田　太", language="ja")
        assert 'value="山田　太"' in page and "problem" not in page
        assert '<html lang="ja">' in (await fetch(guest))[1]


async def test_the_policy_allows_only_our_own_files_and_the_page_needs_no_more(stage):
    async with phone(stage.port, "Mei") as mei:
        response, page = await fetch(mei)
        policy = response.headers["Content-Security-Policy"]
        assert "default-src 'none'; script-src 'self';" in policy
        assert "unsafe" not in policy
        files = re.findall(r'(?:src|href)="([^#"][^"]*)"', page)
        assert [(await fetch(mei, file))[0].status for file in files] == [200] * 3


async def test_the_token_is_in_no_cookie_since_every_port_of_the_host_gets_those(stage):
    async with phone(stage.port, "Mei", "/") as mei:
        mei.frames.clear()
        await mei.open()
        assert '"token"' not in "".join(mei.frames)
        assert [cookie.key for cookie in mei.session.cookie_jar] == ["uno"]
    assert [hello.token for hello in hellos(stage)] == [None, "t"]


@pytest.mark.parametrize("first", ["/", "/4821?watch"])
async def test_the_cookies_of_0_2_0_are_carried_over_and_its_token_and_room_removed(stage, first):
    stage.scene = scenes()["chat"][0]
    async with phone(stage.port) as mei:
        # As 0.2.0 wrote {"name": "Mei", "language": "ja", "muted": {"4821": ["小明"]}}.
        old = "eJyrVspLzE1VslLyTc1U0lHKScxLL01MBwlkJQL5uaUlqSlKVtVKJhZGhkpW0UpPN_Q_m9GnFFtbCwAaAxOu"
        mei.session.cookie_jar.update_cookies({"uno": old, "uno-ab": "t"}, URL(mei.origin))
        await mei.open(first)
        if first != "/":
            await mei.open()
        await mei.tap("open", "chat")
        await mei.until(lambda: mei.values("react"))
        assert "チャット" in mei.text and "Who has the +4?" not in mei.text
        (cookie,) = mei.session.cookie_jar
        assert unpack(cookie.value) == GuestPreferences("Mei", "ja")
    assert [hello.token for hello in hellos(stage)] == [None, "t"][first == "/" :]


async def test_a_page_that_has_not_stored_its_token_takes_no_seat(stage):
    async with phone(stage.port, "Mei") as mei:
        mei.send = lambda *_: mei.socket.close()
        await mei.open("/7")
        await until(lambda: not stage.guests)
    assert [type(request) for request in stage.requests] == [Hello]


async def test_sockets_that_were_given_up_while_the_door_stood_still_reach_no_game(stage):
    for _ in range(3):
        with socket.create_connection(("127.0.0.1", stage.port)) as given_up:
            given_up.sendall(HANDSHAKE)
    async with phone(stage.port, "Mei", "/"):
        assert len(hellos(stage)) == 1


@pytest.mark.parametrize("stale", ["edition", "name"])
async def test_a_page_of_another_server_or_with_no_name_is_loaded_again(stage, stale):
    async with phone(stage.port, "Mei") as mei:
        edition = re.search('data-edition="([^"]*)"', (await fetch(mei))[1])[1]
        if stale == "name":
            mei.session.cookie_jar.clear()
        async with mei.session.ws_connect(mei.origin + "/7", origin=mei.origin) as line:
            edition = edition.replace("ab", "cd") if stale == "edition" else edition
            await line.send_json({"edition": edition, "token": "t", "asked": True})
            assert await line.receive_json() == {"reload": True}
    assert not stage.requests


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
        assert not any(cookie["secure"] for cookie in tv.session.cookie_jar)  # http must replace it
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
        for path in ("/", "/-/stored"):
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
        ("POST", "/", b"name=" + b"x" * 9000, form, 413, "at most 8192 bytes"),
        ("POST", "/", b"name=\xff", form, 400, "could not be read"),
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
    monkeypatch.setattr(admission, "REQUESTS_PER_ADDRESS", 2)
    async with staged_door() as stage, phone(stage.port) as guest:
        answers = [await fetch(guest) for _ in range(3)]
    assert [response.status for response, _ in answers] == [200, 200, 429]
    assert "the limit is 2 a minute" in answers[-1][1]


def test_an_allowance_is_for_each_kind_and_comes_back():
    times = iter([1, 1, 1, 10.9, 11])
    allowance = admission.Allowance(1, 10, lambda: next(times))
    assert [allowance.take(kind) for kind in "abaaa"] == [True, True, False, False, True]


async def test_an_address_has_so_many_connections(stage, from_afar, monkeypatch):
    monkeypatch.setattr(admission, "CONNECTIONS_PER_ADDRESS", 1)
    async with phone(stage.port) as first, phone(stage.port) as second:
        await fetch(first)
        with pytest.raises(aiohttp.ClientConnectionError):
            await fetch(second)
        await first.session.close()
        await asyncio.sleep(0.05)
        assert (await fetch(second))[0].status == 200


@pytest.mark.parametrize("sent", [b"", b"GET / HT", b"GET / HTTP/1.1\r\nA: " + b"x" * 9000])
async def test_an_unfinished_or_overlong_request_is_hung_up_on(stage, monkeypatch, sent):
    monkeypatch.setattr(admission, "REQUEST_SECONDS", 0.05)
    reader, writer = await asyncio.open_connection("127.0.0.1", stage.port)
    writer.write(sent)
    assert b" 200 " not in await asyncio.wait_for(reader.read(), 5)
    writer.close()


CLOSE, OPEN = '{"tap": "close"}', '{"tap": "say", "value": "%s"}'


@pytest.mark.parametrize(
    "frames", [["?"], ['{"tap": 1}'], [CLOSE.encode()], [OPEN % ("x" * 17_000)], [CLOSE] * 45]
)
async def test_a_frame_that_the_page_would_never_send_ends_the_line(stage, frames):
    async with phone(stage.port, "Mei", "/") as mei:
        for frame in frames:
            await (mei.socket.send_str if type(frame) is str else mei.socket.send_bytes)(frame)
        await until(lambda: mei.socket.closed and not stage.guests, 5)


@pytest.mark.parametrize("keeps_tapping", [False, True])
async def test_a_guest_who_never_reads_is_dropped(stage, monkeypatch, quick_players, keeps_tapping):
    monkeypatch.setattr(admission, "UNREAD_SECONDS", 0.3)
    stage.scene = TABLE
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    connection.connect(("127.0.0.1", stage.port))
    _reader, writer = await asyncio.open_connection(sock=connection)
    writer.transport.pause_reading()
    async with phone(stage.port, "Mei") as mei:
        edition = re.search('data-edition="([^"]*)"', (await fetch(mei))[1])[1]
    writer.write(HANDSHAKE + masked(b'{"edition":"%s","token":"t"}' % edition.encode()))
    await until(lambda: stage.guests, 5)
    tap = b'{"tap":"open","value":"chat"}'
    async with asyncio.timeout(20):
        for number in range(10**6):
            if not stage.guests:
                break
            if keeps_tapping:  # which passes for an answer to a ping
                writer.write(masked(tap))
                stage.tell(*(Chat("Mei", f"{number} {n} " + "<" * 280, 1) for n in range(10)))
            await asyncio.sleep(0.01)
    writer.transport.abort()


async def test_a_class_behind_one_address_comes_back_from_four_quick_drops(tmp_path, from_afar):
    async with contextlib.AsyncExitStack() as stack:
        sessions = stack.enter_context(local_sessions(tmp_path, 1000))
        port = await stack.enter_async_context(door_before(sessions))
        phones = [
            await stack.enter_async_context(phone(port, f"Pupil {n}", f"/table{n // 4}"))
            for n in range(40)
        ]
        for _ in range(4):
            await asyncio.gather(*(each.come_back() for each in phones))
        assert [len(each.values("seat")) for each in phones] == [4] * 40
