"""The ways in: the game's own port, the SSH and web doors, and announcing them on the LAN."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class ServerConfig:
    """What the command line asked for."""

    bind: str | None
    port: int
    local_game_port: bool  # on loopback, whatever `bind` says
    data_dir: Path
    max_rate: int
    child: bool  # of a client, to which it talks in JSON lines
    solo: bool
    tls_cert: Path | None
    tls_key: Path | None
    ssh: bool
    ssh_port: int
    ssh_authorized_keys: Path | None
    ssh_max_guests: int
    web: bool
    web_port: int
