"""Telling the LAN, by mDNS, that this server is here."""

import asyncio
import contextlib
import importlib
import ipaddress
import logging
import os
import re
import socket
from collections.abc import AsyncIterator
from pathlib import Path
from random import SystemRandom

from uno_protocol import lan
from uno_server.codes import random_code
from uno_server.network.tcp import reachable_at

log = logging.getLogger(__name__)

_NAME_FILE = "announced-name"
_HOST_BYTES = 24
_LIFE_SECONDS = 20  # of an answer: a server that dies without a goodbye leaves the lists soon


@contextlib.asynccontextmanager
async def announced(listener: socket.socket, folder: Path) -> AsyncIterator[None]:
    """Announces in the background, and withdraws on leaving."""
    task = asyncio.create_task(_announce(listener, folder))
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


def server_name(folder: Path) -> str:
    """Made once and kept with the games, since clients file their tokens under it."""
    path = folder / _NAME_FILE
    with contextlib.suppress(FileNotFoundError):
        if lan.is_server_name(name := path.read_text("utf-8", errors="replace").strip()):
            return name
    host = re.sub(r"[^\w-]", "", socket.gethostname().partition(".")[0])
    host = host.encode()[:_HOST_BYTES].decode(errors="ignore") or "uno"
    name = f"{host} #{random_code(SystemRandom(), 4)}"
    path.write_text(f"{name}\n", "utf-8")
    return name


def listed_name(listener: socket.socket, folder: Path) -> str | None:
    """What friends see in their lists, if the server is in them."""
    with contextlib.suppress(OSError):  # the announcer logs it
        if _may_announce(listener) and _addresses(listener):
            return server_name(folder)
    return None


def _may_announce(listener: socket.socket) -> bool:
    bound = ipaddress.ip_address(listener.getsockname()[0])
    return lan.discovery_enabled() and not bound.is_loopback


def _addresses(listener: socket.socket) -> list[str]:
    return [a for a in reachable_at(listener) if not ipaddress.ip_address(a).is_loopback]


async def _announce(listener: socket.socket, folder: Path) -> None:
    if not _may_announce(listener):
        return
    await asyncio.to_thread(importlib.import_module, "zeroconf.asyncio")  # too slow for the loop
    logging.getLogger("zeroconf").setLevel(logging.ERROR)  # it warns whenever a network goes away
    while True:
        addresses = _addresses(listener)
        async with contextlib.AsyncExitStack() as stack:
            for family in lan.by_family(addresses):
                try:
                    await _register(server_name(folder), family, listener.getsockname()[1], stack)
                except (OSError, RuntimeError) as error:  # the latter: an address has just gone
                    log.warning("cannot announce on %s (%s): friends can type it", family[0], error)
            while _addresses(listener) == addresses:
                await asyncio.sleep(lan.RECHECK_SECONDS)


async def _register(
    name: str, addresses: list[str], port: int, stack: contextlib.AsyncExitStack
) -> None:
    from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

    mdns = await stack.enter_async_context(AsyncZeroconf(addresses))
    host = lan.host_name(os.environ.get(lan.HOST_NAME_VARIABLE, ""))
    service = AsyncServiceInfo(
        lan.SERVICE_TYPE,
        f"{name}.{lan.SERVICE_TYPE}",
        port,
        properties={lan.HOST_NAME_PROPERTY: host.encode()} if host else {},
        # Not the machine's own name, which the system's responder holds; and one for each
        # family, or each would deny the other's addresses.
        server=f"uno-{name[-4:]}-{6 if ':' in addresses[0] else 4}.local.",
        host_ttl=_LIFE_SECONDS,
        parsed_addresses=addresses,
    )
    # The name is unique by its random part, so there is no need to spend a second probing.
    repeats = await mdns.async_register_service(service, cooperating_responders=True)
    stack.callback(asyncio.ensure_future(repeats).cancel)  # one after the goodbye would undo it
    log.info('announced as "%s" on %s', name, ", ".join(addresses))
