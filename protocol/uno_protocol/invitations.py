"""The ways in through a server's doors, written as friends type, paste or scan them."""

import re
import shlex
from urllib.parse import quote, unquote

_HALF_BLOCKS = " ▄▀█"
_BLACK_ON_WHITE = "\x1b[38;5;16;48;5;231m{}\x1b[0m"  # no theme changes these two
_QR_BORDER = 2  # with none, cameras do not find the code


def ssh_command(host: str, port: int, login: str | None = None) -> str:
    """With no `login`, ssh sends the user's own name."""
    if login is None:
        return f"ssh -p {port} {host}"
    if re.fullmatch(r"(?!-)([\w+.-]|[^\x00-\x7f\s])+", login):  # no shell needs these quoted
        return f"ssh -p {port} {login}@{host}"
    return f"ssh -p {port} -l {shlex.quote(login)} {host}"


def room_path(room: str | None) -> str:
    """The room's path, or a query for `.` and `..`, which browsers take for folders."""
    return ("/?room=" if room in (".", "..") else "/") + quote(room or "", safe="")


def readable_url(url: str) -> str:
    """Unescapes the URL's letters, as people type them. Spaces and punctuation stay escaped."""

    def letters(escaped: re.Match[str]) -> str:
        return "".join(c if c.isalnum() else quote(c) for c in unquote(escaped[0]))

    return re.sub("(?:%[89A-F][0-9A-F])+", letters, url)


def web_url(host: str, port: int, room: str | None = None, *, tls: bool = False) -> str:
    host = f"[{host}]" if ":" in host else host
    return f"{'https' if tls else 'http'}://{host}:{port}{room_path(room)}"


def qr_rows(text: str) -> list[str]:
    """A QR code, two modules a character. Paint it black on white, or it does not scan."""
    import segno  # slow to import, and most runs show no code

    code = segno.make_qr(text, error="L")
    modules = [list(row) for row in code.matrix_iter(border=_QR_BORDER)]
    modules.append([0] * len(modules))  # a code's side is odd
    return [
        "".join(_HALF_BLOCKS[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
        for upper, lower in zip(modules[::2], modules[1::2], strict=True)
    ]


def printable_qr(text: str, *, colour: bool) -> list[str]:
    """A QR code's rows, painted black on white if the output takes `colour` codes."""
    return [_BLACK_ON_WHITE.format(row) if colour else row for row in qr_rows(text)]
