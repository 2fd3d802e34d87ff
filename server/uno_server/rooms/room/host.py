"""Who is host, since when the table has waited for them, and whom they keep out."""

import math

from msgspec import Struct

from uno_protocol.refusals import Code, Refusal

_IDLE_SECONDS = 60
_REMEMBERED = 64  # of the banned, and of the deposed


class Host(Struct, dict=True):
    id: bytes
    locked: bool = False
    banned: tuple[bytes, ...] = ()
    deposed: tuple[bytes, ...] = ()  # who lost the role by being idle, and cannot be banned

    def __post_init__(self) -> None:
        # Not saved:
        self.idle = False  # anyone seated may take the role
        self.idle_at = math.inf

    def review(self, now: float, *, awaited: bool) -> None:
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

    def check_welcome(self, id: bytes) -> None:
        if id in self.banned:
            raise Refusal(Code.REMOVED)
        if self.locked:
            raise Refusal(Code.ROOM_LOCKED)
