"""The line to give to friends: writing it, and reading it when it is pasted."""

import argparse
import ipaddress
import re
import shlex
import unicodedata
from typing import NamedTuple, NoReturn

from uno_client.errors import BadAddress
from uno_client.net.address import Address, parse_address
from uno_client.net.transports import Route, TcpRoute
from uno_client.text.safe import safe
from uno_protocol import DEFAULT_PORT
from uno_protocol.labels import checked_room_id
from uno_protocol.lan import local_addresses


class Invitation(NamedTuple):
    address: Address
    room: str | None = None
    tls: bool = False


def join_command(route: Route, room: str | None) -> str:
    remote = route if isinstance(route, TcpRoute) else TcpRoute(Address("127.0.0.1"))
    words = ["uno-client", "--host", shlex.quote(str(_as_others_reach(remote.address)))]
    if remote.tls:
        words.append("--tls")
    # An id that can't be shown as it is would name another room. It can be picked in the lobby.
    if room and safe(room) == room:
        quoted = room if re.fullmatch(r"\w+", room) else shlex.quote(room)
        words.append(f"--room={quoted}" if room.startswith("-") else f"--room {quoted}")
    return " ".join(words)


def _as_others_reach(address: Address) -> Address:
    try:
        ip = ipaddress.ip_address(address.host)
        only_here = ip.is_loopback or ip.is_unspecified
    except ValueError:
        only_here = address.host == "localhost"
    if only_here and (others := local_addresses()):
        return address._replace(host=others[0])
    return address


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(message)


def read_invitation(typed: str) -> Invitation:
    """An address, or all or part of a `uno-client` line. Raises `BadAddress` or `Refusal`."""
    parser = _Parser(add_help=False)
    parser.add_argument("address", nargs="*")
    parser.add_argument("--host", nargs="+", default=[])
    parser.add_argument("--port", type=int, default=DEFAULT_PORT)
    parser.add_argument("--room")
    parser.add_argument("--tls", action="store_true")
    line = re.sub(r"^.*?uno-client(\.exe)?\s", "", unicodedata.normalize("NFKC", typed))
    try:
        given = parser.parse_args(shlex.split(line))
        address = parse_address(" ".join(given.address + given.host), given.port)
    except (ValueError, BadAddress):
        raise BadAddress(typed) from None
    return Invitation(address, given.room and checked_room_id(given.room), given.tls)
