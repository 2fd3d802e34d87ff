"""What a child process and its parent say to each other: JSON, a message a line.

A client starts `uno-server --child`, and a server starts the web door. Either child first writes
`Listening` or `Failed` on its stdout, and ends when its stdin closes.
"""

from collections.abc import Callable
from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct

Door: TypeAlias = Literal["web", "ssh"]
FailureKind: TypeAlias = Literal["folder_busy", "port_busy", "damaged", "unsupported", "other"]


class Listening(Struct, frozen=True, tag="listening"):
    port: int
    fingerprint: str | None = None  # a solo server has no key, and neither has the web door
    listed_as: str | None = None


class Failed(Struct, frozen=True, tag="failed"):
    kind: FailureKind
    problem: str  # in English, with no remedy and no full stop


class SetDoor(Struct, frozen=True, tag="set_door"):
    """Opens or closes a door. The server answers each in turn with `DoorSet` or `Failed`."""

    door: Door
    open: bool


class DoorSet(Struct, frozen=True, tag="door_set"):
    door: Door
    port: int | None  # none once it is closed


class WebSettings(Struct, frozen=True, tag="web_settings"):
    """The one line that the web door reads."""

    bind: str | None  # none: every interface
    port: int
    server_id: str  # the same after a restart, and no other server's: for naming the cookie
    game_port: int  # on 127.0.0.1: plain frames, after an `introduction`
    secret: str
    tls_cert: str | None = None
    tls_key: str | None = None

    def introduction(self, guest_address: str) -> bytes:
        """The first bytes on each connection to the game, which counts it as the guest's own."""
        return f"{self.secret} {guest_address}\n".encode()


Report: TypeAlias = Listening | Failed | DoorSet


def to_line(message: Report | SetDoor | WebSettings) -> bytes:
    return msgspec.json.encode(message) + b"\n"


# Each raises `ValueError` for anything else, such as the empty line of a process that has ended.
read_report: Callable[[bytes], Report] = msgspec.json.Decoder(Report).decode
read_set_door = msgspec.json.Decoder(SetDoor).decode
read_web_settings = msgspec.json.Decoder(WebSettings).decode
