"""What the server prints once it listens. A parent process reads the first line."""

import ipaddress
import socket
from typing import NamedTuple

from uno_protocol import DEFAULT_PORT, RELEASE
from uno_server.network.tcp import reachable_at

_ADDRESSES_SHOWN = 3


class SshDoor(NamedTuple):
    port: int
    fingerprint: str


def banner(
    listener: socket.socket, tls_names: list[str] | None, ssh: SshDoor | None, name: str | None
) -> str:
    """`tls_names` are those in the certificate, if there is one; `name` is the announced one."""
    port = listener.getsockname()[1]
    addresses = reachable_at(listener)[:_ADDRESSES_SHOWN]
    alone = ipaddress.ip_address(addresses[0]).is_loopback
    options = "" if port == DEFAULT_PORT else f" --port {port}"
    options += "" if tls_names is None else " --tls"
    hosts = (tls_names or addresses)[:_ADDRESSES_SHOWN]
    listed = f', listed as "{name}"' if name else ""
    lines = [
        f"uno-server {RELEASE} is listening on port {port}{listed}. Ctrl-C stops it.",
        "",
        "Only this machine can join:" if alone else "Friends join with:",
        *(f"    uno-client --host {host}{options}" for host in hosts),
    ]
    if ssh:
        lines += [
            "Or, with nothing to install:",
            *(f"    ssh -p {ssh.port} NAME@{address}" for address in addresses),
            f"The first time, ssh asks about this host key: {ssh.fingerprint}",
        ]
    return "\n".join(lines)
