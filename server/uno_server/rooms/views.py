"""The one place where a room becomes messages, and where each goes to those who may have it."""

from collections.abc import Sequence

from msgspec.structs import replace

from uno_protocol import messages
from uno_protocol.codec import encode
from uno_protocol.events import Event
from uno_protocol.messages import Message, Seat, Table
from uno_server.engine import Round, hand_of
from uno_server.rooms.deadlines import person_on_turn, turn_ends_at
from uno_server.rooms.player import Player
from uno_server.rooms.room import Room


def table_of(room: Room, round: Round, now: float, events: Sequence[Event] = ()) -> Table:
    return Table(
        room.state.move,
        None if round.over else round.turn,
        round.direction,
        round.pile[-1] if round.pile else None,
        round.color,
        [*map(len, round.hands)],
        round.penalty,
        round.exposed,
        len(round.draw_pile),
        len(round.pile),
        round.over,
        events,
        round.out,
        _turn_ms(room, now),
    )


def _turn_ms(room: Room, now: float) -> int | None:
    if not room.state.options.turn_seconds or not (player := person_on_turn(room)):
        return None
    left = turn_ends_at(room, player) - now
    return int(left * 1000 + 0.5) if left > 0 else 0


def _spectator_view(room: Room) -> messages.Room:
    state = room.state
    seats = [
        Seat(
            seat.name,
            seat.bot,
            player is None or player.link is not None,
            seat.away,
            state.rules.team_of(number),
            seat.score,
            seat.wins,
        )
        for number, (seat, player) in enumerate(zip(state.seats, room.by_seat, strict=True))
    ]
    return messages.Room(
        room=state.id,
        seats=seats,
        host=state.host,
        you=None,
        phase=state.phase,
        preset=state.preset,
        rules=state.rules,
        options=state.options,
        round=state.round_number,
        locked=state.locked,
        host_idle=room.host_idle,
        spectators=len(room.spectators()),
        turn_ms=_turn_ms(room, room.venue.clock.time()) if room.attended() else None,
    )


def tell_room(room: Room) -> None:
    view = _spectator_view(room)
    for player in room.members:
        if player.link:
            room.venue.outbox.tell(player, replace(view, you=player.seat, queued=player.queued))


def publish(room: Room) -> None:
    """After a change to `room.state`: saves it, and tells the room and the lobby."""
    room.save()
    room.venue.directory.relist(room)
    tell_room(room)


def tell_all(room: Room, message: Message) -> None:
    frame = encode(message)
    for player in room.members:
        if player.link:
            room.venue.outbox.send(player.link, frame)


def tell_table(room: Room, round: Round, table: Table, players: Sequence[Player]) -> None:
    """The same bytes for everyone, after each player's own hand if that has changed."""
    frame, send = encode(table), room.venue.outbox.send
    for player in players:
        if not player.link:
            continue
        seat, told = player.seat, player.told_hand
        if seat is None or (
            # Most seats had no part in a move, which is quicker to see than their hints.
            told
            and not (told.actions or told.playable or seat == round.turn or round.rules.jump_in)
            and told.cards == round.hands[seat]
        ):
            send(player.link, frame)
        else:
            hand = player.told_hand = hand_of(round, seat)
            send(player.link, frame if hand == told else encode(hand) + frame)


def catch_up(room: Room, player: Player) -> None:
    """What follows `room` for someone who has just come in, or come back."""
    if round := room.round:
        player.told_hand = None
        tell_table(room, round, table_of(room, round, room.venue.clock.time()), [player])
    if room.state.result:
        room.venue.outbox.tell(player, room.state.result)
