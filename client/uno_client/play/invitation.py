"""The ways in to give to friends: writing them, and reading one when it is pasted."""

import argparse
import contextlib
import itertools
import re
import shlex
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, NoReturn
from urllib.parse import unquote

from uno_client.errors import BadAddress
from uno_client.net.address import ANY_ADDRESS, Address, is_this_machine, parse_address
from uno_client.net.connection import Connection
from uno_client.net.transports import TcpRoute
from uno_client.text.safe import safe
from uno_protocol import DEFAULT_PORT
from uno_protocol.invitations import ssh_command, web_url
from uno_protocol.labels import checked_room_id
from uno_protocol.messages import Doors

_LOOPBACK = "127.0.0.1"
_MOST_WORDS = 12  # of a `uno-client` line
_COMMAND = r"uno-client(?:\.exe)?\s+"
_WEB_ADDRESS = r"http(?P<tls>s?)://(?P<host>\[[^]\s]+\]|[\w.-]+)(?::\d+)?(?:/(?P<room>[\w%.~-]*))?"


class Invitation(NamedTuple):
    address: Address
    room: str | None = None
    tls: bool = False


@dataclass(frozen=True)
class Ways:
    """Each is safe to show, and None if that way is shut."""

    command: str | None = None
    ssh: str | None = None
    web: str | None = None
    listed_as: str | None = None
    other_hosts: Sequence[str] = ()  # to try if friends cannot reach the address given
    only_here: bool = False  # no other machine can join


def ways_in(connection: Connection, room: str | None, public: Address | None = None) -> Ways:
    """`public` is the server's address for friends, where someone has said what that is."""
    if connection.state.solo:
        return Ways()
    route = connection.route if isinstance(connection.route, TcpRoute) else None
    doors = connection.state.doors or Doors([], route.address.port if route else None)
    hosts = _addresses(doors.hosts)
    # The address that worked for this player is the best evidence of what works for the next.
    if public is None and route and not is_this_machine(route.address.host):
        public = route.address
    host = public.host if public else next(iter(hosts), _LOOPBACK)
    tls, port = doors.tls or bool(route and route.tls), doors.port
    if public and port:
        port = public.port
    return Ways(
        command=client_command(Invitation(Address(host, port), room, tls)) if port else None,
        ssh=ssh_command(host, doors.ssh_port) if doors.ssh_port else None,
        web=web_url(host, doors.web_port, room, tls=tls) if doors.web_port else None,
        listed_as=safe(doors.listed_as) if doors.listed_as else None,
        other_hosts=[other for other in hosts if other != host],
        only_here=is_this_machine(host),
    )


def _addresses(hosts: Sequence[str]) -> list[str]:
    """These are pasted into shells, so anything else that a server sends is left out."""
    addresses = []
    for host in hosts:
        with contextlib.suppress(BadAddress):
            addresses.append(parse_address(host).host)
    return [host for host in addresses if host not in ANY_ADDRESS and host[0] != "-"]


def client_command(invitation: Invitation) -> str:
    address, room, tls = invitation
    words = ["uno-client", "--host", shlex.quote(str(address))]
    if tls:
        words.append("--tls")
    # An id that can't be shown as it is would name another room. It can be picked in the lobby.
    if room and safe(room) == room:
        quoted = room if re.fullmatch(r"\w+", room) else shlex.quote(room)
        words.append(f"--room={quoted}" if room.startswith("-") else f"--room {quoted}")
    return " ".join(words)


def read_invitation(typed: str) -> Invitation:
    """An address, part of a `uno-client` line, or any text with such a line or a web address in it.

    Raises `BadAddress`, or `Refusal` for a room's id that is too long.
    """
    text = unicodedata.normalize("NFKC", typed)
    if command := re.search(_COMMAND + "(?=--)", text) or re.search(_COMMAND, text):
        words = _leading_words(text[command.end() :])
        for count in range(len(words), 0, -1):  # what follows the line may be more of the message
            with contextlib.suppress(ValueError, BadAddress):
                return _read_options(words[:count])
    with contextlib.suppress(ValueError, BadAddress):
        if web := re.search(_WEB_ADDRESS, text, re.IGNORECASE):
            room = checked_room_id(unquote(web["room"])) if web["room"] else None
            return Invitation(parse_address(web["host"]), room, bool(web["tls"]))
        return _read_options(shlex.split(text))
    raise BadAddress(typed)


def _leading_words(text: str) -> list[str]:
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    words = []
    with contextlib.suppress(ValueError):  # an apostrophe in the rest of the message
        for word in itertools.islice(lexer, _MOST_WORDS):
            words.append(word)
    return words


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(message)


def _read_options(words: list[str]) -> Invitation:
    parser = _Parser(add_help=False)
    parser.add_argument("address", nargs="*")
    parser.add_argument("--host", nargs="+", default=[])
    parser.add_argument("--port", type=int, default=DEFAULT_PORT)
    parser.add_argument("--room")
    parser.add_argument("--tls", action="store_true")
    given = parser.parse_args(words)
    address = parse_address(" ".join(given.address + given.host), given.port)
    return Invitation(address, given.room and checked_room_id(given.room), given.tls)
