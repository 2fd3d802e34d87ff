"""One socket to a server: typed messages each way, and the heartbeat."""

import asyncio
import time
from collections import deque

from uno_client.errors import Disconnected
from uno_client.net.transports import Streams
from uno_protocol import limits
from uno_protocol.codec import decode_message, encode
from uno_protocol.framing import FrameReader
from uno_protocol.messages import Message
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Ping, Request


class Socket:
    def __init__(self, streams: Streams) -> None:
        self._reader, self._writer = streams
        self._frames = FrameReader(limits.MESSAGE_BYTES)
        self._inbox: deque[Message] = deque()
        self._sent_at = self.heard_at = time.monotonic()

    def send(self, request: Request) -> None:
        frame = encode(request)
        if len(frame) - 4 > limits.REQUEST_BYTES:  # the server would hang up on it
            raise Refusal(Code.FRAME_TOO_LARGE, limit=limits.REQUEST_BYTES)
        self._sent_at = time.monotonic()
        if not self._writer.is_closing():
            self._writer.write(frame)

    async def receive(self) -> Message:
        """Raises `Disconnected` when the server hangs up, goes silent or makes no sense."""
        try:
            while not self._inbox:
                for body in self._frames.feed(await self._read()):
                    if message := decode_message(body):
                        self._inbox.append(message)
        except (OSError, Refusal) as error:
            raise Disconnected(str(error)) from error
        return self._inbox.popleft()

    async def _read(self) -> bytes:
        while True:
            now = time.monotonic()
            if now >= self._sent_at + limits.PING_SECONDS:
                self.send(Ping())
            give_up_at = self.heard_at + limits.SILENCE_SECONDS
            try:
                async with asyncio.timeout(
                    min(self._sent_at + limits.PING_SECONDS, give_up_at) - now
                ):
                    chunk = await self._reader.read(65536)
            except TimeoutError:
                if time.monotonic() >= give_up_at or self._reader.exception():
                    raise Disconnected("the server went silent") from None
                continue
            if not chunk:
                raise Disconnected("the server closed the connection")
            self.heard_at = time.monotonic()
            return chunk

    def close(self) -> None:
        self._writer.close()
