"""The door's own key, and the keys that it may be told to admit."""

import os
from pathlib import Path

import asyncssh

from uno_server.errors import CannotStart

_HOST_KEY_FILE = "ssh_host_key"


def host_key(folder: Path) -> asyncssh.SSHKey:
    """Made once: a new one would have every guest's ssh warn of an attack."""
    path = folder / _HOST_KEY_FILE
    try:
        if not path.exists():
            draft = path.with_suffix(".new")
            with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as f:
                f.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
                f.flush()
                os.fsync(f.fileno())
            draft.replace(path)
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise CannotStart(
            f"Cannot use {path} ({error.strerror}): fix that, or choose another --data-dir."
        ) from None
    except ValueError:
        raise CannotStart(
            f"{path} is damaged: restore a backup, or delete it to have a new host key made."
        ) from None


def authorized_keys(path: Path) -> asyncssh.SSHAuthorizedKeys:
    try:
        return asyncssh.import_authorized_keys(path.read_text("utf-8-sig", errors="replace"))
    except OSError as error:
        raise CannotStart(
            f"Cannot read {path} ({error.strerror}): check --ssh-authorized-keys."
        ) from None
    except ValueError as error:
        raise CannotStart(
            f"Cannot use {path} ({error}): give --ssh-authorized-keys public keys, one a line."
        ) from None
