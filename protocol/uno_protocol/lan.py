"""How this machine is reached on its networks."""

import ipaddress
import os

# Containers, virtual machines and tunnels: rarely the network that friends are on.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "tap", "utun", "wg", "zt")
_VIRTUAL_WORDS = ("virtual", "vmware", "tailscale", "vpn")


def discovery_enabled() -> bool:
    return os.environ.get("UNO_DISCOVERY") != "0"


def local_addresses() -> list[str]:
    """Those that another machine could use, the likeliest first."""
    import ifaddr  # slow to import, and solo play does without

    ranks = {}
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_WORDS)
        for entry in adapter.ips:
            ip = ipaddress.ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
            # A link-local IPv6 address needs a zone, which differs from machine to machine.
            if not ip.is_loopback and not (ip.version == 6 and ip.is_link_local):
                home = str(ip).startswith("192.168.")
                ranks[str(ip)] = (
                    virtual,
                    ip.is_link_local,
                    ip.version,
                    not ip.is_private,
                    not home,
                )
    return sorted(ranks, key=ranks.__getitem__)
