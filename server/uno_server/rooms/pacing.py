"""What a room does by itself, when its time comes.

A room has one alarm, which carries no instruction: when it rings, what is due is worked out
afresh from the state. So no leftover timer can move for someone who is back.
"""

import logging
import math
from collections.abc import Callable, Iterator
from functools import partial
from operator import itemgetter
from typing import TypeAlias

from msgspec.structs import replace

from uno_protocol.events import Event, TimedOut
from uno_protocol.requests import Action, Draw, Pass
from uno_server.engine import hand_of
from uno_server.rooms import autopilot, deadlines, game, presence, seating
from uno_server.rooms.player import Player
from uno_server.rooms.room import Room
from uno_server.rooms.views import table_of, tell_room

log = logging.getLogger(__name__)

_TIMEOUTS_UNTIL_AWAY = 2
_EXPIRY_SECONDS = 24 * 3600
_EXPIRY_STEP_SECONDS = 600  # saved step by step, so that the day adds up across restarts
_SECONDS_AFTER_FAULT = 5
_EARLY_SECONDS = 0.002  # event loops round their timers to the millisecond

Duty: TypeAlias = tuple[float, Callable[[float], None]]


def review(room: Room) -> None:
    """Called after anything has happened to the room. An alarm that is too early is left alone."""
    room.calm = not room.bots and all(player and player.link for player in room.by_seat)
    due_at = min((at for at, _ in _duties(room)), default=math.inf)
    if due_at < room.alarm_at or not room.by_seat:
        _set_alarm(room, due_at)


def _set_alarm(room: Room, at: float) -> None:
    if room.alarm:
        room.alarm.cancel()
    room.alarm_at = at
    room.alarm = room.venue.clock.call_at(at, _ring, room) if at < math.inf else None


def _ring(room: Room) -> None:
    now = room.venue.clock.time()
    room.alarm, room.alarm_at = None, math.inf
    try:
        duty = min(_duties(room), key=itemgetter(0), default=None)
        if duty and duty[0] <= now + _EARLY_SECONDS:
            duty[1](now)
        review(room)
    except Exception:  # a fault in one room must not stop its clock, or any other room
        log.exception("a fault in %s", room)
        _set_alarm(room, now + _SECONDS_AFTER_FAULT)


def _duties(room: Room) -> Iterator[Duty]:
    state, people = room.state, room.people()
    if room.venue.outbox.paused or not people:
        return
    if state.move == 0 and not room.venue.solo:
        for player in people:
            if not player.link:
                yield deadlines.seat_freed_at(room, player), partial(_free_seat, room, player)
    if not room.attended():
        if not room.venue.solo:
            since = max(room.turn_started, *(player.active_at for player in people))
            yield since + _EXPIRY_STEP_SECONDS, partial(_age, room)
        return
    for seat, intent in room.intents.items():
        yield intent.at, partial(game.act, room, seat, intent.action)
    if waited_for := deadlines.person_on_turn(room):
        assert waited_for.seat is not None
        if not waited_for.link:
            step_in = partial(presence.is_away, room, waited_for.seat)
            yield deadlines.bot_steps_in_at(room, waited_for), step_in
        yield deadlines.turn_ends_at(room, waited_for), partial(_time_out, room, waited_for)
    if len(people) > 1 and not room.host_idle and (host := room.by_seat[state.host]):
        yield deadlines.host_idle_at(room, host), partial(_offer_host_role, room)


def _free_seat(room: Room, player: Player, now: float) -> None:
    seating.leave(room, player, "left", now)


def _age(room: Room, now: float) -> None:
    room.turn_started = now
    room.state.abandoned_seconds += _EXPIRY_STEP_SECONDS
    room.save()
    if room.state.abandoned_seconds >= _EXPIRY_SECONDS:
        seating.close(room)


def _offer_host_role(room: Room, _now: float) -> None:
    room.host_idle = True
    tell_room(room)


def _time_out(room: Room, player: Player, now: float) -> None:
    round, seat = room.round, player.seat
    assert round is not None and seat is not None
    lead_in: list[Event] = [TimedOut(seat)]
    while lead_in or round.drawn:  # a card drawn for them is settled too
        hand, move = hand_of(round, seat), room.state.move
        action: Action | None
        if "draw" in hand.actions:
            action = Draw(move)
        elif "pass" in hand.actions:
            action = Pass(move)
        else:
            table = replace(table_of(room, round, now), exposed=None)  # a move, and no catch
            action = autopilot.new_bot(room, seat).choose(hand, table)
        assert action is not None
        game.act(room, seat, action, now, lead_in)
        lead_in = []
    player.timeouts += 1
    if player.timeouts >= _TIMEOUTS_UNTIL_AWAY:
        presence.is_away(room, seat, now)
