"""Coming into a room and going out of it. While a round is played, no seat moves or vanishes."""

import logging
from typing import Literal

from uno_protocol.messages import Left
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Join
from uno_server.rooms.player import Player
from uno_server.rooms.room import old_clients
from uno_server.rooms.room.state import RoomState

log = logging.getLogger(__name__)


def join(room: RoomState, player: Player, request: Join) -> None:
    """`player` is in no room, or in this one."""
    seats, only_watching = room.seats, request.watch and not request.queue
    inside = player.id in seats.players
    if inside and player.id not in seats.spectators:
        raise Refusal(Code.ALREADY_IN_ROOM)
    if player.old_client and (refusal := old_clients.refusal(room.setup.rules)):
        raise refusal
    if not (inside and only_watching):
        room.host.check_welcome(player.id)
    if only_watching or (request.queue and room.match.phase == "playing"):
        if inside and request.queue == seats.is_queued(player):
            raise Refusal(Code.ALREADY_IN_ROOM)
        seats.watch(player, queued=request.queue)
        log.info("%s is watching %s", seats.name_of(player), room)
        return
    number = _seat_for(room, player, request.seat)
    seats.sit(player, number)
    if room.match.under_way:
        room.match.welcome(room.setup.rules, seats.taken, number)
    log.info("%s joined %s", seats.name_of(player), room)


def _seat_for(room: RoomState, player: Player, wanted: int | None) -> int:
    """Their own, the one asked for, a new one, a bot's, or that of someone who left."""
    if room.match.phase == "playing":
        raise Refusal(Code.GAME_RUNNING)
    taken = room.seats.taken
    bots = [number for number, seat in enumerate(taken) if seat.bot]
    for number in bots:
        if taken[number].owner == player.id:
            return number
    if wanted is not None:
        if wanted not in bots:
            raise Refusal(Code.SEAT_TAKEN)
        return wanted
    stand_ins = [number for number in bots if taken[number].vacated]
    if stand_ins and not room.match.under_way:
        return stand_ins[0]
    if has_free_seat(room):
        return len(taken)
    if bots and room.match.phase != "waiting":
        return min(bots, key=stand_ins.__contains__)
    raise Refusal(Code.ROOM_FULL)


def has_free_seat(room: RoomState) -> bool:
    seated = len(room.seats.taken)
    return seated < room.setup.options.max_players and match_survives(room, seated + 1)


def match_survives(room: RoomState, seated: int) -> bool:
    """Whether a match that is under way could go on with that many."""
    phase = room.match.phase
    return phase != "playing" and (phase != "between" or room.setup.can_deal_to(seated))


def leave(room: RoomState, player: Player, reason: Literal["left", "removed"]) -> None:
    seats, number = room.seats, room.seats.number_of(player.id)
    verb = "left" if reason == "left" else "was removed from"
    log.info("%s %s %s", seats.name_of(player), verb, room)
    seats.show_out(player, Left(reason))
    if not (people := seats.people()):
        close(room)
        return
    if player.id == room.host.id:
        heir = max(seats.present() or people, key=lambda person: bool(person.link))
        room.host.hand_over(heir.id)
    if number is None:
        return
    # Someone who was never dealt in leaves a match as they found it.
    if room.match.under_way and (player.id in room.match.dealt_to or seats.give_back(number)):
        return
    if match_survives(room, len(seats.taken) - 1):
        seats.remove(number)


def close(room: RoomState) -> None:
    for player in list(room.seats.players.values()):
        room.seats.show_out(player, Left("closed"))
    log.info("%s closed", room)
