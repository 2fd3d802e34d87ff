"""Rate limits, and what each address has used of its own."""

import ipaddress

from uno_protocol.refusals import Code, Refusal

# All sized for a class of 30 behind one router.
CONNECTIONS_PER_ADDRESS = 128
ROOMS_PER_ADDRESS = 32
_CONNECTS_A_MINUTE = 600
_NEW_PLAYERS_A_MINUTE = 120
_FAILURES_A_MINUTE = 90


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
    """So many a minute."""

    __slots__ = ()

    def __init__(self, per_minute: int) -> None:
        super().__init__(per_minute / 60, per_minute)

    def spend(self, now: float, amount: int = 1) -> None:
        """With an amount of 0, only checks that some is left."""
        if not self.take(now, amount):
            raise Refusal(Code.TOO_MANY_TRIES, limit=int(self.burst))


class Origin:
    """An address other than loopback."""

    def __init__(self, address: str) -> None:
        self.address = address
        self.connections = 0
        self.used_at = 0.0
        self.connects = Quota(_CONNECTS_A_MINUTE)
        self.new_players = Quota(_NEW_PLAYERS_A_MINUTE)
        self.failures = Quota(_FAILURES_A_MINUTE)  # of joins and creates: guesses at a private id


class Origins:
    def __init__(self) -> None:
        self._by_address: dict[str, Origin] = {}

    def admit(self, address: str, now: float) -> Origin | None:
        """Counts a connection, until `release`. Loopback has no limits, and gives None."""
        address = address.removeprefix("::ffff:") if "." in address else address  # dual-stack IPv4
        if ipaddress.ip_address(address).is_loopback:
            return None
        origin = self._by_address.get(address)
        if origin is None:
            origin = self._by_address[address] = Origin(address)
        origin.used_at = now
        if origin.connections >= CONNECTIONS_PER_ADDRESS:
            raise Refusal(Code.TOO_MANY_CONNECTIONS, limit=CONNECTIONS_PER_ADDRESS)
        origin.connects.spend(now)
        origin.connections += 1
        return origin

    def release(self, origin: Origin | None, now: float) -> None:
        if origin:
            origin.connections -= 1
            origin.used_at = now

    def forget_idle(self, now: float) -> None:
        """After a minute unused, all of an address's quotas are whole again."""
        self._by_address = {
            address: origin
            for address, origin in self._by_address.items()
            if origin.connections or now - origin.used_at < 60
        }
