"""The `uno-server` command."""

import argparse
import asyncio
import logging
import sys
from collections.abc import Callable
from pathlib import Path

from uno_protocol import DEFAULT_PORT, RELEASE
from uno_server.errors import CannotStart
from uno_server.network.gate import DEFAULT_RATE
from uno_server.network.serve import Config, serve

_USAGE = """
  uno-server                     host games for everyone on your network
  uno-server --ssh               and let friends in with nothing but ssh
  uno-server --bind 127.0.0.1    host for this machine alone"""


def _whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.strip().isdecimal() or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {least} to {most}")
        return int(text)

    return parse


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="uno-server", usage=_USAGE, description="Hosts rooms of UNO, and saves every move."
    )
    add = parser.add_argument
    add("--version", action="version", version=f"uno-server {RELEASE}")
    add("--bind", metavar="ADDR", help="the address to listen on (default: all, IPv4 and IPv6)")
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
    add("--child", action="store_true", help=argparse.SUPPRESS)
    add("--solo", action="store_true", help=argparse.SUPPRESS)
    return parser


def _loop_factory() -> Callable[[], asyncio.AbstractEventLoop]:
    if sys.platform == "win32":
        return asyncio.new_event_loop
    import uvloop

    return uvloop.new_event_loop


def main() -> int:
    arguments = _parser().parse_args()
    if arguments.data_dir is None:
        import platformdirs

        arguments.data_dir = platformdirs.user_data_path("uno-lan", appauthor=False) / "server"
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("uno_server").setLevel(logging.INFO)
    try:
        with asyncio.Runner(loop_factory=_loop_factory()) as runner:
            runner.run(serve(Config(**vars(arguments))))
    except CannotStart as error:
        print(f"uno-server: {error}", file=sys.stderr)
        return 1
    return 0
