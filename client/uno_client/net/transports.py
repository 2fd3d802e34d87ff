"""The routes by which a server is dialled, and the key or certificate that identifies it."""

import asyncio
import socket
import ssl
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from uno_client.errors import Cause, Unreachable
from uno_client.net.address import Address
from uno_protocol.keys import fingerprint

Streams: TypeAlias = tuple[asyncio.StreamReader, asyncio.StreamWriter]

# By OpenSSL's codes: not yet valid, expired, another host's name, and another address.
_CERTIFICATE_FAULTS: dict[int, Cause] = {
    9: "certificate_date",
    10: "certificate_date",
    62: "certificate_name",
    64: "certificate_name",
}


class Route(Protocol):
    """`str()` of a route names its server to the player."""

    @property
    def can_redial(self) -> bool: ...

    async def dial(self) -> Streams: ...


@dataclass(frozen=True)
class TcpRoute:
    """Always encrypted. With `tls` the certificate is checked; without, the key is only noted."""

    address: Address
    tls: bool = False
    tls_ca: Path | None = None
    can_redial = True

    def __str__(self) -> str:
        return str(self.address)

    async def dial(self) -> Streams:
        context = self._context()
        try:
            return await open_streams(self.address, context)
        except ssl.SSLCertVerificationError as error:
            cause = _CERTIFICATE_FAULTS.get(error.verify_code) or self._why_untrusted(context)
            raise Unreachable(str(self), cause, error.verify_message) from None

    def _why_untrusted(self, context: ssl.SSLContext) -> Cause:
        if self.tls_ca:
            return "other_ca"
        # Roots in a folder are read only when needed, and so are not counted.
        folder = ssl.get_default_verify_paths().capath
        has_roots = context.cert_store_stats()["x509"] or (folder and any(Path(folder).glob("*")))
        return "certificate" if has_roots else "no_roots"

    def _context(self) -> ssl.SSLContext:
        if not self.tls:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
            return context
        try:
            context = ssl.create_default_context(cafile=self.tls_ca)
        except OSError:
            raise Unreachable(str(self), "bad_ca", str(self.tls_ca)) from None
        # --tls-ca may be the server's own certificate, whoever signed it.
        context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
        # From Python 3.13 this is set, and refuses an authority made by plain `openssl req -x509`.
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
        return context


@dataclass(frozen=True)
class InheritedRoute:
    """An SSH guest's socket, already connected by the door."""

    descriptor: int
    can_redial = False

    def __str__(self) -> str:
        return "SSH"

    async def dial(self) -> Streams:
        return await asyncio.open_connection(sock=socket.socket(fileno=self.descriptor))


def is_checked(route: Route) -> bool:
    """Whether the route checks certificates. Its server is then known by name, not by key."""
    return isinstance(route, TcpRoute) and route.tls


def key_of(streams: Streams) -> str | None:
    """The fingerprint of the server's certificate, or None on a line that is not encrypted."""
    tls = streams[1].get_extra_info("ssl_object")
    return fingerprint(tls.getpeercert(binary_form=True)) if tls else None


async def open_streams(address: Address, context: ssl.SSLContext | None = None) -> Streams:
    """Raises `Unreachable`. Without a `context` nothing is encrypted: use that only on loopback."""
    # uvloop, which NoneBot runs on, can only try a name's addresses one after another.
    races = isinstance(asyncio.get_running_loop(), asyncio.BaseEventLoop)
    racing: dict[str, Any] = {"happy_eyeballs_delay": 0.25} if races else {}
    try:
        return await asyncio.open_connection(*address, ssl=context, **racing)
    except ssl.SSLCertVerificationError:
        raise
    except OSError as error:
        raise Unreachable(str(address), _cause(error)) from None


def _cause(error: OSError) -> Cause:
    if isinstance(error, socket.gaierror):
        return "unknown_host"
    if isinstance(error, ssl.SSLError):
        return "not_tls"
    if isinstance(error, ConnectionResetError):  # it hung up during the handshake
        return "not_uno"
    # asyncio folds the failures of a name's several addresses into one error with no number.
    if isinstance(error, ConnectionError) or error.errno is None:
        return "refused"
    return "no_route"
