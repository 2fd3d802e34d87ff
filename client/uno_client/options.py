"""What a player has chosen: on the command line, and in earlier runs."""

import contextlib
import copy
from dataclasses import dataclass
from pathlib import Path

from uno_client.errors import BadAddress
from uno_client.files.preferences import Preferences, save_changes
from uno_client.net.address import Address, parse_address
from uno_protocol.child import Door
from uno_protocol.labels import checked_name

_RECENT_SERVERS = 4


@dataclass
class Launch:
    name: str
    preferences: Preferences
    address: Address | None = None
    room: str | None = None
    watch: bool = False
    solo: bool = False
    preset: str | None = None  # the name of a preset, or of saved rules
    ascii: bool = False
    tls: bool = False
    tls_ca: Path | None = None
    # An SSH guest's socket. A guest has no files, no home screen and no other server.
    guest_socket: int | None = None
    name_given: bool = False  # whether the name came from `--name`

    def __post_init__(self) -> None:
        self._remembered = copy.copy(self.preferences)

    @property
    def guest(self) -> bool:
        return self.guest_socket is not None

    def remember(self) -> None:
        """Saves the preferences that have changed since they were last saved."""
        if not self.guest:
            save_changes(self._remembered, self.preferences)
            self._remembered = copy.copy(self.preferences)

    def rename(self, typed: str) -> None:
        """Sets and saves the name that the next connection uses. Raises `Refusal`."""
        self.name = self.preferences.name = checked_name(typed)
        self.remember()

    def recent_servers(self) -> list[Address]:
        addresses = []
        for typed in self.preferences.recent_servers[:_RECENT_SERVERS]:
            with contextlib.suppress(BadAddress):  # the file can be edited by hand
                addresses.append(parse_address(typed))
        return addresses

    def remember_server(self, address: Address) -> None:
        latest_first = dict.fromkeys([str(address), *self.preferences.recent_servers])
        self.preferences.recent_servers = list(latest_first)[:_RECENT_SERVERS]
        self.remember()

    def remember_door(self, door: Door, open: bool) -> None:
        others = [other for other in self.preferences.doors if other != door]
        self.preferences.doors = [*others, door] if open else others
        self.remember()
