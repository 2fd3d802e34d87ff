"""A server's address, as people type it."""

import ipaddress
import unicodedata
from typing import NamedTuple

from uno_client.errors import BadAddress
from uno_protocol import DEFAULT_PORT


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        """The shortest form that `parse_address` reads back."""
        if self.port == DEFAULT_PORT:
            return self.host
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(typed: str, default_port: int = DEFAULT_PORT) -> Address:
    """Takes a name, `host:port`, and IPv6 with or without brackets, in any width and spacing."""
    # An input method types 。 for the dot.
    text = "".join(unicodedata.normalize("NFKC", typed).replace("。", ".").split())
    host, port = text, str(default_port)
    if text.startswith("["):
        host, _, rest = text[1:].partition("]")
        port = rest.removeprefix(":") or port
    elif text.count(":") == 1:
        host, port = text.split(":")
    try:
        if ":" in host:
            host = str(ipaddress.IPv6Address(host))
        elif host and all(c.isalnum() or c in "-._" for c in host):
            host = host.lower()
            host.encode("idna")  # what the resolver would fail on: empty or overlong labels
        else:
            raise BadAddress(typed)
        if not 0 < int(port) < 65536:
            raise BadAddress(typed)
    except ValueError:
        raise BadAddress(typed) from None
    return Address(host, int(port))
