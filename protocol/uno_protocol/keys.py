"""How the two sides know each other: a server by its key, and a player by their token.

A server shows its key in a certificate that it never renews.
"""

import hashlib
import hmac

FINGERPRINT_PROPERTY = b"key"  # in the mDNS announcement: a hint, which only a handshake proves
PREFIX_BYTES = 4  # of a player's id: enough to find them by, and no use for making a proof


def fingerprint(certificate: bytes) -> str:
    """Hashes a DER certificate, as from `getpeercert(binary_form=True)`, to 64 hex digits."""
    return hashlib.sha256(certificate).hexdigest()


def player_id(secret: bytes, kind: bytes = b"token") -> bytes:
    """All that the server keeps of a secret. One `kind` can never pass for another."""
    return hashlib.blake2b(secret, digest_size=16, person=kind).digest()


def proof(player: bytes, nonce: bytes, server: str) -> bytes:
    """Shows that the server with this fingerprint knows this player's id.

    The fingerprint is in it so that an impostor cannot pass on the true server's answer.
    """
    return hmac.digest(player, nonce + server.encode(), "sha256")
