"""How this machine is reached on its networks, and how a server announces itself on them."""

import contextlib
import ipaddress
import os
import re
import socket
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from uno_protocol.labels import clean
from uno_protocol.limits import NAME_LENGTH

Interface: TypeAlias = ipaddress.IPv4Interface | ipaddress.IPv6Interface

SERVICE_TYPE = "_uno-lan._tcp.local."
RECHECK_SECONDS = 5  # laptops change networks while both sides run
# Whose game it is: a client that hosts tells its server, which announces it as a TXT property.
HOST_NAME_VARIABLE = "UNO_HOST_NAME"
HOST_NAME_PROPERTY = b"host"

# Reserved for documentation, so on no network: the way to them is the default route.
_NOWHERE = {socket.AF_INET: "198.51.100.1", socket.AF_INET6: "2001:db8::1"}
_LABEL_BYTES = 63  # of DNS


def discovery_enabled() -> bool:
    return os.environ.get("UNO_DISCOVERY") != "0"


def is_server_name(name: str) -> bool:
    """Whether the name has the form that servers announce, such as "den #k7m2".

    Version 0.1.0 filed tokens under these names and under typed addresses. No address has this
    form, so an announcement cannot draw out the token for a server that was typed.
    """
    well_formed = re.fullmatch(r"[^.]+ #[a-z0-9]{4}", name) is not None
    return well_formed and name == clean(name) and len(name.encode()) <= _LABEL_BYTES


def host_name(text: str) -> str:
    """Cleans an announced host's name. Anyone can announce one, so it proves nothing."""
    return clean(text)[:NAME_LENGTH]


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def local_interfaces() -> list[Interface]:
    """The interfaces that another machine could reach, the likeliest first."""
    routed = list(_default_sources())

    def rank(interface: Interface) -> tuple[object, ...]:
        ip, network = interface.ip, interface.network
        return (
            ip.is_link_local,
            ip.version,
            network.num_addresses <= 4,  # a tunnel: there are no neighbours on it
            str(ip) not in routed,
            int(ip) == int(network[0]) + 1,  # we are its router, as for containers and VMs
        )

    found = list(_adapters_interfaces()) or list(map(ipaddress.ip_interface, routed))
    return sorted(dict.fromkeys(filter(_is_reachable, found)), key=rank)


def _is_reachable(interface: Interface) -> bool:
    ip = interface.ip
    # A link-local IPv6 address needs a zone, which differs from machine to machine.
    return not (ip.is_loopback or ip.is_unspecified or (ip.version == 6 and ip.is_link_local))


def _default_sources() -> Iterator[str]:
    """The addresses that the system would send from. Connecting a UDP socket sends nothing."""
    for family, nowhere in _NOWHERE.items():
        with contextlib.suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.connect((nowhere, 9))
            yield probe.getsockname()[0]


def _adapters_interfaces() -> Iterator[Interface]:
    import ifaddr  # slow to import, and solo play does without

    try:
        entries = [entry for adapter in ifaddr.get_adapters() for entry in adapter.ips]
    except (OSError, ValueError):  # the latter: an adapter's name that it cannot decode
        return
    for entry in entries:
        # Windows gives an unplugged adapter the prefix 255. DHCPv6 gives a /128 on a /64 link.
        ip, longest = (entry.ip, 32) if isinstance(entry.ip, str) else (entry.ip[0], 64)
        with contextlib.suppress(ValueError):
            yield ipaddress.ip_interface((ip, min(entry.network_prefix, longest)))


def local_addresses() -> list[str]:
    return [str(interface.ip) for interface in local_interfaces()]


def by_family(addresses: Iterable[str]) -> list[list[str]]:
    """Each family gets its own mDNS sockets: not every system does multicast on a dual one."""
    families: dict[bool, list[str]] = {}
    for address in addresses:
        families.setdefault(":" in address, []).append(address)
    return list(families.values())
