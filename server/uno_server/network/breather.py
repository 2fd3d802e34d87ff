"""Lets a crowd's moves gather, so that they share one waking of the process and one commit.

A move costs twice the CPU when the process has to wake for it alone. An event-loop timer would
not help, as every arriving move would still wake the loop; so this sleeps, for less than anyone
can notice.
"""

import time
from collections.abc import Callable, Sized

GAP_SECONDS = 0.003  # from the end of one rest to the end of the next
CROWD = 500  # connections; fewer people don't move often enough for moves to gather


class Breather:
    def __init__(
        self,
        connections: Sized,
        clock: Callable[[], float] = time.perf_counter,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._connections = connections
        self._clock, self._sleep = clock, sleep
        self._rested_at = clock()

    def rest(self) -> None:
        """After a commit's frames are written. An idle or overworked server never rests."""
        if len(self._connections) < CROWD:
            return
        left = self._rested_at + GAP_SECONDS - self._clock()
        if left > 0:
            self._sleep(left)
        self._rested_at = self._clock()
