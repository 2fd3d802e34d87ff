"""A person who is known to this server, and the link that reaches them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import FEATURES
from uno_server.rooms.rates import Bucket, Origin

ASLEEP_SECONDS = 60  # nobody is kept waiting for a player who has been offline this long
_CHAT_RATE, _CHAT_BURST = 1, 5
_FEATURES = frozenset(FEATURES)


class Link(Protocol):
    origin: Origin | None
    serial: int  # grows with each connection accepted

    def write(self, frames: bytes) -> None:
        """Writes without waiting. Only the outbox may call this."""

    def end_output(self) -> None: ...

    def dismiss(self, refusal: Refusal) -> None:
        """Sends the refusal, and closes the connection."""


@dataclass(slots=True, weakref_slot=True, eq=False)
class Person:
    id: bytes
    name: str
    offline_since: float  # means nothing while there is a link
    link: Link | None = None
    lacking: Sequence[str] = ()  # the features that their latest client cannot play
    _chat: Bucket | None = None

    def connect(self, link: Link, features: Iterable[str]) -> None:
        self.link, self.lacking = link, tuple(_FEATURES.difference(features))

    def disconnect(self, now: float) -> None:
        self.link, self.offline_since = None, now

    def offline_for(self, now: float) -> float:
        return -math.inf if self.link else now - self.offline_since

    def is_asleep(self, now: float) -> bool:
        return self.offline_for(now) >= ASLEEP_SECONDS

    def can_play(self, features: Iterable[str]) -> bool:
        return not any(feature in self.lacking for feature in features)

    def check_can_play(self, features: Iterable[str]) -> None:
        if not self.can_play(features):
            raise Refusal(Code.NEEDS_UPDATE, names=self.name)

    def count_chat(self, now: float) -> None:
        self._chat = self._chat or Bucket(_CHAT_RATE, _CHAT_BURST)
        if not self._chat.take(now):
            raise Refusal(Code.CHAT_TOO_FAST, limit=_CHAT_RATE)
