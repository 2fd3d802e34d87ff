"""`--tls` and `--tls-ca` work alike on every Python, or name the cause."""

import asyncio
import contextlib
import datetime
import ssl

import pytest
import trustme

from uno_client.errors import Unreachable
from uno_client.net.address import Address
from uno_client.net.transports import TcpRoute


@pytest.fixture(scope="module")
def authority():
    return trustme.CA()


async def cause(certificate, ca=None):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    certificate.configure_cert(context)
    serving = asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", 0, ssl=context)
    async with await serving as server:
        try:
            _, writer = await TcpRoute(Address(*server.sockets[0].getsockname()), True, ca).dial()
        except Unreachable as error:
            return error.cause
        with contextlib.closing(writer):
            return None


async def test_each_fault_of_a_certificate_has_its_own_cause(authority, tmp_path):
    authority.cert_pem.write_to_path(ca := tmp_path / "ca.pem")
    expired = authority.issue_cert("127.0.0.1", not_after=datetime.datetime(2001, 1, 1))
    assert await cause(authority.issue_cert("127.0.0.1"), ca) is None
    assert await cause(authority.issue_cert("den.test"), ca) == "certificate_name"
    assert await cause(expired, ca) == "certificate_date"
    assert await cause(trustme.CA().issue_cert("127.0.0.1"), ca) == "other_ca"


async def test_a_python_with_no_roots_says_so(authority, tmp_path, monkeypatch):
    monkeypatch.setattr(ssl.SSLContext, "load_default_certs", lambda *_: None)
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    assert await cause(authority.issue_cert("127.0.0.1")) == "no_roots"
    (tmp_path / "a root").touch()
    assert await cause(authority.issue_cert("127.0.0.1")) == "certificate"


def test_the_strict_checks_of_newer_pythons_are_off(monkeypatch):
    strict = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    strict.verify_flags |= ssl.VERIFY_X509_STRICT
    monkeypatch.setattr(ssl, "create_default_context", lambda **_: strict)
    assert not TcpRoute(Address("pc"), True)._context().verify_flags & ssl.VERIFY_X509_STRICT
