"""A room's state as messages and records. Nothing here changes anything."""

import math

from msgspec.structs import replace

from uno_protocol import messages
from uno_protocol.messages import Listing, Refused, Seat, Watcher
from uno_protocol.settings import PRESETS, differences
from uno_server.rooms.person import Person
from uno_server.rooms.place import Filing
from uno_server.rooms.room.dealing import why_not_deal
from uno_server.rooms.room.state import RoomState


def milliseconds_until(deadline: float, now: float) -> int | None:
    return None if deadline == math.inf else max(0, round((deadline - now) * 1000))


def public_view(room: RoomState) -> messages.Room:
    """The `room` message without its timers or anything that is about one player."""
    seats, match, setup = room.seats, room.match, room.setup
    watchers = [
        Watcher(name, queued, online=bool(seats.players[id].link))
        for id, (name, queued) in seats.spectators.items()
    ]
    no_deal = why_not_deal(room)
    return messages.Room(
        room=room.id,
        seats=[_seat(room, number) for number in range(len(seats.taken))],
        host=seats.number_of(room.host.id),
        you=None,
        phase=match.phase,
        preset=setup.preset,
        rules=setup.rules,
        options=setup.options,
        round=match.round_number,
        locked=room.host.locked,
        host_idle=room.host.idle,
        spectators=sum(watcher.online for watcher in watchers),
        paused=match.paused_by is not None,
        paused_by=match.paused_by,
        unattended=match.phase == "playing" and not seats.present(),
        watchers=watchers,
        no_deal=Refused.of(no_deal) if no_deal else None,
    )


def own_view(room: RoomState, view: messages.Room, player: Person) -> messages.Room:
    you, name = room.seats.number_of(player.id), room.seats.name_of(player)
    if you is None:
        return replace(view, your_name=name, queued=room.seats.is_queued(player), watchers=[])
    may_pause = bool(room.host.id) and room.match.may_pause(player.id, room.host.id)
    return replace(view, your_name=name, you=you, may_pause=may_pause)


def _seat(room: RoomState, number: int) -> Seat:
    seat, book = room.seats.taken[number], room.match.book
    return Seat(
        name=seat.name,
        bot=seat.bot,
        online=bool(seat.bot or room.seats.players[seat.owner].link),
        away=seat.away,
        team=room.setup.rules.team_of(number),
        score=book.score(seat),
        wins=book.wins(seat),
        ready=seat.ready,
        tint=seat.tint,
        vacated=seat.vacated,
    )


def entry(room: RoomState) -> Filing:
    options = room.setup.options
    busy = len(room.seats.taken) >= options.max_players or room.match.under_way or room.host.locked
    players = tuple(room.seats.players.values())
    return Filing(room.id, players, room.opened_from, options.private, busy)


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
