"""The `uno-server` command."""

import argparse
import asyncio
import contextlib
import gc
import io
import logging
import sys
import unicodedata
from collections.abc import Callable
from pathlib import Path

from uno_protocol import DEFAULT_PORT, RELEASE
from uno_protocol.child import Failed, to_line
from uno_protocol.lan import is_loopback
from uno_server import CannotStart
from uno_server.network import ServerConfig
from uno_server.network.console import BackgroundWriter
from uno_server.network.serve import serve
from uno_server.network.sessions import DEFAULT_RATE
from uno_server.storage.backup import backup, restore

_USAGE = """
  uno-server                     host games for everyone on your network
  uno-server --web               and let phones in, by a QR code
  uno-server --ssh               and let friends in with nothing but ssh
  uno-server --bind 127.0.0.1    host for this machine alone
  uno-server --backup FILE       copy the games and keys, even while they are played"""
# Filled in after parsing, since it matters whether these were given.
_DEFAULTS = {"port": DEFAULT_PORT, "web_port": 7109, "ssh_port": 2222, "ssh_max_guests": 64}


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
    port = _whole_number(0, 65535)
    add = parser.add_argument
    add("--version", action="version", version=f"uno-server {RELEASE}")
    add(
        "--bind",
        metavar="ADDR",
        type=_bind_address,
        help="the address to listen on (default: all, IPv4 and IPv6)",
    )
    add("--port", type=port, help=f"default {DEFAULT_PORT}; 0 takes any free one")
    add("--data-dir", metavar="DIR", type=Path, help="where games are saved")
    add(
        "--max-rate",
        metavar="N",
        type=_whole_number(1, 10**9),
        default=DEFAULT_RATE,
        help="messages a second from one client (default %(default)s)",
    )
    add = parser.add_argument_group("The web, for phones").add_argument
    add("--web", action="store_true", help="open the web door")
    add("--web-port", metavar="PORT", type=port, help=f"default {_DEFAULTS['web_port']}")
    add = parser.add_argument_group("SSH, for guests with nothing installed").add_argument
    add("--ssh", action="store_true", help="open the SSH door")
    add("--ssh-port", metavar="PORT", type=port, help=f"default {_DEFAULTS['ssh_port']}")
    add(
        "--ssh-authorized-keys",
        metavar="FILE",
        type=Path,
        help="admit only these public keys; the game's port is then local, unless --port is given",
    )
    add(
        "--ssh-max-guests",
        metavar="N",
        type=_whole_number(1, 1000),
        help=f"guests at one time, each of them a process (default {_DEFAULTS['ssh_max_guests']})",
    )
    add = parser.add_argument_group(
        "An authority's certificate, in place of the server's own"
    ).add_argument
    add("--tls-cert", metavar="FILE", type=Path, help="the certificate and its chain, as PEM")
    add("--tls-key", metavar="FILE", type=Path, help="its private key, as PEM")
    instead = parser.add_argument_group("Instead of hosting")
    add = instead.add_mutually_exclusive_group().add_argument
    add("--backup", metavar="FILE", type=Path, help="write the games and keys to one private file")
    add("--restore", metavar="FILE", type=Path, help="put a backup in the data folder")
    add = parser.add_argument
    add("--child", action="store_true", help=argparse.SUPPRESS)
    add("--solo", action="store_true", help=argparse.SUPPRESS)
    return parser


def _loop_factory() -> Callable[[], asyncio.AbstractEventLoop]:
    if sys.platform == "win32":
        return asyncio.new_event_loop
    import uvloop

    return uvloop.new_event_loop


def _arguments() -> argparse.Namespace:
    parser = _parser()
    arguments = parser.parse_args()
    if (arguments.tls_cert is None) != (arguments.tls_key is None):
        parser.exit(2, "uno-server: TLS takes two files: give both --tls-cert and --tls-key.\n")
    for door in ("ssh", "web"):
        given = [v for name, v in vars(arguments).items() if name.startswith(f"{door}_")]
        # A parent may open a door later.
        if not (vars(arguments)[door] or arguments.child) and set(given) != {None}:
            parser.exit(
                2, f"uno-server: The --{door}-* options need the door open: add --{door}.\n"
            )
    arguments.local_game_port = (
        arguments.ssh_authorized_keys is not None
        and arguments.port is None
        and not (arguments.bind and is_loopback(arguments.bind))
    )
    for name, default in _DEFAULTS.items():
        if getattr(arguments, name) is None:
            setattr(arguments, name, default)
    if arguments.data_dir is None:
        import platformdirs

        arguments.data_dir = platformdirs.user_data_path("uno-lan", appauthor=False) / "server"
    return arguments


def _copy(folder: Path, to_file: Path | None, from_file: Path | None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a path may be in any script
    if to_file:
        backup(folder, to_file)
        print(f"Backed up {folder} to {to_file}. It holds the keys and hands: keep it private.")
    elif from_file:
        replaced = restore(folder, from_file)
        print(f"Restored {from_file} to {folder}. Start the server, and its players can return.")
        if replaced:
            print(f"What it replaced is kept in {replaced}.")


def _serve(config: ServerConfig) -> bool:
    # Moves make no cycles, and a full collection with 10,000 players would stall every table.
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    encoding = "utf-8" if config.child else None
    with (
        contextlib.closing(BackgroundWriter(sys.__stdout__, encoding)) as stdout,
        contextlib.closing(BackgroundWriter(sys.__stderr__)) as stderr,
        asyncio.Runner(loop_factory=_loop_factory()) as runner,
    ):
        logging.basicConfig(
            handlers=[logging.StreamHandler(stderr)],
            format="%(asctime)s %(message)s",
            datefmt="%Y-%m-%d %H:%M:%S",
        )
        logging.captureWarnings(True)
        logging.getLogger("uno_server").setLevel(logging.INFO)
        return runner.run(serve(config, stdout))


def main() -> int:
    options = vars(_arguments())
    to_file, from_file = options.pop("backup"), options.pop("restore")
    config = ServerConfig(**options)
    try:
        if to_file or from_file:
            _copy(config.data_dir, to_file, from_file)
            return 0
        return 0 if _serve(config) else 1
    except CannotStart as error:
        if config.child:
            sys.stdout.buffer.write(to_line(Failed(error.kind, error.problem)))
        else:
            print(f"uno-server: {error}", file=sys.stderr)
        return 1
