"""Coming into a room and going out of it. While a round is played, no seat moves or vanishes."""

import logging

from uno_protocol.messages import Left, SeatGiven
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Join
from uno_server.rooms.person import Person
from uno_server.rooms.room.state import RoomState

log = logging.getLogger(__name__)

_MOST_SPECTATORS = 100


def place_for(room: RoomState, player: Person, request: Join, now: float) -> int | Person | None:
    """The seat that the player would get, or whom they would replace; None if they'd watch."""
    seats = room.seats
    if seats.number_of(player.id) is not None:
        raise Refusal(Code.ALREADY_IN_ROOM)
    inside = player.id in seats.spectators
    if not inside:
        room.host.check_welcome(player.id, has_seat=seats.owned_by(player.id) is not None)
    if room.match.phase != "playing" if request.queue else not request.watch:
        return _seat_for(room, player, request.seat, now)
    if inside or len(seats.spectators) < _MOST_SPECTATORS:
        return None
    longest_gone = max(seats.watching(), key=lambda other: other.offline_for(now))
    if longest_gone.link:
        raise Refusal(Code.TOO_MANY_SPECTATORS, limit=_MOST_SPECTATORS)
    return longest_gone


def join(room: RoomState, player: Person, request: Join, now: float) -> None:
    """Seats the player or lets them watch. They must be in no room, or in this one."""
    room.match.reclaim(room.seats.taken, player.id, player.name)
    seats, place = room.seats, place_for(room, player, request, now)
    if isinstance(place, Person):
        replaced, place = place, seats.number_of(place.id)
        _show_out(room, replaced, Left("left", "newcomer"))
    room.host.stop_expecting(player.id)
    if place is None:
        seats.watch(player, queued=request.queue)
        log.info("%s is watching %s", seats.name_of(player), room)
        return
    seats.sit(player, place)
    if room.match.under_way:
        room.match.welcome(room.setup.rules, seats.taken, place)
    log.info("%s joined %s", seats.name_of(player), room)


def _seat_for(room: RoomState, player: Person, wanted: int | None, now: float) -> int | Person:
    """Picks a seat: their own, the one asked for, a new one, a bot's, or else a sleeper's."""
    if room.match.phase == "playing":
        raise Refusal(Code.GAME_RUNNING)
    if (own := room.seats.owned_by(player.id)) is not None:
        return own
    taken = room.seats.taken
    bots = [number for number, seat in enumerate(taken) if seat.bot]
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
    people = room.seats.people()
    asleep = [other for other in people if other.is_asleep(now)]
    # A room's only person keeps their seat, however long they sleep.
    if asleep and len(people) > 1 and not room.match.under_way:
        return max(asleep, key=lambda other: (other.id != room.host.id, other.offline_for(now)))
    raise Refusal(Code.ROOM_FULL)


def has_free_seat(room: RoomState) -> bool:
    seated = len(room.seats.taken)
    return seated < room.setup.options.max_players and match_survives(room, seated + 1)


def match_survives(room: RoomState, seated: int) -> bool:
    """Whether the game under way, if any, could go on with that many seats."""
    phase = room.match.phase
    return phase != "playing" and (phase != "between" or room.setup.can_deal_to(seated))


def leave(room: RoomState, player: Person, why: Left) -> None:
    seats, number = room.seats, room.seats.number_of(player.id)
    if seats.people() == [player] and why.cause:
        why = Left("closed", why.cause)
    _show_out(room, player, why)
    if not seats.people():
        close(room)
        return
    if number is None:
        return
    # Someone who was never dealt in leaves a match as they found it.
    if room.match.under_way and (player.id in room.match.dealt_to or seats.give_back(number)):
        return
    if match_survives(room, len(seats.taken) - 1):
        seats.remove(number)


def _show_out(room: RoomState, player: Person, why: Left) -> None:
    seats = room.seats
    verb = "was removed from" if why.reason == "removed" else "left"
    log.info("%s %s %s", seats.name_of(player), verb, room)
    if why.cause and (seats.is_queued(player) or player.id not in seats.spectators):
        room.host.expect(player.id)
    seats.show_out(player, why)
    _keep_a_host(room)


def send_to_queue(room: RoomState, player: Person) -> None:
    """Moves an offline player from their seat to the queue, which seats them on their return."""
    log.info("%s is offline, and is not dealt in at %s", room.seats.name_of(player), room)
    room.seats.stand_up(player)
    if player.id == room.host.id:
        room.host.depose(player.id)
    _keep_a_host(room)


def _keep_a_host(room: RoomState) -> None:
    seats = room.seats
    gone = room.host.id and seats.number_of(room.host.id) is None
    if gone and (people := seats.present() or seats.people()):
        room.host.hand_over(max(people, key=lambda person: bool(person.link)).id)


def seat_to_give(room: RoomState, name: str, to: str) -> tuple[Person, Person]:
    """Finds the seat's offline owner and its taker by their names, or refuses."""
    owner, taker = room.seats.person_named(name), room.seats.person_named(to)
    if owner not in room.seats.people() or taker is None or taker is owner:
        raise Refusal(Code.NO_SUCH_SEAT)
    assert owner
    if owner.link:
        raise Refusal(Code.NOT_OFFLINE)
    return owner, taker


def give_seat(room: RoomState, owner: Person, taker: Person, by: str) -> None:
    """The taker gets the seat's name, hand and score, and gives up any seat of their own."""
    seats, match = room.seats, room.match
    given = SeatGiven(seats.name_of(owner), seats.name_of(taker), by)
    log.info("%s was given the seat of %s in %s", given.to, given.name, room)
    if (own := seats.owned_by(taker.id)) is not None:
        seats.give_back(own)  # to the bot that they unseated on their way in, if any
    spare_seat = seats.disown(taker, match.reassign(owner.id, taker.id))
    seats.hand_over(owner, taker, given)
    if spare_seat is not None and match_survives(room, len(seats.taken) - 1):
        seats.remove(spare_seat)


def close(room: RoomState) -> None:
    room.match.abandon()
    for player in list(room.seats.players.values()):
        room.seats.show_out(player, Left("closed"))
    log.info("%s closed", room)
