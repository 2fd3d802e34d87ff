"""What one guest or one address may ask of the door. The game server has limits of its own."""

import time
from collections import Counter
from collections.abc import Callable

# Sized for a tournament of 200 behind one router. A phone arrives by seven requests, on up to
# four connections, and comes back from a drop by two or three.
CONNECTIONS_PER_ADDRESS = 1000
REQUESTS_PER_ADDRESS = 6000  # a minute

HEADER_BYTES = 8 * 1024  # of the request line, and of each header
FORM_BYTES = 8 * 1024  # a name, or whatever was pasted in its place
REQUEST_SECONDS = 10.0  # to send a request

TAP_BYTES = 16 * 1024  # taps.js cuts typed text at 2,000 characters, which is past every limit
TAPS_A_SECOND = 20
UNREAD_SECONDS = 10.0  # that a frame or a ping may wait for the guest to read it


class Allowance:
    """So many of each kind in every period."""

    def __init__(self, most: int, seconds: float, clock: Callable[[], float] = time.monotonic):
        self._most, self._seconds, self._clock = most, seconds, clock
        self._used: Counter[str] = Counter()
        self._ends_at = 0.0

    def take(self, kind: str = "") -> bool:
        if (now := self._clock()) >= self._ends_at:
            self._used, self._ends_at = Counter(), now + self._seconds
        self._used[kind] += 1
        return self._used[kind] <= self._most
