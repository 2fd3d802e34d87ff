"""Who is let in: not too much from one address, and nothing from another site's page."""

import asyncio
import contextlib
import ipaddress
from collections import Counter
from typing import NamedTuple

from aiohttp import web
from aiohttp.http import HttpProcessingError

from uno_client.text.errors import error_text
from uno_client.text.i18n import _
from uno_client.web import limits
from uno_protocol.lan import is_loopback
from uno_protocol.refusals import Code, Refusal

# Nobody on the internet can own a name like these, and point it at this machine.
_LOCAL_DOMAINS = (".local", ".lan", ".home.arpa", ".internal", ".localhost")


class CountedConnection(web.RequestHandler):
    """One HTTP connection, closed at once if its address has too many."""

    def __init__(self, server: web.Server, address: str, counts: Counter[str]) -> None:
        super().__init__(
            server,
            loop=asyncio.get_running_loop(),
            keepalive_timeout=limits.REQUEST_SECONDS,
            max_line_size=limits.HEADER_BYTES,
            max_field_size=limits.HEADER_BYTES,
        )
        self._address, self._counts = address, counts

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._counts[self._address] += 1
        too_many = self._counts[self._address] > limits.CONNECTIONS_PER_ADDRESS
        if too_many and not is_loopback(self._address):
            transport.close()

    def log_exception(self, *args: object, **details: object) -> None:
        if not isinstance(details.get("exc_info"), HttpProcessingError):  # or anyone could fill it
            super().log_exception(*args, **details)

    def connection_lost(self, exc: BaseException | None) -> None:
        super().connection_lost(exc)
        self._counts -= Counter([self._address])  # which forgets an address at 0


class Objection(NamedTuple):
    status: int
    words: str


class Admission:
    def __init__(self, bind: str | None) -> None:
        self._bind = (bind or "").lower()
        self._requests = limits.Allowance(limits.REQUESTS_PER_ADDRESS, 60)

    def objection(self, request: web.Request) -> Objection | None:
        address = address_of(request)
        if not (is_loopback(address) or self._requests.take(address)):
            refusal = Refusal(Code.TOO_MANY_TRIES, limit=limits.REQUESTS_PER_ADDRESS)
            return Objection(429, error_text(refusal))
        if not self._is_own_host(request):
            return Objection(421, _("Open the game by the address that the host's screen shows."))
        acts = request.method == "POST" or "Upgrade" in request.headers
        if acts and request.headers.get("Origin") != f"{request.scheme}://{request.host}":
            return Objection(403, _("That did not come from the game's own page."))
        return None

    def _is_own_host(self, request: web.Request) -> bool:
        """Against DNS rebinding. Over https, the browser has checked the name already."""
        try:
            host = request.url.host or ""
        except ValueError:
            return False
        with contextlib.suppress(ValueError):
            return bool(ipaddress.ip_address(host))
        local = "." not in host or host.endswith(_LOCAL_DOMAINS)
        return request.secure or local or host == self._bind


def address_of(request: web.Request) -> str:
    return (request.remote or "").removeprefix("::ffff:")
