"""How long a room waits: for a move, for someone who is offline, and for anyone at all."""

import math
from collections.abc import Collection

from msgspec import Struct

from uno_server.rooms.person import Person

_OFFLINE_TURN_SECONDS = 20
_TAKEN_BACK_SECONDS = 10
_RETURN_SECONDS = 60
_AFTER_SLEEP_SECONDS = 30  # dead links look alive until they have been silent for 20 s
_PLACE_KEPT_SECONDS = 3600
_TIMEOUTS_UNTIL_AWAY = 2
_EXPIRY_SECONDS = 24 * 3600
_EXPIRY_STEP_SECONDS = 600  # saved step by step, so that the day adds up across restarts


class TurnTimer:
    __slots__ = (
        "_grace_until",
        "_paused_at",
        "_resumed_at",
        "_seconds",
        "_started_at",
        "_taken_back",
        "_timeouts",
    )

    def __init__(self, seconds: int, now: float) -> None:
        self._seconds = seconds  # 0: a turn has no limit
        self._started_at = self._resumed_at = now
        self._paused_at: float | None = None
        self._taken_back = False  # in this turn
        self._grace_until = 0.0  # until then, nothing is held against the offline
        self._timeouts: dict[Person, int] = {}  # in a row

    @property
    def running(self) -> bool:
        return self._paused_at is None

    def start(self, now: float) -> None:
        self._started_at, self._taken_back = now, False
        if self._paused_at is not None:
            self._paused_at = now

    def set_length(self, seconds: int, now: float) -> None:
        if seconds != self._seconds:
            self._seconds = seconds
            self.start(now)

    def pause(self, now: float) -> None:
        if self._paused_at is None:
            self._paused_at = now

    def resume(self, now: float) -> None:
        if self._paused_at is not None:
            self._started_at += now - self._paused_at
            self._paused_at, self._resumed_at = None, now

    def start_after_outage(self, now: float) -> None:
        """Starts the turn afresh, and gives the offline a minute to return."""
        self.start(now)
        self._grace_until = now + _RETURN_SECONDS

    def start_after_sleep(self, now: float) -> None:
        self.start_after_outage(now)
        if self._seconds:
            self._started_at += max(0, _AFTER_SLEEP_SECONDS - self._seconds)

    def reconnected_on_turn(self, now: float) -> None:
        if now < self._grace_until:
            self.start(now)

    def taken_back_on_turn(self, now: float) -> None:
        """Leaves at least 10 s for a seat taken back from a bot, once a turn."""
        if not self._taken_back:
            self._taken_back = True
            used = max(0, self._seconds - _TAKEN_BACK_SECONDS)
            self._started_at = max(self._started_at, (self._paused_at or now) - used)

    def count_timeout(self, player: Person) -> bool:
        """Counts a timeout, and returns whether a bot should now keep the player's seat."""
        self._timeouts[player] = self._timeouts.get(player, 0) + 1
        return self._timeouts[player] >= _TIMEOUTS_UNTIL_AWAY

    def forgive(self, player: Person) -> None:
        self._timeouts.pop(player, None)

    def keep_only(self, players: Collection[Person]) -> None:
        self._timeouts = {p: count for p, count in self._timeouts.items() if p in players}

    def ends_at(self, on_turn: Person | None) -> float:
        if not (on_turn and self._seconds and self._paused_at is None):
            return math.inf
        deadline = self._started_at + self._seconds
        return deadline if on_turn.link else max(deadline, self._grace_until)

    def bot_steps_in_at(self, on_turn: Person | None) -> float:
        if not on_turn or on_turn.link or self._paused_at is not None:
            return math.inf
        since = max(self._started_at, self._resumed_at, on_turn.offline_since)
        return max(since + _OFFLINE_TURN_SECONDS, self._grace_until)


def place_lapses_at(player: Person) -> float:
    """When an offline player loses their place as a watcher, or their seat outside a game."""
    return math.inf if player.link else player.offline_since + _PLACE_KEPT_SECONDS


class Expiry(Struct, dict=True):
    """Counts the server's running time since a seated person was last online."""

    seconds: int = 0

    def __post_init__(self) -> None:
        self.step_at = math.inf  # not saved

    def review(self, now: float, *, abandoned: bool) -> None:
        if not abandoned:
            self.seconds, self.step_at = 0, math.inf
        elif self.step_at == math.inf:
            self.step_at = now + _EXPIRY_STEP_SECONDS

    def step(self) -> bool:
        """Counts one step, and returns whether the place has expired."""
        self.seconds, self.step_at = self.seconds + _EXPIRY_STEP_SECONDS, math.inf
        return self.seconds >= _EXPIRY_SECONDS
