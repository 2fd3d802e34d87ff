"""A server's address, as people type it."""

import contextlib
import ipaddress
import re
import unicodedata
from typing import NamedTuple

from uno_client.errors import BadAddress
from uno_protocol import DEFAULT_PORT
from uno_protocol.labels import clean
from uno_protocol.lan import is_loopback

ANY_ADDRESS = ("0.0.0.0", "::")

_FORMS = (
    r"\[(?P<host>[^]]+)\](?::(?P<port>[0-9]+))?",
    r"(?P<host>[^:]+)(?::(?P<port>[0-9]+))?",
    r"(?P<host>.+)(?P<port>)",  # IPv6 without brackets can have no port
)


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
    text = clean(unicodedata.normalize("NFKC", typed).replace("。", "."))
    # Spaces are dropped only beside punctuation: "10.0.0.2 5" is not 10.0.0.25.
    text = re.sub(r" ?([][.:]) ?", r"\1", text)
    parts = next(filter(None, (re.fullmatch(form, text) for form in _FORMS)), None)
    with contextlib.suppress(ValueError):
        if parts and 0 < (port := int(parts["port"] or default_port)) < 65536:
            return Address(_host(parts["host"]), port)
    raise BadAddress(typed)


def is_this_machine(host: str) -> bool:
    """Whether `host` is a loopback or wildcard address, which no other machine can use."""
    return is_loopback(host) or host in ANY_ADDRESS


def _host(text: str) -> str:
    """The host in its standard form. Raises `ValueError` if `text` is no name or IP address."""
    if ":" in text:
        return str(ipaddress.IPv6Address(text))
    if re.fullmatch(r"[0-9.]+", text):
        # The resolver would read 020 as octal, and 192.168.1 as 192.168.0.1.
        numbers = text.removesuffix(".").split(".")
        return str(ipaddress.IPv4Address(".".join(str(int(number)) for number in numbers)))
    if not re.fullmatch(r"[\w.-]+", text):
        raise ValueError(text)
    text.encode("idna")  # what the resolver would fail on: empty or overlong labels
    return text.lower()
