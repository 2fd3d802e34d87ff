"""What the server prints once it listens."""

import os
import sys

from uno_protocol import DEFAULT_PORT, RELEASE, lan
from uno_protocol.invitations import printable_qr, ssh_command, web_url
from uno_protocol.messages import Doors
from uno_server.network.console import BackgroundWriter


def show_banner(port: int, doors: Doors, ssh_fingerprint: str, stdout: BackgroundWriter) -> None:
    blocks, colour = stdout.encoding == "utf-8", stdout.is_terminal
    if sys.platform == "win32" and colour:
        os.system("")  # makes the console act on colour codes
    stdout.write(banner(port, doors, ssh_fingerprint, blocks=blocks, colour=colour))


def banner(port: int, doors: Doors, ssh_fingerprint: str, *, blocks: bool, colour: bool) -> str:
    """`blocks` and `colour` are what the output can show, for the QR code."""
    listed = f', listed as "{doors.listed_as}"' if doors.listed_as else ""
    lines = [f"uno-server {RELEASE} is listening on port {port}{listed}. Ctrl-C stops it.", ""]
    options = "" if port == DEFAULT_PORT else f" --port {port}"
    if doors.port is None:
        lines.append("uno-client can join only from this machine, unless --port is given:")
        lines.append(f"    uno-client --host 127.0.0.1{options}")
    else:
        alone = lan.is_loopback(doors.hosts[0]) and not doors.tls
        lines.append("Only this machine can join:" if alone else "Friends join with:")
        lines += [f"    uno-client --host {h}{options}{' --tls' * doors.tls}" for h in doors.hosts]
    if doors.ssh_port:
        lines += [
            "Or, with nothing to install:",
            *(f"    {ssh_command(host, doors.ssh_port, 'NAME')}" for host in doors.hosts),
            f"The first time, ssh asks about this host key: {ssh_fingerprint}",
        ]
    if doors.web_port:
        urls = [web_url(host, doors.web_port, tls=doors.tls) for host in doors.hosts]
        lines += ["Or, in a browser:", *(f"    {url}" for url in urls)]
        if blocks:
            lines += ["Scan with a phone's camera:"]
            lines += [f"    {row}" for row in printable_qr(urls[0], colour=colour)]
        if not doors.tls:
            lines.append(
                "The web door is not encrypted: others on this network could see a phone's cards "
                "or take its seat."
            )
    return "".join(f"{line}\n" for line in lines)
