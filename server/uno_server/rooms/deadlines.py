"""How long a room waits for a person."""

import math

from uno_server.rooms.player import Player
from uno_server.rooms.room import Room

_OFFLINE_TURN_SECONDS = 20
_TAKEN_BACK_SECONDS = 10  # less than it takes to lose the turn again, so this cannot be repeated
_RETURN_SECONDS = 60
_HOST_IDLE_SECONDS = 60
_UNDEALT_SEAT_SECONDS = 60


def restart_clocks(room: Room, now: float) -> None:
    """After a pause or a restart: a whole turn, and a minute for everyone to return."""
    room.turn_started = now
    room.grace_until = now + _RETURN_SECONDS


def spare_a_moment(room: Room, now: float) -> None:
    """For a turn taken back from a bot: its timer ran on unseen, and may have run out."""
    used = max(0, room.state.options.turn_seconds - _TAKEN_BACK_SECONDS)
    room.turn_started = max(room.turn_started, now - used)


def person_on_turn(room: Room) -> Player | None:
    """None unless the table is waiting for a person, rather than a bot."""
    if room.round is None or room.round.over or room.round.turn in room.bots:
        return None
    return room.by_seat[room.round.turn]


def turn_ends_at(room: Room, player: Player) -> float:
    seconds = room.state.options.turn_seconds
    if not seconds:
        return math.inf
    deadline = room.turn_started + seconds
    return deadline if player.link else max(deadline, room.grace_until)


def bot_steps_in_at(room: Room, player: Player) -> float:
    waiting_since = max(room.turn_started, player.active_at)
    return max(waiting_since + _OFFLINE_TURN_SECONDS, room.grace_until)


def seat_freed_at(room: Room, player: Player) -> float:
    return max(player.active_at + _UNDEALT_SEAT_SECONDS, room.grace_until)


def host_idle_at(room: Room, host: Player) -> float:
    if host.link and not room.state.seats[room.state.host].away:
        # Following a game that moves along is not being idle.
        return max(host.active_at, room.turn_started) + _HOST_IDLE_SECONDS
    return max(host.active_at + _HOST_IDLE_SECONDS, room.grace_until)
