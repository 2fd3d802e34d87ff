"""The `uno-server` command."""

import argparse
import asyncio
import gc
import logging
import sys
import unicodedata
from collections.abc import Callable
from pathlib import Path

from uno_protocol import DEFAULT_PORT, RELEASE
from uno_server.errors import CannotStart
from uno_server.network.gate import DEFAULT_RATE
from uno_server.network.serve import Config, serve

_USAGE = """
  uno-server                     host games for everyone on your network
  uno-server --ssh               and let friends in with nothing but ssh
  uno-server --bind 127.0.0.1    host for this machine alone
  uno-server --tls-cert cert.pem --tls-key key.pem
                                 host on a network that you do not trust"""
_SSH_PORT = 2222
_SSH_GUESTS = 64


def _whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.strip().isdecimal() or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {least} to {most}")
        return int(text)

    return parse


def _bind_address(text: str) -> str:
    address = unicodedata.normalize("NFKC", text).replace("。", ".").strip()
    address = address.removeprefix("[").removesuffix("]")
    if not address:  # an unset shell variable must not open every interface
        raise argparse.ArgumentTypeError("give an address, or leave --bind out")
    if address.count(":") == 1 or "]" in address:
        raise argparse.ArgumentTypeError("give the address alone, and the port with --port")
    return address


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="uno-server", usage=_USAGE, description="Hosts rooms of UNO, and saves every move."
    )
    add = parser.add_argument
    add("--version", action="version", version=f"uno-server {RELEASE}")
    add(
        "--bind",
        metavar="ADDR",
        type=_bind_address,
        help="the address to listen on (default: all, IPv4 and IPv6)",
    )
    add(
        "--port",
        type=_whole_number(0, 65535),
        default=DEFAULT_PORT,
        help="default %(default)s; 0 takes any free one",
    )
    add("--data-dir", metavar="DIR", type=Path, help="where games are saved")
    add(
        "--max-rate",
        metavar="N",
        type=_whole_number(1, 10**9),
        default=DEFAULT_RATE,
        help="messages a second from one client (default %(default)s)",
    )
    add = parser.add_argument_group("SSH, for guests with nothing installed").add_argument
    add("--ssh", action="store_true", help="open the SSH door")
    add("--ssh-port", metavar="PORT", type=_whole_number(0, 65535), help=f"default {_SSH_PORT}")
    add("--ssh-authorized-keys", metavar="FILE", type=Path, help="admit only these public keys")
    add(
        "--ssh-max-guests",
        metavar="N",
        type=_whole_number(1, 1000),
        help=f"guests at one time, each of them a process (default {_SSH_GUESTS})",
    )
    add = parser.add_argument_group("TLS, for networks that are not trusted").add_argument
    add("--tls-cert", metavar="FILE", type=Path, help="the certificate and its chain, as PEM")
    add("--tls-key", metavar="FILE", type=Path, help="its private key, as PEM")
    add("--child", action="store_true", help=argparse.SUPPRESS)
    add("--solo", action="store_true", help=argparse.SUPPRESS)
    return parser


def _loop_factory() -> Callable[[], asyncio.AbstractEventLoop]:
    if sys.platform == "win32":
        return asyncio.new_event_loop
    import uvloop

    return uvloop.new_event_loop


def _config() -> Config:
    parser = _parser()
    arguments = parser.parse_args()
    if (arguments.tls_cert is None) != (arguments.tls_key is None):
        parser.exit(2, "uno-server: TLS takes two files: give both --tls-cert and --tls-key.\n")
    ssh_options = (arguments.ssh_port, arguments.ssh_authorized_keys, arguments.ssh_max_guests)
    if not arguments.ssh and any(option is not None for option in ssh_options):
        parser.exit(2, "uno-server: The --ssh-* options need the door open: add --ssh.\n")
    arguments.ssh_port = _SSH_PORT if arguments.ssh_port is None else arguments.ssh_port
    arguments.ssh_max_guests = arguments.ssh_max_guests or _SSH_GUESTS
    if arguments.data_dir is None:
        import platformdirs

        arguments.data_dir = platformdirs.user_data_path("uno-lan", appauthor=False) / "server"
    return Config(**vars(arguments))


def main() -> int:
    config = _config()
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("uno_server").setLevel(logging.INFO)
    # Moves make no cycles, and a full collection with 10,000 players would stall every table.
    gc.freeze()
    gc.set_threshold(50_000)
    try:
        with asyncio.Runner(loop_factory=_loop_factory()) as runner:
            runner.run(serve(config))
    except CannotStart as error:
        print(f"uno-server: {error}", file=sys.stderr)
        return 1
    return 0
