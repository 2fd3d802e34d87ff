"""Rate limits, and how much of its allowance each address has used."""

from uno_protocol.refusals import Code, Refusal

ROOMS_PER_ADDRESS = 100  # two classes of 40 behind one router, each pupil against bots
TOURNAMENTS_PER_ADDRESS = 4
_NEW_PLAYERS_A_MINUTE = 300  # a tournament of 200
_FAILURES_A_MINUTE = 240


class Bucket:
    """Allows `rate` a second, in bursts of up to `burst`."""

    __slots__ = ("_filled_at", "_left", "burst", "rate")

    def __init__(self, rate: float, burst: float) -> None:
        self.rate, self.burst = rate, burst
        self._left, self._filled_at = burst, float("-inf")

    def take(self, now: float, amount: int = 1) -> bool:
        left = self._left + (now - self._filled_at) * self.rate
        if left > self.burst:
            left = self.burst
        if left < 1:
            return False
        self._left, self._filled_at = left - amount, now
        return True


class Quota(Bucket):
    """A bucket that allows so many a minute, and raises `Refusal` past that."""

    __slots__ = ()

    def __init__(self, per_minute: int) -> None:
        super().__init__(per_minute / 60, per_minute)

    def spend(self, now: float, amount: int = 1) -> None:
        """Spends the amount, or refuses if nothing is left. An amount of 0 only checks."""
        if not self.take(now, amount):
            raise Refusal(Code.TOO_MANY_TRIES, limit=int(self.burst))


class Origin:
    """The quotas of one client address. Loopback has none."""

    def __init__(self, address: str) -> None:
        self.address = address
        self.new_players = Quota(_NEW_PLAYERS_A_MINUTE)
        self.failures = Quota(_FAILURES_A_MINUTE)  # guesses at a private id or a return code
