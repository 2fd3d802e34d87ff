"""A room's state as messages and records. Nothing here changes anything."""

import math

from msgspec.structs import replace

from uno_protocol import messages
from uno_protocol.messages import Listing, PastGame, Result, Seat
from uno_protocol.settings import PRESETS, differences
from uno_server.rooms.player import Player
from uno_server.rooms.room.state import RoomState
from uno_server.storage.standings import FinishedGame, Share


def milliseconds_until(deadline: float, now: float) -> int | None:
    return None if deadline == math.inf else max(0, round((deadline - now) * 1000))


def public_view(room: RoomState) -> messages.Room:
    """With no timer, and as a spectator sees it."""
    seats, match, setup = room.seats, room.match, room.setup
    return messages.Room(
        room=room.id,
        seats=[_seat(room, number) for number in range(len(seats.taken))],
        host=seats.number_of(room.host.id) or 0,
        you=None,
        phase=match.phase,
        preset=setup.preset,
        rules=setup.rules,
        options=setup.options,
        round=match.round_number,
        locked=room.host.locked,
        host_idle=room.host.idle,
        spectators=len(seats.spectators),
        paused=match.paused_by is not None,
        paused_by=match.paused_by,
        unattended=match.phase == "playing" and not seats.present(),
    )


def own_view(room: RoomState, view: messages.Room, player: Player) -> messages.Room:
    you = room.seats.number_of(player.id)
    may_pause = you is not None and room.match.may_pause(player.id, room.host.id)
    return replace(view, you=you, queued=room.seats.is_queued(player), may_pause=may_pause)


def _seat(room: RoomState, number: int) -> Seat:
    seat = room.seats.taken[number]
    tally = room.match.sheet.of(seat)
    return Seat(
        name=seat.name,
        bot=seat.bot,
        online=bool(seat.bot or room.seats.players[seat.owner].link),
        away=seat.away,
        team=room.setup.rules.team_of(number),
        score=tally.score,
        wins=tally.wins,
        ready=seat.owner in room.seats.ready,
        tint=seat.tint,
    )


def listing(room: RoomState) -> Listing:
    setup = room.setup
    # A match of teams has no place for one more.
    closed = room.match.under_way and not setup.can_deal_to(len(room.seats.taken) + 1)
    return Listing(
        room=room.id,
        names=[seat.name for seat in room.seats.taken],
        max_players=len(room.seats.taken) if closed else setup.options.max_players,
        preset=setup.preset,
        changes=differences(PRESETS[setup.preset], setup.rules),
        phase=room.match.phase,
        locked=room.host.locked,
    )


def finished_game(room: RoomState, result: Result) -> FinishedGame:
    """For the standings, which count those who are still seated."""
    summary = PastGame(
        room=None if room.setup.options.private else room.id,
        preset=room.setup.preset,
        winners=[result.names[seat] for seat in result.champions],
        names=result.names,
        against_bots=room.match.people < 2,
    )
    shares = [
        Share(seat.owner, seat.name, number in result.champions, room.match.sheet.of(seat).earned)
        for number, seat in enumerate(room.seats.taken)
        if not seat.bot
    ]
    return FinishedGame(summary, shares)
