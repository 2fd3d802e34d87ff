"""Dropping off the line, coming back, and the bot that keeps a seat in between."""

from uno_server.rooms import autopilot, seating
from uno_server.rooms.deadlines import person_on_turn, restart_clocks, spare_a_moment
from uno_server.rooms.player import Link, Player
from uno_server.rooms.room import Room
from uno_server.rooms.views import catch_up, publish, tell_room


def resume(room: Room, now: float) -> None:
    """After a pause, the bots too begin their wait again."""
    restart_clocks(room, now)
    room.bots.clear()
    room.intents.clear()
    autopilot.seat_bots(room, now)


def came_back(room: Room, player: Player, link: Link, now: float) -> None:
    paused, was_offline = not room.attended(), player.link is None
    player.link = link
    if player.seat is not None:
        if paused:
            resume(room, now)
        elif was_offline and now < room.grace_until and person_on_turn(room) is player:
            room.turn_started = now
        if room.state.abandoned_seconds:
            room.state.abandoned_seconds = 0
            room.save()
    if not is_here(room, player, now):
        tell_room(room)
    catch_up(room, player)


def dropped(room: Room, player: Player, now: float) -> None:
    if player.seat is None:
        seating.leave(room, player, "left", now)
    else:
        tell_room(room)


def is_here(room: Room, player: Player, now: float) -> bool:
    """A sign of life takes back the seat and the host's role. Whether the room was told so."""
    state, seat = room.state, player.seat
    if seat is None:
        return False
    host_is_back = room.host_idle and seat == state.host
    if not (host_is_back or state.seats[seat].away):
        return False
    if host_is_back:
        room.host_idle = False
    if state.seats[seat].away and room.round and not room.round.over and room.round.turn == seat:
        spare_a_moment(room, now)
    state.seats[seat].away, player.timeouts = False, 0
    autopilot.seat_bots(room, now)
    publish(room)
    return True


def is_away(room: Room, seat: int, now: float) -> None:
    room.state.seats[seat].away = True
    autopilot.seat_bots(room, now)
    publish(room)
