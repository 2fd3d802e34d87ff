"""The settings from NoneBot's `.env` file or the environment, and connections made by them."""

from pathlib import Path

from pydantic import BaseModel, Field

from uno_client.files.folders import data_folder
from uno_client.files.tokens import TokenFile
from uno_client.net.address import ANY_ADDRESS, Address, parse_address
from uno_client.net.connection import Connection
from uno_client.net.transports import TcpRoute
from uno_protocol.languages import LANGUAGES


class PluginConfig(BaseModel):
    uno_server: str = "127.0.0.1"
    uno_public_address: str | None = None
    uno_tls: bool = False
    uno_tls_ca: Path | None = None
    uno_language: str = Field(default="zh", pattern=f"^({'|'.join(LANGUAGES)})$")
    # People read a chat now and then, and QQ mutes an account that posts too fast.
    uno_turn_seconds: int = Field(default=180, ge=0, le=3600)
    uno_bot_delay_ms: int = Field(default=3000, ge=0, le=10_000)
    uno_send_seconds: float = Field(default=2, gt=0, le=60)
    uno_data_dir: Path = Field(default_factory=lambda: data_folder() / "qq")

    def route(self) -> TcpRoute:
        tls = self.uno_tls or self.uno_tls_ca is not None
        return TcpRoute(parse_address(self.uno_server), tls, self.uno_tls_ca)

    def connection(self, name: str, known_as: str, server: str | None) -> Connection:
        """Makes an unopened connection, with the token that is kept for `known_as`."""
        route = self.route()
        tokens = TokenFile(str(route), known_as, self.uno_data_dir / "tokens")
        return Connection(route, name, tokens, server)

    def public_address(self) -> Address | None:
        if not self.uno_public_address:
            return None
        address = parse_address(self.uno_public_address, self.route().address.port)
        return None if address.host in ANY_ADDRESS else address  # nobody can dial these
