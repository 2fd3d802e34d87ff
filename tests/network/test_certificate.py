"""An authority's certificate, given with --tls-cert."""

import datetime

import pytest
import trustme
from cryptography.hazmat.primitives import serialization

from tests.support.raw_client import raw_client
from tests.support.server_process import ServerProcess
from uno_client.errors import Unreachable
from uno_client.net.address import Address
from uno_client.net.connection import Connection
from uno_client.net.transports import TcpRoute
from uno_client.text.errors import error_text
from uno_protocol.refusals import Refusal
from uno_protocol.requests import Create
from uno_server import CannotStart
from uno_server.network.server_key import load_certificate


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
    assert "not vouch" in await failure(TcpRoute(server.address, True, files / "other-ca"))
    by_name = Address("localhost", server.port)
    assert "another name" in await failure(TcpRoute(by_name, True, files / "ca"))


@pytest.mark.parametrize("name", ["missing", "rubbish"])
async def test_a_bad_ca_file_is_named(server, files, name):
    assert "check the --tls-ca file" in await failure(TcpRoute(server.address, True, files / name))


async def test_a_plain_client_at_a_tls_server_is_told_to_use_tls(server):
    async with raw_client(server.address) as plain:
        assert (await plain.hello()).message == "This server uses TLS. Connect with --tls."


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
