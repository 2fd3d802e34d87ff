"""The key by which clients know this server. They send a token only to the key that issued it."""

import datetime
import os
import ssl
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from uno_protocol.keys import fingerprint
from uno_server.errors import CannotStart
from uno_server.network.certificate import serving_context
from uno_server.storage.file import SERVER_KEY


class ServerKey(NamedTuple):
    context: ssl.SSLContext
    fingerprint: str


def server_key(folder: Path) -> ServerKey:
    path, context = folder / SERVER_KEY, serving_context()
    try:
        certificate, footer, _ = read_or_make(path, _new_key).decode().partition(ssl.PEM_FOOTER)
        context.load_cert_chain(path, password="")
        return ServerKey(context, fingerprint(ssl.PEM_cert_to_DER_cert(certificate + footer)))
    except (ssl.SSLError, ValueError):
        raise CannotStart(
            f"{path} is damaged",
            "restore a backup, or delete it to start as a new server, where nobody has a seat",
            "damaged",
        ) from None


def _new_key() -> bytes:
    # Slow to import, and needed on the first run alone.
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=uno-server")
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=datetime.datetime(2000, 1, 1),
        not_valid_after=datetime.datetime(9999, 12, 31),
    ).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    return certificate.public_bytes(pem) + key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )


def read_or_make(path: Path, make: Callable[[], bytes]) -> bytes:
    """A private key is made once, and kept in the data folder."""
    try:
        if not path.exists():
            _write(path, make())
        return path.read_bytes()
    except OSError as error:
        raise CannotStart(
            f"Cannot use {path} ({error.strerror})", "fix that, or choose another --data-dir"
        ) from None


def _write(path: Path, key: bytes) -> None:
    """Writes it atomically, and syncs it before any client can be shown the key."""
    draft = path.with_suffix(".new")
    with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(key)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    if sys.platform != "win32":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
