"""What the host may do."""

import logging
from collections.abc import Sequence
from typing import assert_never

from uno_protocol import requests
from uno_protocol.messages import Left, Refused
from uno_protocol.refusals import Code, Refusal
from uno_server.rooms.person import Person
from uno_server.rooms.place import Services
from uno_server.rooms.room import dealing, joining
from uno_server.rooms.room.state import RoomState

log = logging.getLogger(__name__)


def obey(
    services: Services, room: RoomState, player: Person, request: requests.HostRequest, now: float
) -> None:
    """Carries out a host's request. Anyone seated may ask for an idle host, and becomes host."""
    host, seats, match, rng = room.host, room.seats, room.match, services.rng
    if player.id != host.id and not (host.idle and player in seats.people()):
        raise Refusal(Code.NOT_HOST)
    before, heir = host.id, player.id
    match request:
        case requests.Start():
            dealing.start(room, rng, now)
        case requests.End():
            match.end(room.setup.rules, seats.taken)
            seats.clear_ready()
            log.info("the game in %s was ended by its host", room)
        case requests.AddBot(level):
            _check_no_game(room)
            if not joining.has_free_seat(room):
                raise Refusal(Code.ROOM_FULL)
            seats.add_bot(level, rng)
            seats.set_ready(player, False)  # or the first bot added would start the game
        case requests.Remove(name):
            _remove(room, player, name)
        case requests.Arrange(names):
            _check_no_game(room)
            seats.arrange(names)
        case requests.SetScore(name, score):
            seat, by = seats.number_named(name), seats.name_of(player)
            match.set_score(room.setup.rules, seats.taken, seat, score, by)
        case requests.Configure():
            _configure(services, room, request)
        case requests.Lock(locked):
            host.lock(locked)
        case requests.MakeHost(name):
            chosen = seats.taken[seats.number_named(name)]
            if chosen.bot:
                raise Refusal(Code.NO_SUCH_SEAT)
            heir = chosen.owner
        case requests.GiveSeat(name, to):
            owner, taker = joining.seat_to_give(room, name, to)
            joining.give_seat(room, owner, taker, seats.name_of(player))
        case requests.TakeHost():
            pass
        case _:
            assert_never(request)
    if player.id != before:
        host.depose(before)
    host.hand_over(heir)


def _check_no_game(room: RoomState) -> None:
    if room.match.under_way:
        raise Refusal(Code.GAME_RUNNING)


def _configure(services: Services, room: RoomState, request: requests.Configure) -> None:
    setup = room.setup.after(request)
    if setup.options.max_players < len(room.seats.taken):
        raise Refusal(Code.TOO_MANY_SEATED, count=len(room.seats.taken))
    if setup.rules != room.setup.rules:
        _check_no_game(room)
        _require_features(services, room, setup.rules.features)
        room.seats.clear_ready()  # they were ready for another game
    if setup.options.private != room.setup.options.private:
        # A listed id is no secret, and a private one must never be listed.
        room.host.note_new_id(room.id, private=setup.options.private)
        room.id = services.directory.unused_id(setup.options.private)
    room.setup = setup


def _require_features(services: Services, room: RoomState, features: Sequence[str]) -> None:
    """Refuses if a seated player lacks a feature. Tells watchers who do, and sends them out."""
    seats = room.seats
    if names := [seats.name_of(one) for one in seats.people() if not one.can_play(features)]:
        raise Refusal(Code.NEEDS_UPDATE, names=", ".join(names))
    for watcher in seats.watching():
        if not watcher.can_play(features):
            why = Refusal(Code.NEEDS_UPDATE, names=seats.name_of(watcher))
            services.outbox.tell(watcher, Refused.of(why))
            joining.leave(room, watcher, Left("left"))


def _remove(room: RoomState, remover: Person, name: str) -> None:
    seats = room.seats
    if (player := seats.person_named(name)) and player is not remover:
        _remove_person(room, player)
        return
    number = seats.number_named(name)
    if not seats.taken[number].bot:
        raise Refusal(Code.NO_SUCH_SEAT)
    if not joining.match_survives(room, len(seats.taken) - 1):
        raise Refusal(Code.GAME_RUNNING)
    seats.remove(number)


def _remove_person(room: RoomState, player: Person) -> None:
    if room.host.may_ban(player.id):
        room.host.ban(player.id)
    elif player.link or room.match.under_way:  # else only an empty chair is cleared away
        raise Refusal(Code.WAS_HOST)
    joining.leave(room, player, Left("removed"))
