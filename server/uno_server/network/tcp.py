"""Listening sockets."""

import errno
import ipaddress
import socket
import sys

from uno_protocol.lan import local_addresses
from uno_server.errors import CannotStart
from uno_server.network.gate import MOST_CONNECTIONS

BACKLOG = 4096  # a restart brings everyone back at once
_SEND_BUFFER_BYTES = 64 * 1024  # left alone, the kernel holds megabytes for one who never reads
_SPARE_DESCRIPTORS = 512  # for the database, SSH guests' terminals, and saying no


def raise_descriptor_limit() -> int:
    """How many connections the raised limit allows."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS reports no hard limit, and may yet refuse more than 10,240.
    for wanted in (MOST_CONNECTIONS + _SPARE_DESCRIPTORS, 10_240):
        wanted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        except (ValueError, OSError):
            continue
        soft = wanted
        break
    return min(MOST_CONNECTIONS, soft - min(_SPARE_DESCRIPTORS, soft // 2))


def listen(bind: str | None, port: int, port_option: str = "--port") -> socket.socket:
    """With no `bind`, on every interface, IPv4 and IPv6."""
    try:
        if bind is None and socket.has_dualstack_ipv6():
            listener = socket.create_server(
                ("", port), family=socket.AF_INET6, dualstack_ipv6=True, backlog=BACKLOG
            )
        else:
            found = socket.getaddrinfo(bind or "0.0.0.0", port, type=socket.SOCK_STREAM)
            family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
            listener = socket.create_server(address, family=family, backlog=BACKLOG)
    except (OSError, UnicodeError) as error:
        raise CannotStart(_remedy(error, bind, port, port_option)) from None
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
    return listener


def reachable_at(listener: socket.socket) -> list[str]:
    """The addresses that the listener answers on, the likeliest first."""
    bound = ipaddress.ip_address(listener.getsockname()[0])
    if not bound.is_unspecified:
        return [str(bound)]
    ipv4 = bound.version == 4 or not listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY)
    addresses = [a for a in local_addresses() if (bound.version == 6 if ":" in a else ipv4)]
    return addresses or ["127.0.0.1" if ipv4 else "::1"]


def _remedy(error: Exception, bind: str | None, port: int, port_option: str) -> str:
    number = error.errno if isinstance(error, OSError) else None
    if number == errno.EADDRINUSE:
        return f"Port {port} is in use: stop what is using it, or choose another {port_option}."
    if number == errno.EACCES:
        return f"Port {port} is not open to this user: choose a {port_option} above 1023."
    return f"Cannot listen on {bind}: give --bind one of this machine's addresses, or leave it out."
