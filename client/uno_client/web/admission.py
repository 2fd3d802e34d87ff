"""Who is let in: not too much from one address, and nothing from another site's page."""

import asyncio
import contextlib
import ipaddress
import time
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from aiohttp import web
from aiohttp.http import HttpProcessingError

from uno_client.text.errors import error_text
from uno_client.text.i18n import _
from uno_protocol.lan import is_loopback
from uno_protocol.refusals import Code, Refusal

# Sized for a tournament of 200 behind one router. A phone arrives by seven requests, on up to
# four connections, and comes back from a drop by two or three.
CONNECTIONS_PER_ADDRESS = 1000
REQUESTS_PER_ADDRESS = 6000  # a minute

HEADER_BYTES = 8 * 1024  # of the request line, and of each header
FORM_BYTES = 8 * 1024  # a name, or whatever was pasted in its place
REQUEST_SECONDS = 10.0  # to send a request

TAP_BYTES = 16 * 1024  # taps.js cuts typed text at 2,000 characters, which is past every limit
TAPS_A_SECOND = 20
UNREAD_SECONDS = 10.0  # that a frame or a ping may wait for the guest to read it

# Nobody on the internet can own a name like these, and point it at this machine.
_LOCAL_DOMAINS = (".local", ".lan", ".home.arpa", ".internal", ".localhost")


class Allowance:
    """A rate limit: at most `most` takes of each kind in every period of `seconds`."""

    def __init__(self, most: int, seconds: float, clock: Callable[[], float] = time.monotonic):
        self._most, self._seconds, self._clock = most, seconds, clock
        self._used: Counter[str] = Counter()
        self._ends_at = 0.0

    def take(self, kind: str = "") -> bool:
        if (now := self._clock()) >= self._ends_at:
            self._used, self._ends_at = Counter(), now + self._seconds
        self._used[kind] += 1
        return self._used[kind] <= self._most


class CountedConnection(web.RequestHandler):
    """One HTTP connection, closed at once if its address has too many."""

    def __init__(self, server: web.Server, address: str, counts: Counter[str]) -> None:
        super().__init__(
            server,
            loop=asyncio.get_running_loop(),
            keepalive_timeout=REQUEST_SECONDS,
            max_line_size=HEADER_BYTES,
            max_field_size=HEADER_BYTES,
        )
        self._address, self._counts = address, counts

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._counts[self._address] += 1
        too_many = self._counts[self._address] > CONNECTIONS_PER_ADDRESS
        if too_many and not is_loopback(self._address):
            transport.close()

    def log_exception(self, *args: object, **details: object) -> None:
        # Malformed requests are not logged, or anyone could fill the log.
        if not isinstance(details.get("exc_info"), HttpProcessingError):
            super().log_exception(*args, **details)

    def connection_lost(self, exc: BaseException | None) -> None:
        super().connection_lost(exc)
        self._counts -= Counter([self._address])  # which forgets an address at 0


class Objection(NamedTuple):
    status: int
    words: str


class Doorkeeper:
    def __init__(self, bind: str | None) -> None:
        self._bind = (bind or "").lower()
        self._requests = Allowance(REQUESTS_PER_ADDRESS, 60)

    def objection(self, request: web.Request) -> Objection | None:
        address = address_of(request)
        if not (is_loopback(address) or self._requests.take(address)):
            refusal = Refusal(Code.TOO_MANY_TRIES, limit=REQUESTS_PER_ADDRESS)
            return Objection(429, error_text(refusal))
        if not self._is_own_host(request):
            return Objection(421, _("Open the game by the address that the host's screen shows."))
        acts = request.method == "POST" or "Upgrade" in request.headers
        if acts and request.headers.get("Origin") != f"{request.scheme}://{request.host}":
            return Objection(403, _("That did not come from the game's own page."))
        return None

    def _is_own_host(self, request: web.Request) -> bool:
        """Guards against DNS rebinding. Over https, the browser has checked the name already."""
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
