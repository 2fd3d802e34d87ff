"""A person, and the link that reaches them."""

import hashlib
from dataclasses import dataclass
from typing import Protocol

from uno_protocol.refusals import Code, Refusal
from uno_server.rooms.rates import Bucket, Origin

_CHAT_RATE, _CHAT_BURST = 1, 5


class Link(Protocol):
    origin: Origin | None
    serial: int  # grows with each connection accepted

    def write(self, frames: bytes) -> None:
        """For the outbox alone. Never waits."""

    def end_output(self) -> None: ...

    def dismiss(self, refusal: Refusal) -> None:
        """Says why, and closes."""


def player_id(secret: bytes, kind: bytes = b"token") -> bytes:
    """All that the server keeps of a secret. One `kind` can never pass for another."""
    return hashlib.blake2b(secret, digest_size=16, person=kind).digest()


@dataclass(slots=True, weakref_slot=True, eq=False)
class Player:
    id: bytes
    name: str
    offline_since: float  # means nothing while there is a link
    link: Link | None = None
    old_client: bool = False  # at the other end of the link
    _chat: Bucket | None = None

    def connect(self, link: Link, *, old_client: bool) -> None:
        self.link, self.old_client = link, old_client

    def disconnect(self, now: float) -> None:
        self.link, self.offline_since = None, now

    def count_chat(self, now: float) -> None:
        self._chat = self._chat or Bucket(_CHAT_RATE, _CHAT_BURST)
        if not self._chat.take(now):
            raise Refusal(Code.CHAT_TOO_FAST, limit=_CHAT_RATE)
