"""Coming into a room and going out of it. During a game, seats never move or vanish."""

import logging
from typing import Literal

from uno_protocol.messages import Left, Refused
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Join
from uno_protocol.settings import Level
from uno_server import engine
from uno_server.rooms import autopilot
from uno_server.rooms.naming import bot_name, unique_name
from uno_server.rooms.player import Player
from uno_server.rooms.room import Room
from uno_server.rooms.views import catch_up, publish, tell_room
from uno_server.storage.records import SeatState

log = logging.getLogger(__name__)

_MOST_SPECTATORS = 100


def join(room: Room, player: Player, request: Join, now: float) -> None:
    """`player` is in no room, or is watching this one."""
    if player.id in room.state.removed:
        raise Refusal(Code.REMOVED)
    only_watching = request.watch and not request.queue
    if room.state.locked and not (only_watching and player.room):
        raise Refusal(Code.ROOM_LOCKED)
    if only_watching or (request.queue and room.state.phase == "playing"):
        _watch(room, player, queued=request.queue)
    else:
        sit(room, player, now, request.seat)


def _watch(room: Room, player: Player, *, queued: bool) -> None:
    arriving = player.room is None
    if arriving:
        if len(room.spectators()) >= _MOST_SPECTATORS:
            raise Refusal(Code.TOO_MANY_SPECTATORS, limit=_MOST_SPECTATORS)
        player.label, player.room = unique_name(room, player.name), room
        room.members.append(player)
        log.info("%s is watching %s", player.label, room)
    elif queued == player.queued:
        raise Refusal(Code.ALREADY_IN_ROOM)
    player.queued = queued
    tell_room(room)
    if arriving:
        catch_up(room, player)


def sit(room: Room, player: Player, now: float, wanted: int | None = None) -> None:
    seats, number = room.state.seats, _seat_for_newcomer(room, wanted)
    arriving = player.room is None
    # Whoever takes a bot's seat in a match takes its score too.
    score = seats[number].score if number < len(seats) else 0
    seats[number : number + 1] = [SeatState("", player.id, score=score)]
    seats[number].name = unique_name(room, player.name) if arriving else player.label
    if arriving:
        room.members.append(player)
    player.room, player.queued, player.timeouts, player.active_at = room, False, 0, now
    log.info("%s joined %s", seats[number].name, room)
    _reseat(room)
    if arriving:
        catch_up(room, player)


def _seat_for_newcomer(room: Room, wanted: int | None) -> int:
    state = room.state
    if state.phase == "playing":
        raise Refusal(Code.GAME_RUNNING)
    bots = [number for number, seat in enumerate(state.seats) if seat.bot]
    if wanted is not None:
        if wanted not in bots:
            raise Refusal(Code.SEAT_TAKEN)
        return wanted
    for number in bots:
        if state.seats[number].vacated:
            return number
    if _has_free_seat(room):
        return len(state.seats)
    if bots and state.phase != "waiting":
        return bots[0]
    raise Refusal(Code.ROOM_FULL)


def _has_free_seat(room: Room) -> bool:
    state = room.state
    if state.phase == "between":
        try:
            engine.check_rules(state.rules, len(state.seats) + 1)
        except Refusal:
            return False  # one more would make the next deal impossible
    return len(state.seats) < state.options.max_players


def seat_the_queue(room: Room, now: float) -> None:
    for player in [player for player in room.members if player.queued]:
        try:
            join(room, player, Join(room.state.id), now)
        except Refusal as refusal:
            room.venue.outbox.tell(player, Refused.of(refusal))
            _watch(room, player, queued=False)


def add_bot(room: Room, level: Level) -> None:
    if room.in_game:
        raise Refusal(Code.GAME_RUNNING)
    if not _has_free_seat(room):
        raise Refusal(Code.ROOM_FULL)
    room.state.seats.append(SeatState(bot_name(room), bot=level))
    _reseat(room)


def rename_stand_ins(room: Room) -> None:
    """For a new game, a bot that finished someone's last one gives up their name."""
    for seat in room.state.seats:
        if seat.vacated:
            seat.name, seat.vacated, seat.wins = bot_name(room), False, 0


def leave(room: Room, player: Player, reason: Literal["left", "removed"], now: float) -> None:
    log.info("%s %s %s", player.label, "left" if reason == "left" else "was removed from", room)
    seat = player.seat
    _show_out(room, player, Left(reason))
    if seat is None:
        tell_room(room)
    elif all(other in (player, None) for other in room.by_seat):
        close(room)
    else:
        vacate(room, seat, now)


def vacate(room: Room, number: int, now: float) -> None:
    state = room.state
    if number == state.host:
        heirs = [player for player in room.people() if player.room is room]
        heir = next((player for player in heirs if player.link), heirs[0])
        assert heir.seat is not None
        state.host, room.host_idle, heir.active_at = heir.seat, False, now
    if room.in_game:
        seat = state.seats[number]
        seat.player, seat.bot, seat.away, seat.vacated = None, "normal", False, True
        room.index_seats()
        autopilot.seat_bots(room, now)
        publish(room)
    else:
        del state.seats[number]
        if state.host > number:
            state.host -= 1
        _reseat(room)


def close(room: Room) -> None:
    for player in room.members.copy():
        _show_out(room, player, Left("closed"))
    room.by_seat = []
    room.forget_round()
    room.venue.directory.remove(room)
    room.venue.store.rooms[room.key] = None
    room.venue.outbox.flush_soon()
    log.info("%s closed", room)


def _show_out(room: Room, player: Player, message: Left) -> None:
    room.members.remove(player)
    player.room = player.seat = player.told_hand = None
    player.queued = False
    room.venue.outbox.tell(player, message)


def _reseat(room: Room) -> None:
    room.forget_round()  # its hands are by the old seats
    room.index_seats()
    publish(room)
