"""One socket to a server: typed messages each way, the heartbeat, and the pace of requests."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from functools import partial

from uno_client.errors import Disconnected
from uno_client.net.transports import Streams
from uno_protocol import limits
from uno_protocol.codec import decode_message, encode
from uno_protocol.framing import FrameReader
from uno_protocol.messages import Message
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Ping, Request

# Both count from a request after which nothing was heard. Some requests get no answer, so a ping
# is sent before the line is called silent.
_PING_AFTER_SECONDS = 1.0
_SILENT_AFTER_SECONDS = 2.0
_RATE_MARGIN = 1.02  # pings count too


class Socket:
    """Calls `on_silence(True)` when an answer is overdue, and with False once the server speaks."""

    def __init__(self, streams: Streams) -> None:
        self._reader, self._writer = streams
        self._frames = FrameReader(limits.MESSAGE_BYTES)
        self._inbox: deque[Message] = deque()
        self._sent_at = self.heard_at = time.monotonic()
        self.on_silence: Callable[[bool], object] = lambda _silent: None
        self._asked_at: float | None = None  # of the first request since the server last spoke
        self._silent = False
        # Left to ring and find nothing overdue, as cancelling it at each answer is slow.
        self._alarm: asyncio.TimerHandle | None = None

    def send(self, request: Request) -> None:
        frame = encode(request)
        if len(frame) - 4 > limits.REQUEST_BYTES:  # the server would hang up on it
            raise Refusal(Code.FRAME_TOO_LARGE, limit=limits.REQUEST_BYTES)
        self._sent_at = time.monotonic()
        if not self._writer.is_closing():
            self._writer.write(frame)
        if self._asked_at is None and not isinstance(request, Ping):
            self._asked_at = self._sent_at
            self._alarm = self._alarm or self._after(_PING_AFTER_SECONDS, self._ping_if_overdue)

    def _after(self, seconds: float, check: Callable[[], None]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, check)

    def _ping_if_overdue(self) -> None:
        if self._asked_at is None:
            self._alarm = None
        elif (wait := self._asked_at + _PING_AFTER_SECONDS - time.monotonic()) > 0:
            self._alarm = self._after(wait, self._ping_if_overdue)
        else:
            self.send(Ping())
            wait = _SILENT_AFTER_SECONDS - _PING_AFTER_SECONDS
            self._alarm = self._after(wait, partial(self._check_silence, self._asked_at))

    def _check_silence(self, asked_at: float) -> None:
        if self._asked_at != asked_at:
            self._ping_if_overdue()
            return
        self._alarm, self._silent = None, True
        self.on_silence(True)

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
            ping_at = self._sent_at + limits.PING_SECONDS
            give_up_at = self.heard_at + limits.SILENCE_SECONDS
            try:
                async with asyncio.timeout(min(ping_at, give_up_at) - now):
                    chunk = await self._reader.read(65536)
            except TimeoutError:
                if time.monotonic() >= give_up_at or self._reader.exception():
                    raise Disconnected("the server went silent") from None
                continue
            if not chunk:
                raise Disconnected("the server closed the connection")
            self.heard_at, self._asked_at = time.monotonic(), None
            if self._silent:
                self._silent = False
                self.on_silence(False)
            return chunk

    def abort(self) -> None:
        """Ends `receive` at once, where closing would wait for a dead line."""
        self._writer.transport.abort()

    def close(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._writer.close()


class Throttle:
    """Keeps requests within a server's rate, which is learnt from its first refusal."""

    def __init__(self) -> None:
        self._interval = 0.0
        self._next_at = 0.0

    def slow_to(self, per_second: int) -> None:
        self._interval = _RATE_MARGIN / max(per_second, 1)
        self._next_at = max(self._next_at, time.monotonic() + self._interval)

    async def wait(self) -> None:
        """Returns when the next request may be sent."""
        now = time.monotonic()
        turn_at = max(now, self._next_at)
        self._next_at = turn_at + self._interval
        if turn_at > now:
            await asyncio.sleep(turn_at - now)
