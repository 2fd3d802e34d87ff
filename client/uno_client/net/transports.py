"""The ways to reach a server."""

import asyncio
import socket
import ssl
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from uno_client.errors import Cause, Unreachable
from uno_client.net.address import Address

Streams: TypeAlias = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Route(Protocol):
    """`str()` of a route names its server to the player."""

    @property
    def can_redial(self) -> bool: ...

    async def dial(self) -> Streams: ...


@dataclass(frozen=True)
class TcpRoute:
    address: Address
    tls: bool = False
    tls_ca: Path | None = None
    can_redial = True

    def __str__(self) -> str:
        return str(self.address)

    async def dial(self) -> Streams:
        try:
            context = ssl.create_default_context(cafile=self.tls_ca) if self.tls else None
        except OSError:
            raise Unreachable(str(self), "bad_ca", str(self.tls_ca)) from None
        if context:  # --tls-ca may be the server's own certificate, whoever signed it
            context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
        # uvloop, which NoneBot runs on, can only try a name's addresses one after another.
        races = isinstance(asyncio.get_running_loop(), asyncio.BaseEventLoop)
        racing: dict[str, Any] = {"happy_eyeballs_delay": 0.25} if races else {}
        try:
            return await asyncio.open_connection(*self.address, ssl=context, **racing)
        except ssl.SSLCertVerificationError as error:
            raise Unreachable(str(self), "certificate", error.verify_message) from None
        except OSError as error:
            raise Unreachable(str(self), _cause(error)) from None


def _cause(error: OSError) -> Cause:
    if isinstance(error, socket.gaierror):
        return "unknown_host"
    if isinstance(error, ssl.SSLError):
        return "not_tls"
    # asyncio folds the failures of a name's several addresses into one error with no number.
    if isinstance(error, ConnectionError) or error.errno is None:
        return "refused"
    return "no_route"


@dataclass(frozen=True)
class InheritedRoute:
    """An SSH guest's socket, already connected by the door."""

    descriptor: int
    can_redial = False

    def __str__(self) -> str:
        return "SSH"

    async def dial(self) -> Streams:
        return await asyncio.open_connection(sock=socket.socket(fileno=self.descriptor))
