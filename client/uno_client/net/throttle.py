"""Keeps requests within a server's rate, which is learnt from its first refusal."""

import asyncio
import time

_MARGIN = 1.02  # pings count too


class Throttle:
    def __init__(self) -> None:
        self._interval = 0.0
        self._next_at = 0.0

    def slow_to(self, per_second: int) -> None:
        self._interval = _MARGIN / max(per_second, 1)
        self._next_at = max(self._next_at, time.monotonic() + self._interval)

    async def wait(self) -> None:
        """Until the next request may go."""
        now = time.monotonic()
        turn_at = max(now, self._next_at)
        self._next_at = turn_at + self._interval
        if turn_at > now:
            await asyncio.sleep(turn_at - now)
