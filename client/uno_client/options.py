"""What the command line asked for, as every front end needs it."""

from dataclasses import dataclass
from pathlib import Path

from uno_client.files.preferences import Preferences, save_preferences
from uno_client.net.address import Address


@dataclass
class Launch:
    name: str
    preferences: Preferences
    address: Address | None = None
    room: str | None = None
    watch: bool = False
    solo: bool = False
    preset: str | None = None
    ascii: bool = False
    tls: bool = False
    tls_ca: Path | None = None
    # An SSH guest's socket. A guest has no files, no home screen and no other server.
    guest_socket: int | None = None

    @property
    def guest(self) -> bool:
        return self.guest_socket is not None

    def remember(self) -> None:
        if not self.guest:
            save_preferences(self.preferences)
