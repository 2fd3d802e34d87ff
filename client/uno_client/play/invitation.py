"""The ways in to give to friends, and what is said about them."""

import contextlib
import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass

from uno_client.errors import BadAddress
from uno_client.net.address import ANY_ADDRESS, Address, is_this_machine, parse_address
from uno_client.net.connection import Connection
from uno_client.net.transports import TcpRoute
from uno_client.text.i18n import _
from uno_client.text.joining import listed
from uno_client.text.parse.invitation import Invitation
from uno_client.text.safe import safe
from uno_protocol.invitations import readable_url, ssh_command, web_url
from uno_protocol.messages import Doors

_LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Ways:
    """How friends can join. Each way is safe to show, and None if it is shut."""

    command: str | None = None
    ssh: str | None = None
    web: str | None = None
    listed_as: str | None = None
    other_hosts: Sequence[str] = ()  # to try if friends cannot reach the address given
    only_here: bool = False  # no other machine can join
    projector: str | None = None  # for an organiser: the tournament's page for a big screen

    @property
    def web_text(self) -> str | None:
        """The address for people to read. `web` is for a link or a QR code."""
        return self.web and readable_url(self.web)


def ways_in(connection: Connection, room: str | None, public: Address | None = None) -> Ways:
    """The ways into `room`, or the lobby. `public` overrides the address given to friends."""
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
    web = web_url(host, doors.web_port, room, tls=tls) if doors.web_port else None
    projected = room and (cup := connection.state.tournament) and cup.organising
    return Ways(
        command=client_command(Invitation(Address(host, port), room, tls)) if port else None,
        ssh=ssh_command(host, doors.ssh_port) if doors.ssh_port else None,
        web=web,
        projector=_watching(web) if web and projected else None,
        listed_as=safe(doors.listed_as) if doors.listed_as else None,
        other_hosts=[other for other in hosts if other != host],
        only_here=is_this_machine(host),
    )


def _watching(url: str) -> str:
    return readable_url(url) + ("&watch" if "?" in url else "?watch")


def _addresses(hosts: Sequence[str]) -> list[str]:
    """Keeps only the valid addresses that a server sent, as they will be pasted into shells."""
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
    if room and room in safe(room):
        quoted = room if re.fullmatch(r"\w+", room) else shlex.quote(room)
        words.append(f"--room={quoted}" if room.startswith("-") else f"--room {quoted}")
    return " ".join(words)


def invitation_lines(ways: Ways, *, for_host: bool) -> list[str]:
    sentences = [
        (_("Friends join with {way}"), ways.command),
        (_("Phones open {way}"), ways.web_text),
        (_("With only ssh: {way}"), ways.ssh),
    ]
    lines = [sentence.format(way=way) for sentence, way in sentences if way]
    return [*lines, *invitation_notes(ways, for_host=for_host)]


def invitation_notes(ways: Ways, *, for_host: bool) -> list[str]:
    notes = []
    if ways.projector:
        notes.append(_("On a projector, open {way}").format(way=ways.projector))
    if ways.listed_as:
        notes.append(_('Or they pick "{name}" from the games nearby.').format(name=ways.listed_as))
    if ways.only_here:
        notes.append(_("This server can be reached only from its own computer."))
    if ways.other_hosts and for_host:
        others = _("If that address fails, try: {addresses}")
        notes.append(others.format(addresses=listed(ways.other_hosts)))
    return notes


def web_warning() -> str:
    """The warning for a host who opens the web door."""
    return _(
        "Phones use plain http, so someone else on this network could overhear their "
        "cards and chat, or take a seat."
    )
