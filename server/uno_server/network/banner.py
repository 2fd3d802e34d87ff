"""What the server prints once it listens. A parent process reads the port from the first line."""

import ipaddress
import socket

from uno_protocol import DEFAULT_PORT, RELEASE
from uno_protocol.lan import local_addresses

_ADDRESSES_SHOWN = 3


def reachable_at(listener: socket.socket) -> list[str]:
    """The addresses that the listener answers on, the likeliest first."""
    bound = ipaddress.ip_address(listener.getsockname()[0])
    if not bound.is_unspecified:
        return [str(bound)]
    ipv4 = bound.version == 4 or not listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY)
    addresses = [a for a in local_addresses() if (bound.version == 6 if ":" in a else ipv4)]
    return addresses or ["127.0.0.1" if ipv4 else "::1"]


def banner(listener: socket.socket) -> str:
    port = listener.getsockname()[1]
    lines = [f"uno-server {RELEASE} is listening on port {port}. Ctrl-C stops it.", ""]
    addresses = reachable_at(listener)[:_ADDRESSES_SHOWN]
    alone = ipaddress.ip_address(addresses[0]).is_loopback
    lines.append("Only this machine can join:" if alone else "Friends join with:")
    port_option = "" if port == DEFAULT_PORT else f" --port {port}"
    lines += [f"    uno-client --host {address}{port_option}" for address in addresses]
    return "\n".join(lines)
