"""The host's TLS certificate and key, checked before anyone depends on them."""

import contextlib
import ssl
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from uno_protocol.keys import fingerprint
from uno_server.errors import CannotStart

# By X509_V_ERR_* number.
_OUT_OF_DATE = {9: ("is not valid yet", "check the clock"), 10: ("has expired", "renew it")}


class Certificate(NamedTuple):
    context: ssl.SSLContext
    names: list[str]  # a client accepts it only under one of these
    fingerprint: str


def serving_context() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.options |= ssl.OP_NO_RENEGOTIATION
    context.num_tickets = 0  # they cost time, and our clients never resume
    return context


def load_certificate(cert: Path, key: Path) -> Certificate:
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
    context = serving_context()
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


def _inspect(serving: ssl.SSLContext, trusting: ssl.SSLContext) -> Certificate:
    """By a handshake in memory, which is the only way that `ssl` reads a certificate."""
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
    return Certificate(serving, [name.lower() for name in names if "*" not in name], key)
