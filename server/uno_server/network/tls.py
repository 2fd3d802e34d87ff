"""The server's side of TLS, with no I/O.

The event loops' own TLS keeps a buffer of 256 kB for each connection, and has to be chosen before
the first byte is read.
"""

import contextlib
import ssl

_RECORD_BYTES = 16 * 1024  # the most that a record holds, so one read takes it whole


class Buffers:
    """One pair serves all of a port's connections, since a buffer that has grown never shrinks.

    Every method of `Tls` leaves them empty, even when it fails. OpenSSL keeps a partial record.
    """

    __slots__ = ("incoming", "outgoing")

    def __init__(self) -> None:
        self.incoming, self.outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()


class Tls:
    """One connection. `decrypt` and `encrypt` raise `ssl.SSLError`."""

    __slots__ = ("_incoming", "_outgoing", "_ssl", "peer_closed")

    def __init__(self, context: ssl.SSLContext, buffers: Buffers) -> None:
        self._incoming, self._outgoing = buffers.incoming, buffers.outgoing
        self._ssl = context.wrap_bio(self._incoming, self._outgoing, server_side=True)
        self.peer_closed = False

    def decrypt(self, data: bytes) -> tuple[bytes, bytes]:
        """Returns what the peer said, and the handshake's replies that are to be sent."""
        plain = b""
        self._incoming.write(data)
        try:
            while self._incoming.pending and not self.peer_closed:
                record = self._ssl.read(_RECORD_BYTES)
                self.peer_closed = not record
                plain += record
        except ssl.SSLWantReadError:
            pass
        finally:
            self._incoming.read()
            replies = self._outgoing.read()
        return plain, replies

    def encrypt(self, plain: bytes) -> bytes:
        try:
            self._ssl.write(plain)
        finally:
            records = self._outgoing.read()
        return records

    def close(self) -> bytes:
        with contextlib.suppress(ssl.SSLError):  # it would wait for the peer to close too
            self._ssl.unwrap()
        return self._outgoing.read()
