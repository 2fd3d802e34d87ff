"""A frame is a 4-byte big-endian length and that many bytes. Chunks may split or join anywhere."""

from collections.abc import Iterator
from struct import Struct

from uno_protocol.refusals import Code, Refusal

HEADER = Struct(">I")


class FrameReader:
    __slots__ = ("_limit", "_rest")

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._rest = b""

    def feed(self, chunk: bytes) -> Iterator[bytes]:
        """The bodies that `chunk` completes. A length over the limit is refused on sight."""
        data = self._rest + chunk
        start, size = 0, len(data)
        while size - start >= 4:
            (length,) = HEADER.unpack_from(data, start)
            if length > self._limit:
                raise Refusal(Code.FRAME_TOO_LARGE, limit=self._limit)
            end = start + 4 + length
            if end > size:
                break
            yield data[start + 4 : end]
            start = end
        self._rest = data[start:]
