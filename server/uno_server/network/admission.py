"""How many connections are let in: in all, and from each address."""

import ipaddress
from dataclasses import dataclass

from uno_protocol.refusals import Code, Refusal
from uno_server.rooms.clock import Clock
from uno_server.rooms.rates import Origin, Quota

MOST_CONNECTIONS = 20_000
# For a tournament of 200 behind one router, whose old connections linger when the Wi-Fi blinks.
CONNECTIONS_PER_ADDRESS = 420
_CONNECTS_A_MINUTE = 1200
_REFILL_SECONDS = 60  # after which all of an address's quotas are whole again


@dataclass
class _Usage:
    origin: Origin
    connects: Quota
    connections: int = 0
    used_at: float = 0


class ConnectionLimits:
    def __init__(self, clock: Clock, most: int) -> None:
        self.count = 0
        self._clock = clock
        self._most = most
        self._by_address: dict[str, _Usage] = {}

    def admit(self, address: str) -> Origin | None:
        """Counts a connection until `release`, or raises `Refusal`. Returns None for loopback."""
        if self.count >= self._most:
            raise Refusal(Code.SERVER_FULL, limit=self._most)
        address = address.removeprefix("::ffff:") if "." in address else address  # dual-stack IPv4
        origin = None if ipaddress.ip_address(address).is_loopback else self._admit_from(address)
        self.count += 1
        return origin

    def _admit_from(self, address: str) -> Origin:
        if (usage := self._by_address.get(address)) is None:
            usage = self._by_address[address] = _Usage(Origin(address), Quota(_CONNECTS_A_MINUTE))
        usage.used_at = self._clock.time()
        if usage.connections >= CONNECTIONS_PER_ADDRESS:
            raise Refusal(Code.TOO_MANY_CONNECTIONS, limit=CONNECTIONS_PER_ADDRESS)
        usage.connects.spend(usage.used_at)
        usage.connections += 1
        return usage.origin

    def release(self, origin: Origin | None) -> None:
        self.count -= 1
        if origin:
            usage = self._by_address[origin.address]
            usage.connections -= 1
            usage.used_at = self._clock.time()

    def forget_idle(self) -> None:
        long_ago = self._clock.time() - _REFILL_SECONDS
        self._by_address = {
            address: usage
            for address, usage in self._by_address.items()
            if usage.connections or usage.used_at > long_ago
        }
