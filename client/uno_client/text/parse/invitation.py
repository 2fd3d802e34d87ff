"""Reading an invitation that was typed or pasted."""

import argparse
import contextlib
import itertools
import re
import shlex
import unicodedata
from typing import NamedTuple, NoReturn
from urllib.parse import unquote

from uno_client.errors import BadAddress
from uno_client.net.address import Address, parse_address
from uno_protocol import DEFAULT_PORT
from uno_protocol.labels import checked_room_id

_MOST_WORDS = 12  # of a `uno-client` line
_COMMAND = r"uno-client(?:\.exe)?\s+"
_WEB_ADDRESS = r"http(?P<tls>s?)://(?P<host>\[[^]\s]+\]|[\w.-]+)(?::\d+)?"
_WEB_ADDRESS += r"(?:/(?:\?room=)?(?P<room>[\w%.~-]*))?"


class Invitation(NamedTuple):
    address: Address
    room: str | None = None
    tls: bool = False


def read_invitation(typed: str) -> Invitation:
    """Reads an address, part of a `uno-client` line, or text that holds such a line or a URL.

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
