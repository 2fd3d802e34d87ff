"""The door's own key, and the keys that it may be told to admit."""

from pathlib import Path

import asyncssh

from uno_server.errors import CannotStart
from uno_server.network.key_files import read_or_make
from uno_server.storage.names import SSH_HOST_KEY


def host_key(folder: Path) -> asyncssh.SSHKey:
    """Made once: a new one would have every guest's ssh warn of an attack."""
    path = folder / SSH_HOST_KEY
    try:
        return asyncssh.import_private_key(read_or_make(path, _new_key))
    except ValueError:
        remedy = "restore a backup, or delete it to have a new host key made"
        raise CannotStart(f"{path} is damaged", remedy, "damaged") from None


def _new_key() -> bytes:
    return asyncssh.generate_private_key("ssh-ed25519").export_private_key()


def authorized_keys(path: Path) -> asyncssh.SSHAuthorizedKeys:
    try:
        return asyncssh.import_authorized_keys(path.read_text("utf-8-sig", errors="replace"))
    except OSError as error:
        raise CannotStart(
            f"Cannot read {path} ({error.strerror})", "check --ssh-authorized-keys"
        ) from None
    except ValueError as error:
        raise CannotStart(
            f"Cannot use {path} ({error})", "give --ssh-authorized-keys public keys, one a line"
        ) from None
