"""The key by which clients know this server: its own, or one that an authority has certified.

Clients send a token only to the key that issued it.
"""

import contextlib
import datetime
import ssl
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from uno_protocol.keys import fingerprint
from uno_server import CannotStart
from uno_server.storage.disk import draft_in, put_in_place
from uno_server.storage.file import SERVER_KEY

# By X509_V_ERR_* number.
_OUT_OF_DATE = {9: ("is not valid yet", "check the clock"), 10: ("has expired", "renew it")}


class ServerKey(NamedTuple):
    context: ssl.SSLContext
    fingerprint: str
    names: Sequence[str] = ()  # a client accepts an authority's certificate only under these


def server_key(folder: Path) -> ServerKey:
    """The server's own key, which is made on its first run."""
    path, context = folder / SERVER_KEY, _serving_context()
    try:
        certificate, footer, _ = read_or_make(path, _new_key).decode().partition(ssl.PEM_FOOTER)
        context.load_cert_chain(path, password="")
        return ServerKey(context, fingerprint(ssl.PEM_cert_to_DER_cert(certificate + footer)))
    except (ssl.SSLError, ValueError):
        raise CannotStart(
            f"{path} is damaged",
            "restore a backup, or delete it for a new key, which keeps only the seats in games",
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
    """Reads a private key. A missing one is made, and is on the disk before anyone is shown it."""
    try:
        if not path.exists():
            with draft_in(path.parent) as draft:
                draft.write_bytes(make())
                put_in_place(draft, path)
        return path.read_bytes()
    except OSError as error:
        raise CannotStart(
            f"Cannot use {path} ({error.strerror})", "fix that, or choose another --data-dir"
        ) from None


def load_certificate(cert: Path, key: Path) -> ServerKey:
    """Reads --tls-cert and --tls-key, and checks them before anyone depends on them."""

    def no_passphrase() -> NoReturn:
        raise CannotStart(f"{key} has a passphrase", "give --tls-key a copy that has none")

    for path, option in ((cert, "--tls-cert"), (key, "--tls-key")):
        try:
            path.open("rb").close()
        except OSError as error:
            raise CannotStart(f"Cannot read {path} ({error.strerror})", f"check {option}") from None
    try:
        trusting = ssl.create_default_context(cafile=cert)
    except ssl.SSLError:
        raise CannotStart(f"{cert} holds no certificate", "give --tls-cert a PEM file") from None
    context = _serving_context()
    try:
        context.load_cert_chain(cert, key, no_passphrase)
        return _inspect(context, trusting)
    except ssl.SSLCertVerificationError as error:
        unusable = f"is unusable ({error.verify_message})", "renew it"
        fault, remedy = _OUT_OF_DATE.get(error.verify_code, unusable)
        raise CannotStart(f"The certificate in {cert} {fault}", remedy) from None
    except ssl.SSLError as error:
        if "TOO_SMALL" in str(error) or "TOO_WEAK" in str(error):
            raise CannotStart(f"The certificate in {cert} is too weak", "make a new one") from None
        raise CannotStart(
            f"{key} is not the key of {cert}", "give --tls-key the PEM key that it was made with"
        ) from None


def _inspect(serving: ssl.SSLContext, trusting: ssl.SSLContext) -> ServerKey:
    """Verifies and reads the certificate by a handshake in memory: `ssl` has no other way."""
    trusting.check_hostname = False
    trusting.verify_flags = ssl.VERIFY_X509_PARTIAL_CHAIN
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    client, server = trusting.wrap_bio(down, up), serving.wrap_bio(up, down, server_side=True)
    for side in (client, server) * 3:
        with contextlib.suppress(ssl.SSLWantReadError):
            side.do_handshake()
    fields: dict[str, Any] = client.getpeercert() or {}
    kinds = ("DNS", "IP Address")
    names = [name for kind, name in fields.get("subjectAltName", ()) if kind in kinds]
    key = fingerprint(client.getpeercert(binary_form=True) or b"")
    return ServerKey(serving, key, [name.lower() for name in names if "*" not in name])


def _serving_context() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.options |= ssl.OP_NO_RENEGOTIATION
    context.num_tickets = 0  # they cost time, and our clients never resume
    return context
