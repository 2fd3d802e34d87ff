"""A person, and the link that reaches them."""

from __future__ import annotations

import hashlib
from typing import TYPE_CHECKING, Protocol

from uno_protocol.messages import Hand
from uno_protocol.refusals import Refusal
from uno_server.rooms.rates import Bucket, Origin

if TYPE_CHECKING:
    from uno_server.rooms.room import Room


class Link(Protocol):
    unsent: bytes  # frames waiting for the next commit
    origin: Origin | None
    serial: int  # grows with each connection accepted

    def deliver(self) -> None:
        """Writes `unsent` and empties it. Never waits and never raises."""

    def dismiss(self, refusal: Refusal) -> None:
        """Says why, and closes."""


def player_id(secret: bytes, kind: bytes = b"token") -> bytes:
    """All that the server keeps of a secret. One `kind` can never pass for another."""
    return hashlib.blake2b(secret, digest_size=16, person=kind).digest()


class Player:
    __slots__ = (
        "__weakref__",
        "active_at",
        "chat",
        "id",
        "label",
        "link",
        "name",
        "queued",
        "room",
        "seat",
        "timeouts",
        "told_hand",
    )

    def __init__(self, id: bytes, name: str, now: float) -> None:
        self.id = id
        self.name = name
        self.label = name  # the name made unique in the room
        self.link: Link | None = None
        self.room: Room | None = None
        self.seat: int | None = None  # none while watching
        self.queued = False
        self.active_at = now  # their latest request; once offline, when the link dropped
        self.timeouts = 0  # in a row
        self.told_hand: Hand | None = None
        self.chat: Bucket | None = None
