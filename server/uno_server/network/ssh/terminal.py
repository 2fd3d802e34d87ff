"""What a guest says of their terminal, cut down to what is safe to pass on."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass

from uno_server.network.ssh.identity import Identity
from uno_server.network.ssh.words import LANGUAGES

_LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
ACCEPTED_VARIABLES = [*_LOCALE_VARIABLES, "COLORTERM", "NO_COLOR"]
_MOST_COLUMNS, _MOST_ROWS = 400, 150  # the client's memory and time grow with the area


def clamped(columns: int, rows: int) -> tuple[int, int]:
    """Rows and columns, as termios takes them. 0 stands for unknown."""
    return min(rows or 24, _MOST_ROWS), min(columns or 80, _MOST_COLUMNS)


@dataclass(frozen=True)
class Terminal:
    kind: str | None  # none: the guest asked for no pty
    size: tuple[int, int]
    sent: Mapping[bytes, bytes]

    @property
    def plain(self) -> bool:
        return self.kind in (None, "", "dumb")

    @property
    def language(self) -> str:
        wanted = next(filter(None, (self.sent.get(v.encode()) for v in _LOCALE_VARIABLES)), b"")
        codes = re.findall(r"(?:^|:)([a-z]+)", wanted.decode(errors="replace").lower())
        return next((code for code in codes if code in LANGUAGES), "en")

    def options(self, identity: Identity) -> list[str]:
        return [f"--name={identity.name}", f"--lang={self.language}", *["--plain"] * self.plain]

    def environment(self, identity: Identity) -> dict[str, str]:
        """Built from nothing: some variables make the client import a module or write a file."""
        environment = {"PYTHONUTF8": "1", "UNO_DISCOVERY": "0", "TERM": "dumb"}
        if self.kind and not self.plain:
            well_formed = re.fullmatch(r"[a-zA-Z0-9][a-zA-Z0-9.+_-]{0,39}", self.kind)
            environment["TERM"] = self.kind if well_formed else "xterm"
        if self.sent.get(b"COLORTERM") in (b"truecolor", b"24bit"):
            environment["COLORTERM"] = "truecolor"
        if self.sent.get(b"NO_COLOR"):
            environment["NO_COLOR"] = "1"
        if identity.return_login:
            environment["UNO_RETURN_LOGIN"] = identity.return_login
        if path := os.environ.get("PYTHONPATH"):  # the host's: the game may be installed there
            environment["PYTHONPATH"] = path
        return environment
