"""Who the host is, whether the table has waited too long for them, and who may come in."""

import math

from msgspec import Struct

from uno_protocol.labels import fold
from uno_protocol.refusals import Code, Refusal

_IDLE_SECONDS = 60
_REMEMBERED = 64  # ids in each of `banned`, `deposed` and `expected`
_FORMER_IDS = 8


class Host(Struct, dict=True):
    id: bytes  # empty at a tournament's table
    locked: bool = False
    banned: tuple[bytes, ...] = ()
    deposed: tuple[bytes, ...] = ()  # hosts who lost the role by being idle; they cannot be banned
    expected: tuple[bytes, ...] = ()  # people who lost their place while offline; they pass a lock
    former_ids: tuple[str, ...] = ()  # the room's old ids, folded, which its own people may use

    def __post_init__(self) -> None:
        # Not saved:
        self.idle = False  # anyone seated may take the role
        self.idle_at = math.inf

    def review(self, now: float, *, awaited: bool) -> None:
        """Runs the idle clock while the table waits for the host, and resets it otherwise."""
        if not awaited:
            self.wake()
        elif not self.idle and self.idle_at == math.inf:
            self.idle_at = now + _IDLE_SECONDS

    def go_idle(self) -> None:
        self.idle, self.idle_at = True, math.inf

    def wake(self) -> None:
        self.idle, self.idle_at = False, math.inf

    def hand_over(self, id: bytes) -> None:
        self.id, self.deposed = id, tuple(other for other in self.deposed if other != id)
        self.wake()

    def depose(self, id: bytes) -> None:
        self.deposed = (*self.deposed, id)[-_REMEMBERED:]

    def may_ban(self, id: bytes) -> bool:
        return id != self.id and id not in self.deposed

    def ban(self, id: bytes) -> None:
        self.banned = (*self.banned, id)[-_REMEMBERED:]

    def lock(self, locked: bool) -> None:
        self.locked = locked

    def expect(self, id: bytes) -> None:
        self.expected = (*self.expected, id)[-_REMEMBERED:]

    def stop_expecting(self, id: bytes) -> None:
        self.expected = tuple(other for other in self.expected if other != id)

    def note_new_id(self, former: str, *, private: bool) -> None:
        """Remembers the old id. Going private forgets the expected, whom no host can remove."""
        self.former_ids = (*self.former_ids, fold(former))[-_FORMER_IDS:]
        if private:
            self.expected = ()

    def check_welcome(self, id: bytes, *, has_seat: bool) -> None:
        if id in self.banned:
            raise Refusal(Code.REMOVED)
        if self.locked and not (has_seat or id in self.expected):
            raise Refusal(Code.ROOM_LOCKED)
