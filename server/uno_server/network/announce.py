"""Telling the LAN, by mDNS, that this server is here."""

import asyncio
import contextlib
import importlib
import logging
import os
import re
import socket
from pathlib import Path
from random import SystemRandom

from uno_protocol import lan
from uno_protocol.keys import FINGERPRINT_PROPERTY
from uno_server.network.tcp import reachable_at
from uno_server.rooms.directory import random_code
from uno_server.storage.file import ANNOUNCED_NAME

log = logging.getLogger(__name__)

_HOST_BYTES = 24
_LIFE_SECONDS = 20  # of an answer: a server that dies without a goodbye leaves the lists soon


def listed_name(bound: str | None, folder: Path) -> str | None:
    """The name under which the server is announced on the LAN; none if it is not."""
    if not lan.discovery_enabled() or (bound and lan.is_loopback(bound)):
        return None
    try:
        return server_name(folder)
    except OSError as error:
        log.warning("cannot keep a name to announce (%s): friends can type the address", error)
        return None


def server_name(folder: Path) -> str:
    """Reads the server's name, or makes one. It is kept so that friends recognise it."""
    path = folder / ANNOUNCED_NAME
    with contextlib.suppress(FileNotFoundError):
        if lan.is_server_name(name := path.read_text("utf-8", errors="replace").strip()):
            return name
    host = re.sub(r"[^\w-]", "", socket.gethostname().partition(".")[0])
    host = host.encode()[:_HOST_BYTES].decode(errors="ignore") or "uno"
    name = f"{host} #{random_code(SystemRandom(), 4)}"
    path.write_text(f"{name}\n", "utf-8")
    return name


async def announce(name: str, fingerprint: str, bound: str | None, port: int) -> None:
    """Announces the server on the machine's changing addresses, and withdraws when cancelled."""
    await asyncio.to_thread(importlib.import_module, "zeroconf.asyncio")  # too slow for the loop
    logging.getLogger("zeroconf").setLevel(logging.ERROR)  # it warns whenever a network goes away
    properties = {FINGERPRINT_PROPERTY: fingerprint.encode()}
    if host := lan.host_name(os.environ.get(lan.HOST_NAME_VARIABLE, "")):
        properties[lan.HOST_NAME_PROPERTY] = host.encode()
    while True:
        addresses = await _addresses(bound)
        async with contextlib.AsyncExitStack() as stack:
            for family in lan.by_family(addresses):
                try:
                    await _register(name, properties, family, port, stack)
                except Exception as error:  # such as an address that has just gone
                    log.warning("cannot announce on %s (%s): friends can type it", family[0], error)
            while await _addresses(bound) == addresses:
                await asyncio.sleep(lan.RECHECK_SECONDS)


async def _addresses(bound: str | None) -> list[str]:
    return [a for a in await asyncio.to_thread(reachable_at, bound) if not lan.is_loopback(a)]


async def _register(
    name: str,
    properties: dict[bytes, bytes],
    addresses: list[str],
    port: int,
    stack: contextlib.AsyncExitStack,
) -> None:
    from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

    mdns = await stack.enter_async_context(AsyncZeroconf(addresses))
    service = AsyncServiceInfo(
        lan.SERVICE_TYPE,
        f"{name}.{lan.SERVICE_TYPE}",
        port,
        properties=properties,
        # Not the machine's own name, which the system's responder holds; and one for each
        # family, or each would deny the other's addresses.
        server=f"uno-{name[-4:]}-{6 if ':' in addresses[0] else 4}.local.",
        host_ttl=_LIFE_SECONDS,
        parsed_addresses=addresses,
    )
    # The name is unique by its random part, so there is no need to spend a second probing.
    repeats = await mdns.async_register_service(service, cooperating_responders=True)
    stack.callback(asyncio.ensure_future(repeats).cancel)  # a late one would undo the goodbye
    log.info('announced as "%s" on %s', name, ", ".join(addresses))
