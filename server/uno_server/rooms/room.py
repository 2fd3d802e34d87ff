"""A room's state. The modules beside this one are the things that can happen to it."""

from __future__ import annotations

import math
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from uno_protocol.messages import UNDER_WAY
from uno_protocol.requests import Action
from uno_server.bots import Bot
from uno_server.engine import Round
from uno_server.rooms.clock import Alarm, Clock
from uno_server.rooms.outbox import Outbox
from uno_server.rooms.player import Player
from uno_server.storage.records import RoomState
from uno_server.storage.store import Store

if TYPE_CHECKING:
    from uno_server.rooms.directory import Directory


@dataclass(frozen=True, slots=True)
class Venue:
    """What all rooms share."""

    clock: Clock
    rng: Random
    store: Store
    outbox: Outbox
    directory: Directory
    solo: bool  # nothing expires


class Intent(NamedTuple):
    """What a bot means to do about the latest table, and when."""

    at: float
    action: Action


class Room:
    __slots__ = (
        "alarm",
        "alarm_at",
        "bots",
        "by_seat",
        "calm",
        "grace_until",
        "host_idle",
        "intents",
        "key",
        "members",
        "round",
        "state",
        "turn_started",
        "venue",
    )

    def __init__(self, venue: Venue, key: int, state: RoomState, round: Round | None) -> None:
        self.venue = venue
        self.key = key
        self.state = state
        self.round = round  # kept after it ends, until the seats change
        self.members: list[Player] = []  # the seated, online or not, and the spectators
        self.by_seat: list[Player | None] = []
        self.bots: dict[int, Bot] = {}
        self.intents: dict[int, Intent] = {}
        self.turn_started = venue.clock.time()
        self.grace_until = 0.0  # after a pause, nothing is held against the offline until then
        self.host_idle = False
        self.alarm: Alarm | None = None
        self.alarm_at = math.inf
        self.calm = False  # a move can only put off what is due, so the alarm may stand

    def __str__(self) -> str:
        """For the log, where a private room's id must not appear."""
        return (
            f"private room #{self.key}" if self.state.options.private else f"room {self.state.id}"
        )

    @property
    def in_game(self) -> bool:
        return self.state.phase in UNDER_WAY

    def people(self) -> list[Player]:
        return [player for player in self.by_seat if player]

    def attended(self) -> bool:
        return any(player and player.link for player in self.by_seat)

    def spectators(self) -> list[Player]:
        return [player for player in self.members if player.seat is None]

    def index_seats(self) -> None:
        """Brings the players' own records in line with `state.seats`."""
        by_id = {player.id: player for player in self.members}
        self.by_seat = [by_id[seat.player] if seat.player else None for seat in self.state.seats]
        for number, player in enumerate(self.by_seat):
            if player:
                player.seat, player.label = number, self.state.seats[number].name

    def forget_round(self) -> None:
        self.round = self.venue.store.rounds[self.key] = None
        self.bots.clear()
        self.intents.clear()

    def save(self) -> None:
        self.venue.store.rooms[self.key] = self.state
        self.venue.outbox.flush_soon()
