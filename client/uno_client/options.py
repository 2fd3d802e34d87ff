"""What the command line asked for, as every front end needs it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from uno_client.files.preferences import Preferences, save_preferences
from uno_client.net.address import Address
from uno_client.net.connection import Connection
from uno_client.net.transports import InheritedRoute, TcpRoute

if TYPE_CHECKING:
    from uno_client.files.kept_seats import KeptSeat
    from uno_client.net.discovery import FoundServer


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

    def connection_to(
        self, address: Address, announced_as: str | None = None, *, tls: bool = False
    ) -> Connection:
        """Not yet open. The token is filed under the announced name, which outlasts an address."""
        from uno_client.play.filed_connection import filed_connection

        route = TcpRoute(address, tls or self.tls, self.tls_ca)
        return filed_connection(route, self.name, announced_as)

    def kept_seat(self) -> KeptSeat | None:
        """Where this player last sat in a running game, as far as this machine knows."""
        from uno_client.files.kept_seats import latest_seat

        return latest_seat(self.name, tls_only=self.tls)

    def connection_back_to(self, seat: KeptSeat, nearby: Iterable[FoundServer]) -> Connection:
        """Not yet open. A server that was found on the LAN may have moved since."""
        assert seat.address, "a game hosted here needs its server started"
        moved = (found.address for found in nearby if found.name == seat.announced_as)
        as_then = replace(self, tls_ca=self.tls_ca or (Path(seat.tls_ca) if seat.tls_ca else None))
        return as_then.connection_to(
            next(moved, Address(*seat.address)), seat.announced_as, tls=seat.tls
        )

    def first_connection(self) -> Connection | None:
        """To the server that the command line names, if it names one. Not yet open."""
        if self.guest_socket is not None:
            return Connection(InheritedRoute(self.guest_socket), self.name)
        return self.connection_to(self.address) if self.address else None
