"""How this machine is reached on its networks, and how a server announces itself on them."""

import ipaddress
import os
import re
from collections.abc import Iterable
from typing import TypeAlias

from uno_protocol.labels import clean
from uno_protocol.limits import NAME_LENGTH

Interface: TypeAlias = ipaddress.IPv4Interface | ipaddress.IPv6Interface

SERVICE_TYPE = "_uno-lan._tcp.local."
RECHECK_SECONDS = 5  # laptops change networks while both sides run
# Whose game it is: a client that hosts tells its server, which announces it as a TXT property.
HOST_NAME_VARIABLE = "UNO_HOST_NAME"
HOST_NAME_PROPERTY = b"host"

# Containers, virtual machines and tunnels: rarely the network that friends are on.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "tap", "utun", "wg", "zt")
_VIRTUAL_WORDS = ("virtual", "vmware", "tailscale", "vpn")
_LABEL_BYTES = 63  # of DNS


def discovery_enabled() -> bool:
    return os.environ.get("UNO_DISCOVERY") != "0"


def is_server_name(name: str) -> bool:
    """Such as "den #k7m2".

    Clients file tokens under these names and under typed addresses. No address has this form, so
    an announcement cannot draw out the token for a server that was typed.
    """
    well_formed = re.fullmatch(r"[^.]+ #[a-z0-9]{4}", name) is not None
    return well_formed and name == clean(name) and len(name.encode()) <= _LABEL_BYTES


def host_name(text: str) -> str:
    """Only a label, which anyone can announce."""
    return clean(text)[:NAME_LENGTH]


def local_interfaces() -> list[Interface]:
    """Those that another machine could reach, the likeliest first."""
    import ifaddr  # slow to import, and solo play does without

    ranks = {}
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_WORDS)
        for entry in adapter.ips:
            if isinstance(entry.ip, str):
                interface = ipaddress.ip_interface((entry.ip, entry.network_prefix))
            else:  # DHCPv6 hands out a /128, though the link is a /64
                interface = ipaddress.ip_interface((entry.ip[0], min(entry.network_prefix, 64)))
            ip = interface.ip
            # A link-local IPv6 address needs a zone, which differs from machine to machine.
            if not ip.is_loopback and not (ip.version == 6 and ip.is_link_local):
                home = str(ip).startswith("192.168.")
                rank = (virtual, ip.is_link_local, ip.version, not ip.is_private, not home)
                ranks[interface] = rank
    return sorted(ranks, key=ranks.__getitem__)


def local_addresses() -> list[str]:
    return [str(interface.ip) for interface in local_interfaces()]


def by_family(addresses: Iterable[str]) -> list[list[str]]:
    """Each family gets its own mDNS sockets: not every system does multicast on a dual one."""
    families: dict[bool, list[str]] = {}
    for address in addresses:
        families.setdefault(":" in address, []).append(address)
    return list(families.values())
