"""What a guest says of their terminal and locale, cut down to what is safe to pass on."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass

from uno_protocol.languages import environment_language

_CHARSET_VARIABLES = ("LC_ALL", "LC_CTYPE", "LANG")
ACCEPTED_VARIABLES = [*_CHARSET_VARIABLES, "LANGUAGE", "LC_MESSAGES", "COLORTERM", "NO_COLOR"]
# A list, because looking up any other codec would import a module of the guest's choosing.
_ENCODINGS = {
    **{name: name for name in ("gbk", "gb2312", "gb18030", "big5", "eucjp", "sjis", "euckr")},
    "iso88591": "iso8859-1",
    "iso885915": "iso8859-15",
}
_MOST_COLUMNS, _MOST_ROWS = 400, 150  # the client's memory and time grow with the area


def clamped(columns: int, rows: int) -> tuple[int, int]:
    """Rows and columns, as termios takes them. 0 stands for unknown."""
    return min(rows or 24, _MOST_ROWS), min(columns or 80, _MOST_COLUMNS)


@dataclass(frozen=True)
class Terminal:
    kind: str | None  # none: the guest asked for no pty
    size: tuple[int, int]
    sent: Mapping[str, str]
    erase: int | None = None  # the byte that their Backspace sends

    @property
    def plain(self) -> bool:
        return self.kind in (None, "", "dumb")

    @property
    def language(self) -> str:
        return environment_language(self.sent) or "en"

    @property
    def encoding(self) -> str:
        locale = next(filter(None, map(self.sent.get, _CHARSET_VARIABLES)), "")
        charset = locale.lower().partition(".")[2].partition("@")[0]
        return _ENCODINGS.get(charset.replace("-", ""), "utf-8")

    def environment(self) -> dict[str, str]:
        """The client's variables. None is copied blindly: some import a module or write a file."""
        environment = {
            "PYTHONUTF8": "1",
            "PYTHONIOENCODING": f"{self.encoding}:replace",
            "LANGUAGE": self.language,
            "UNO_DISCOVERY": "0",
            "TERM": "dumb",
        }
        if self.kind and not self.plain:
            well_formed = re.fullmatch(r"[a-zA-Z0-9][a-zA-Z0-9.+_-]{0,39}", self.kind)
            environment["TERM"] = self.kind if well_formed else "xterm"
        if self.sent.get("COLORTERM") in ("truecolor", "24bit"):
            environment["COLORTERM"] = "truecolor"
        if self.sent.get("NO_COLOR"):
            environment["NO_COLOR"] = "1"
        if path := os.environ.get("PYTHONPATH"):  # the host's: the game may be installed there
            environment["PYTHONPATH"] = path
        return environment
