"""The server's side of one TLS connection, with no I/O.

The event loops' own TLS keeps a buffer of 256 kB for each connection, and has to be chosen before
the first byte is read.
"""

import contextlib
import ssl

_RECORD_BYTES = 16 * 1024  # the most that a record holds, so one read takes it whole


class Tls:
    """`decrypt` and `encrypt` raise `ssl.SSLError`."""

    __slots__ = ("_incoming", "_outgoing", "_ssl", "peer_closed")

    def __init__(self, context: ssl.SSLContext) -> None:
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._ssl = context.wrap_bio(self._incoming, self._outgoing, server_side=True)
        self.peer_closed = False

    def decrypt(self, data: bytes) -> bytes:
        """Also shakes hands, so send `replies` afterwards."""
        plain = b""
        for start in range(0, len(data), _RECORD_BYTES):  # a buffer that has grown never shrinks
            self._incoming.write(data[start : start + _RECORD_BYTES])
            while self._incoming.pending:
                try:
                    record = self._ssl.read(_RECORD_BYTES)
                except ssl.SSLWantReadError:
                    break
                if not record:
                    self.peer_closed = True
                    return plain
                plain += record
        return plain

    def replies(self) -> bytes:
        return self._outgoing.read()

    def encrypt(self, plain: bytes) -> bytes:
        self._ssl.write(plain)
        return self._outgoing.read()

    def close(self) -> bytes:
        with contextlib.suppress(ssl.SSLError):  # it would wait for the peer to close too
            self._ssl.unwrap()
        return self._outgoing.read()
