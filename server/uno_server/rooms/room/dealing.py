"""When the cards are dealt, and to whom. A new game is dealt without those who stay offline."""

import math
from collections.abc import Sequence
from random import Random

from uno_protocol.refusals import Code, Refusal
from uno_server.rooms.person import ASLEEP_SECONDS, Person
from uno_server.rooms.room import joining
from uno_server.rooms.room.state import RoomState


def deal(room: RoomState, rng: Random, without: Sequence[Person] = ()) -> None:
    if room.match.phase == "playing":
        raise Refusal(Code.GAME_RUNNING)
    if refusal := room.setup.why_not_deal(len(room.seats.taken) - len(without)):
        raise refusal
    for player in without:
        joining.send_to_queue(room, player)
    room.seats.settle_for_deal(rng, new_game=not room.match.under_way)
    room.match.deal(room.setup.rules, room.seats.taken, rng)


def start(room: RoomState, rng: Random, now: float) -> None:
    """Deals for the host. Sleepers are dealt in only if the others could not play alone."""
    asleep = [player for player in left_out(room) if player.is_asleep(now)]
    enough = room.setup.can_deal_to(len(room.seats.taken) - len(asleep))
    deal(room, rng, asleep if enough else ())


def left_out(room: RoomState) -> list[Person]:
    """The offline players whom a new game is dealt without. In a match, bots cover instead."""
    people = () if room.match.under_way else room.seats.people()
    return [player for player in people if not player.link]


def why_not_deal(room: RoomState) -> Refusal | None:
    """What stands in the way of a deal, other than someone who is not ready."""
    if room.match.phase == "playing":
        return None
    absent = len(left_out(room)) if room.seats.all_ready() else 0
    return room.setup.why_not_deal(len(room.seats.taken) - absent)


def waits_for_host(room: RoomState, present: list[Person], on_turn: Person | None) -> bool:
    """Whether others are present while the host is absent, or has to deal or to move."""
    seats, match, host = room.seats, room.match, room.seats.players.get(room.host.id)
    if host in present:
        if match.phase == "playing":
            hosts_move = on_turn is host
        else:  # nobody waits for a host who is the only one ready, or once all are ready
            hosts_move = seats.ready_ids() != {room.host.id} and not seats.all_ready()
        if not hosts_move or match.paused_by is not None:
            return False
    return host is not None and present not in ([], [host])


class Countdown:
    """Once all who are here are ready, the deal waits a minute for those who are offline."""

    __slots__ = ("_ready_since", "ends_at")

    def __init__(self) -> None:
        self._ready_since = self.ends_at = math.inf

    def review(self, room: RoomState, now: float, *, running: bool) -> None:
        seats = room.seats
        if not (running and room.match.phase != "playing" and seats.all_ready()):
            self._ready_since = self.ends_at = math.inf
            return
        self._ready_since = min(self._ready_since, now)
        # The table has already waited for someone whose seat a bot is keeping.
        waits = [
            max(player.offline_since, -math.inf if seat.away else self._ready_since)
            for seat in seats.taken
            if not seat.bot and not (player := seats.players[seat.owner]).link
        ]
        due_at = max(waits) + ASLEEP_SECONDS if waits else now
        self.ends_at = math.inf if why_not_deal(room) else due_at
