"""A server is known by its key, which it shows in a certificate that it never renews."""

import hashlib

FINGERPRINT_PROPERTY = b"key"  # in the mDNS announcement: a hint, which only a handshake proves


def fingerprint(certificate: bytes) -> str:
    """Of a certificate in DER, as `getpeercert(binary_form=True)` gives it: 64 hex digits."""
    return hashlib.sha256(certificate).hexdigest()
