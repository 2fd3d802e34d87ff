"""What the command line asked for, as every front end needs it."""

from dataclasses import dataclass
from pathlib import Path

from uno_client.address import Address
from uno_client.connection import Connection
from uno_client.preferences import Preferences, save_preferences
from uno_client.routes import InheritedRoute, TcpRoute
from uno_client.tokens import TokenFile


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

    def connection_to(self, address: Address, announced_as: str | None = None) -> Connection:
        """Not yet open. The token is filed under the announced name, which outlasts an address."""
        server = announced_as or str(address)
        # Filed apart, so that forgetting --tls once cannot send that token in the clear.
        tokens = TokenFile(f"tls {server}" if self.tls else server, self.name)
        return Connection(TcpRoute(address, self.tls, self.tls_ca), self.name, tokens)

    def first_connection(self) -> Connection | None:
        """To the server that the command line names, if it names one. Not yet open."""
        if self.guest_socket is not None:
            return Connection(InheritedRoute(self.guest_socket), self.name)
        return self.connection_to(self.address) if self.address else None
