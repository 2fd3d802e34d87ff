"""Identifies a guest by a key, or by a code as in `mei+k7m2x9q4tb3e`; never by the name alone."""

import re
import zlib
from random import Random
from typing import NamedTuple

from uno_protocol.keys import player_id
from uno_protocol.labels import clean
from uno_protocol.limits import NAME_LENGTH
from uno_server.rooms.directory import random_code

_SECRET_LENGTH = 10  # 49 bits, against guesses that are rationed
_CHECK_LETTERS = "23456789abcdefgh"
_WITH_CODE = re.compile(r"(.*)\+([a-zA-Z0-9]{6,})")  # "c++" and "tom+jo" are only names


class Identity(NamedTuple):
    name: str
    player: bytes
    return_login: str | None = (
        None  # for a guest with no key: the user name that gets the seat back
    )


def split_login(login: str) -> tuple[str, str | None]:
    """The name to play under, and what may be a code."""
    name, code = clean(login), None
    if parts := _WITH_CODE.fullmatch(name):
        name, code = parts[1], parts[2].lower()
    return clean(name[:NAME_LENGTH]) or "guest", code


def by_key(name: str, public_key: bytes) -> Identity:
    return Identity(name, player_id(public_key, kind=b"ssh key"))


def by_code(name: str, code: str) -> Identity:
    return Identity(name, player_id(code.encode(), kind=b"ssh code"), f"{name}+{code}")


def new_code(rng: Random) -> str:
    return _with_check(random_code(rng, _SECRET_LENGTH))


def is_code(code: str) -> bool:
    """Tells our codes from mistyped ones, and from made-up ones, which others could guess."""
    return len(code) > _SECRET_LENGTH and code == _with_check(code[:_SECRET_LENGTH])


def _with_check(secret: str) -> str:
    check = zlib.crc32(secret.encode())
    return secret + _CHECK_LETTERS[check & 15] + _CHECK_LETTERS[check >> 4 & 15]
