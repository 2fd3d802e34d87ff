"""Finding the servers on this machine's networks. All that they announce is untrusted."""

from __future__ import annotations

import asyncio
import contextlib
import ipaddress
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from uno_client.net.address import Address
from uno_protocol import lan
from uno_protocol.keys import FINGERPRINT_PROPERTY

if TYPE_CHECKING:  # zeroconf is slow to import, so it is imported when a search starts
    from zeroconf import ServiceStateChange, Zeroconf

MOST_SERVERS = 32
_LOOKUP_MS = 3000
_LOOK_SECONDS = 1.5  # an answer can be put off by a second


@dataclass(frozen=True)
class FoundServer:
    name: str
    address: Address
    host: str = ""  # the hosting player's name, as announced
    key: str = ""  # its fingerprint, as announced


async def browse(on_change: Callable[[list[FoundServer]], None]) -> None:
    """Reports the whole list, by name, whenever it changes.

    Runs until cancelled, but returns at once if discovery is off or impossible.
    """
    if not lan.discovery_enabled() or not (interfaces := lan.local_interfaces()):
        return
    sightings = _Sightings(on_change)
    while True:
        async with contextlib.AsyncExitStack() as stack:
            searching = False
            for family in lan.by_family(str(interface.ip) for interface in interfaces):
                # zeroconf raises RuntimeError for an address that has just gone.
                with contextlib.suppress(OSError, RuntimeError):
                    await _Search(interfaces, sightings).start(family, stack)
                    searching = True
            if interfaces and not searching:
                return
            while (current := lan.local_interfaces()) == interfaces:
                await asyncio.sleep(lan.RECHECK_SECONDS)
        interfaces = current
        sightings.clear()


async def look_for(wanted: Callable[[FoundServer], bool]) -> list[Address]:
    """Returns as soon as a wanted server is heard of, or after a short while with none."""
    addresses: list[Address] = []

    def note(found: list[FoundServer]) -> None:
        addresses[:] = [server.address for server in found if wanted(server)]
        if addresses and not patience.expired():
            patience.reschedule(0)

    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(_LOOK_SECONDS) as patience:
            await browse(note)
    return addresses


def nearest(announced: Iterable[str], interfaces: list[lan.Interface]) -> str | None:
    """Picks the likeliest address on our networks, so no announcement can send us elsewhere."""
    own = {interface.ip for interface in interfaces}
    # Last come our own addresses: every machine with Docker has 172.17.0.1.
    ranked = [
        (ip in own, rank, str(ip))
        for ip in map(ipaddress.ip_address, announced)
        for rank, interface in enumerate(interfaces)
        if ip in interface.network
    ]
    return min(ranked)[-1] if ranked else None


class _Sightings:
    """What the searches over IPv4 and IPv6 have found, as one list."""

    def __init__(self, on_change: Callable[[list[FoundServer]], None]) -> None:
        self._on_change = on_change
        self._servers: dict[tuple[str, _Search], FoundServer] = {}
        self._reported: list[FoundServer] = []

    def note(self, name: str, search: _Search, server: FoundServer | None) -> None:
        if server:
            self._servers[name, search] = server
        else:
            self._servers.pop((name, search), None)
        self._report()

    def clear(self) -> None:
        self._servers.clear()
        self._report()

    def _report(self) -> None:
        ipv4_last = sorted(self._servers.values(), key=lambda server: "." in server.address.host)
        by_name = {server.name: server for server in ipv4_last}
        found = [by_name[name] for name in sorted(by_name)[:MOST_SERVERS]]
        if found != self._reported:
            self._reported = found
            self._on_change(found)


class _Search:
    """A search over IPv4 or IPv6, with a task that follows each server that it hears of."""

    def __init__(self, interfaces: list[lan.Interface], sightings: _Sightings) -> None:
        self._interfaces = interfaces
        self._sightings = sightings
        self._followers: dict[str, asyncio.Task[None]] = {}

    async def start(self, addresses: list[str], stack: contextlib.AsyncExitStack) -> None:
        from zeroconf import DNSQuestionType
        from zeroconf.asyncio import AsyncServiceBrowser, AsyncZeroconf

        mdns = await stack.enter_async_context(AsyncZeroconf(addresses))
        stack.callback(self._stop)
        # Both ways of asking: a unicast answer may go to another program on this machine, and a
        # multicast one is put off by a second when someone else has just asked.
        for asking in (DNSQuestionType.QM, DNSQuestionType.QU):
            browser = AsyncServiceBrowser(
                mdns.zeroconf, lan.SERVICE_TYPE, [self._heard], question_type=asking
            )
            await stack.enter_async_context(browser)

    def _stop(self) -> None:
        for follower in self._followers.values():
            follower.cancel()

    def _heard(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        name = name.removesuffix(f".{service_type}")
        if follower := self._followers.pop(name, None):
            follower.cancel()
        if state_change is state_change.Removed:
            self._sightings.note(name, self, None)
        elif lan.is_server_name(name) and len(self._followers) < MOST_SERVERS:
            self._followers[name] = asyncio.create_task(self._follow(zeroconf, name))

    async def _follow(self, zeroconf: Zeroconf, name: str) -> None:
        """Keeps looking the server up, as one that is killed or put to sleep says no goodbye."""
        from zeroconf import BadTypeInNameException, DNSQuestionType
        from zeroconf.asyncio import AsyncServiceInfo

        with contextlib.suppress(BadTypeInNameException):
            while True:
                info = AsyncServiceInfo(lan.SERVICE_TYPE, f"{name}.{lan.SERVICE_TYPE}")
                await info.async_request(zeroconf, _LOOKUP_MS, DNSQuestionType.QM)
                host = nearest(info.parsed_addresses(), self._interfaces)
                server = None
                if host and info.port:
                    whose = info.properties.get(lan.HOST_NAME_PROPERTY) or b""
                    player = lan.host_name(whose.decode(errors="replace"))
                    fingerprint = info.properties.get(FINGERPRINT_PROPERTY) or b""
                    key = fingerprint.decode(errors="replace")
                    server = FoundServer(name, Address(host, info.port), player, key)
                self._sightings.note(name, self, server)
                await asyncio.sleep(lan.RECHECK_SECONDS)
