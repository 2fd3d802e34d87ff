"""The server's listening sockets, and the addresses at which friends reach them."""

import errno
import socket
import sys

from uno_protocol import lan, listening
from uno_server import CannotStart
from uno_server.network.admission import MOST_CONNECTIONS

LOOPBACK = "127.0.0.1"
_SPARE_DESCRIPTORS = 512  # for the database, SSH guests' terminals, and saying no


def raise_descriptor_limit() -> int:
    """Raises the limit on open files, and returns how many connections it then allows."""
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
    try:
        return listening.listen(bind, port)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        raise port_in_use(port, port_option)
    if number == errno.EACCES:
        remedy = f"choose another {port_option}, above 1023"
        raise CannotStart(f"Port {port} is not open to this user", remedy)
    remedy = "give --bind one of this machine's addresses, or leave it out"
    raise CannotStart(f"Cannot listen on {bind}", remedy)


def port_in_use(port: int, port_option: str) -> CannotStart:
    remedy = f"stop what is using it, or choose another {port_option}"
    return CannotStart(f"Port {port} is in use", remedy, "port_busy")


def reachable_at(bind: str | None) -> list[str]:
    """The addresses that a listener answers on, the likeliest first. This can be slow."""
    if bind and bind not in ("0.0.0.0", "::"):
        return [bind]
    ipv4, ipv6 = bind != "::", bind == "::" or (bind is None and socket.has_dualstack_ipv6())
    addresses = [a for a in lan.local_addresses() if (ipv6 if ":" in a else ipv4)]
    return addresses or [LOOPBACK if ipv4 else "::1"]
