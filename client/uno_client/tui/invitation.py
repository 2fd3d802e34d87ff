"""The line to give to friends, and an SSH guest's own way back."""

import ipaddress
import os
import re
import shlex

from uno_client.address import Address
from uno_client.launch import Launch
from uno_client.routes import Route, TcpRoute
from uno_client.text.i18n import _
from uno_client.text.safe import safe
from uno_client.tui.session import Session
from uno_protocol.lan import local_addresses


def invitation_lead(launch: Launch) -> str:
    return _("Friends join room") if launch.guest else _("Friends join with")


def invitation(session: Session, room: str) -> str:
    return safe(room) if session.launch.guest else join_command(session.connection.route, room)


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


def return_login() -> str:
    login = os.environ.get("UNO_RETURN_LOGIN")
    words = _("To get back to your seat, log in as {login}")
    return words.format(login=safe(login)) if login else ""


def _as_others_reach(address: Address) -> Address:
    try:
        ip = ipaddress.ip_address(address.host)
        only_here = ip.is_loopback or ip.is_unspecified
    except ValueError:
        only_here = address.host == "localhost"
    if only_here and (others := local_addresses()):
        return address._replace(host=others[0])
    return address
