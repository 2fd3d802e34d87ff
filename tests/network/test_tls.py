import asyncio
import contextlib
import datetime

import pytest
import trustme
from cryptography.hazmat.primitives import serialization

from tests.support.local_gate import eventually, local_gate
from tests.support.server_process import ServerProcess
from uno_client.errors import Unreachable
from uno_client.net.address import Address
from uno_client.net.connection import Connection
from uno_client.net.transports import TcpRoute
from uno_client.text.errors import error_text
from uno_protocol.refusals import Refusal
from uno_protocol.requests import Create
from uno_server.errors import CannotStart
from uno_server.network import tcp, tls
from uno_server.network.certificate import load_certificate


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder, authority = tmp_path_factory.mktemp("tls"), trustme.CA()
    authority.cert_pem.write_to_path(folder / "ca")
    trustme.CA().cert_pem.write_to_path(folder / "other-ca")
    past = {"not_after": datetime.datetime(2001, 1, 1)}
    for name, options in (("good", {}), ("expired", past)):
        issued = authority.issue_cert("*.den.test", "127.0.0.1", "den.test", **options)
        issued.cert_chain_pems[0].write_to_path(folder / f"{name}.crt")
        issued.private_key_pem.write_to_path(folder / f"{name}.key")
    key = serialization.load_pem_private_key((folder / "good.key").read_bytes(), None)
    form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    locked = key.private_bytes(*form, serialization.BestAvailableEncryption(b"secret"))
    (folder / "locked.key").write_bytes(locked)
    (folder / "rubbish").write_bytes(b"\xff rubbish")
    return folder


@pytest.fixture(scope="module")
def server(files):
    options = "--tls-cert", files / "good.crt", "--tls-key", files / "good.key"
    with ServerProcess(files, *options) as server:
        yield server
        assert "Traceback" not in server.log()


async def failure(route):
    with pytest.raises((Unreachable, Refusal)) as raised:
        await Connection(route, "mei").open()
    return error_text(raised.value)


@pytest.mark.parametrize("trusted", ["ca", "good.crt"])
async def test_a_client_that_trusts_the_certificate_plays(server, files, trusted):
    connection = Connection(TcpRoute(server.address, True, files / trusted), "mei")
    await connection.open()
    await connection.ask(Create())
    assert [seat.name for seat in connection.state.room.seats] == ["mei"]
    await connection.close()


def test_the_banner_gives_the_certificates_names_and_the_tls_option(server):
    lines = [server.process.stdout.readline().strip() for _ in range(4)][2:]
    rest = f"--port {server.port} --tls"
    assert lines == [f"uno-client --host {host} {rest}" for host in ("127.0.0.1", "den.test")]


async def test_a_certificate_from_elsewhere_or_for_another_name_is_refused(server, files):
    assert "not trusted" in await failure(TcpRoute(server.address, True))
    assert "not trusted" in await failure(TcpRoute(server.address, True, files / "other-ca"))
    by_name = Address("localhost", server.port)
    assert "mismatch" in await failure(TcpRoute(by_name, True, files / "ca"))


@pytest.mark.parametrize("name", ["missing", "rubbish"])
async def test_a_bad_ca_file_is_named(server, files, name):
    assert "check the --tls-ca file" in await failure(TcpRoute(server.address, True, files / name))


async def test_a_plain_client_at_a_tls_server_is_told_to_use_tls(server):
    assert await failure(TcpRoute(server.address)) == "This server uses TLS. Connect with --tls."


async def test_a_tls_client_at_a_plain_server_is_told_not_to(tmp_path):
    with ServerProcess(tmp_path) as plain:
        assert "connect without --tls" in await failure(TcpRoute(plain.address, True))


@pytest.mark.parametrize(
    ("cert", "key", "sentence"),
    [
        ("missing", "good.key", "Cannot read .*missing .*check --tls-cert"),
        ("good.crt", "missing", "Cannot read .*missing .*check --tls-key"),
        ("rubbish", "good.key", "rubbish holds no certificate"),
        ("good.key", "good.crt", "good.key holds no certificate"),
        ("good.crt", "rubbish", "rubbish is not the key of"),
        ("good.crt", "expired.key", "expired.key is not the key of"),
        ("good.crt", "locked.key", "has a passphrase"),
        ("expired.crt", "expired.key", "has expired: renew it"),
    ],
)
def test_a_bad_certificate_or_key_is_one_sentence_with_the_remedy(files, cert, key, sentence):
    with pytest.raises(CannotStart, match=sentence):
        load_certificate(files / cert, files / key)


@contextlib.asynccontextmanager
async def listening(folder, files, **options):
    context = load_certificate(files / "good.crt", files / "good.key").context
    with local_gate(folder, **options) as gate, tcp.listen("127.0.0.1", 0) as listener:
        async with tls.accepting(listener, gate, context):
            yield gate, Address(*listener.getsockname())


async def test_stalled_handshakes_count_as_connections_until_their_time_is_up(
    tmp_path, files, monkeypatch
):
    monkeypatch.setattr("uno_server.network.gate._SWEEP_SECONDS", 0.02)
    async with listening(tmp_path, files, max_connections=2) as (gate, address):
        silent, halfway = [await asyncio.open_connection(*address) for _ in range(2)]
        halfway[1].write(b"\x16\x03\x01")
        await eventually(lambda: len(gate.sessions) == 2)
        assert gate.origins.latest.connections == 2
        one_too_many = await asyncio.open_connection(*address)
        assert await one_too_many[0].read() == b""
        monkeypatch.setattr("uno_protocol.limits.HELLO_SECONDS", 0.1)
        for reader, writer in (silent, halfway, one_too_many):
            assert await reader.read() == b""
            writer.close()
        await eventually(lambda: not gate.sessions)
        assert gate.origins.latest.connections == 0


async def test_a_connection_over_tls_counts_once(tmp_path, files):
    async with listening(tmp_path, files, max_connections=1) as (gate, address):
        connection = Connection(TcpRoute(address, True, files / "ca"), "mei")
        await connection.open()
        assert gate.origins.latest.connections == 1
        await connection.close()
        await eventually(lambda: gate.origins.latest.connections == 0)
