"""What the host may do."""

import logging
from collections.abc import Callable
from random import Random
from typing import assert_never

from uno_protocol import requests
from uno_protocol.labels import fold
from uno_protocol.refusals import Code, Refusal
from uno_server import engine
from uno_server.rooms.player import Player
from uno_server.rooms.room import joining
from uno_server.rooms.room.state import RoomState

log = logging.getLogger(__name__)


def obey(
    room: RoomState,
    player: Player,
    request: requests.HostRequest,
    rng: Random,
    unused_id: Callable[[bool], str],
) -> None:
    """While the host is idle, whoever does the host's work takes the role with it."""
    host, seats, match = room.host, room.seats, room.match
    if player.id != host.id and not (host.idle and player in seats.people()):
        raise Refusal(Code.NOT_HOST)
    before, heir = host.id, player.id
    match request:
        case requests.Start():
            deal(room, rng)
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
            _configure(room, request, unused_id)
        case requests.Lock(locked):
            host.lock(locked)
        case requests.MakeHost(name):
            chosen = seats.taken[seats.number_named(name)]
            if chosen.bot:
                raise Refusal(Code.NO_SUCH_SEAT)
            heir = chosen.owner
        case requests.TakeHost():
            pass
        case _:
            assert_never(request)
    if player.id != before:
        host.depose(before)
    host.hand_over(heir)


def deal(room: RoomState, rng: Random) -> None:
    if room.match.phase == "playing":
        raise Refusal(Code.GAME_RUNNING)
    engine.check_rules(room.setup.rules, len(room.seats.taken))
    room.seats.settle_for_deal(rng, new_game=not room.match.under_way)
    room.match.deal(room.setup.rules, room.seats.taken, rng)


def _check_no_game(room: RoomState) -> None:
    if room.match.under_way:
        raise Refusal(Code.GAME_RUNNING)


def _configure(
    room: RoomState, request: requests.Configure, unused_id: Callable[[bool], str]
) -> None:
    setup = room.setup.after(request)
    if setup.options.max_players < len(room.seats.taken):
        raise Refusal(Code.TOO_MANY_SEATED, count=len(room.seats.taken))
    if setup.rules != room.setup.rules:
        _check_no_game(room)
        room.seats.clear_ready()  # they were ready for another game
    if setup.options.private != room.setup.options.private:
        # A listed id is no secret, and a private one must never be listed.
        room.id = unused_id(setup.options.private)
    room.setup = setup


def _remove(room: RoomState, remover: Player, name: str) -> None:
    seats = room.seats
    for player in seats.players.values():
        if player is not remover and fold(seats.name_of(player)) == fold(name):
            _remove_person(room, player)
            return
    number = seats.number_named(name)
    if not seats.taken[number].bot:
        raise Refusal(Code.NO_SUCH_SEAT)
    if not joining.match_survives(room, len(seats.taken) - 1):
        raise Refusal(Code.GAME_RUNNING)
    seats.remove(number)


def _remove_person(room: RoomState, player: Player) -> None:
    if room.host.may_ban(player.id):
        room.host.ban(player.id)
    elif player.link or room.match.under_way:  # else only an empty chair is cleared away
        raise Refusal(Code.WAS_HOST)
    if room.match.under_way and player in room.seats.people() and player.id in room.match.dealt_to:
        room.match.discount_person()
    joining.leave(room, player, "removed")
