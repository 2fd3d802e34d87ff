"""What the host may do."""

from uno_protocol.labels import fold
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import (
    AddBot,
    Configure,
    Create,
    End,
    HostRequest,
    Lock,
    Remove,
    Start,
    TakeHost,
)
from uno_protocol.settings import Options, Rules, changed, preset_rules
from uno_server import engine
from uno_server.rooms import game, seating
from uno_server.rooms.player import Player
from uno_server.rooms.room import Room
from uno_server.rooms.views import publish

_REMOVALS_REMEMBERED = 64


def command(room: Room, player: Player, request: HostRequest, now: float) -> None:
    """While the host is idle, whoever does the host's work takes the role with it."""
    state = room.state
    if player.seat is None or (player.seat != state.host and not room.host_idle):
        raise Refusal(Code.NOT_HOST)
    match request:
        case Start():
            game.start(room, now)
        case End():
            game.abandon(room, now)
        case AddBot(level):
            seating.add_bot(room, level)
        case Remove(name):
            _remove(room, player, name, now)
        case Configure():
            _configure(room, request, now)
        case Lock(locked):
            state.locked = locked
            publish(room)
        case TakeHost():
            pass
    if player.seat != state.host:
        state.host, room.host_idle = player.seat, False
        publish(room)


def chosen_settings(
    request: Create | Configure, preset: str, rules: Rules, options: Options
) -> tuple[str, Rules, Options]:
    """The settings after the request's changes, if any number of players could play by them."""
    if request.preset is not None:
        preset = fold(request.preset)
        rules = preset_rules(preset)
    rules, options = changed(rules, request.rules), changed(options, request.options)
    engine.check_rules(rules, min(4 if rules.teams else 2, options.max_players))
    return preset, rules, options


def _configure(room: Room, request: Configure, now: float) -> None:
    state = room.state
    preset, rules, options = chosen_settings(request, state.preset, state.rules, state.options)
    if options.max_players < len(state.seats):
        raise Refusal(Code.TOO_MANY_SEATED, count=len(state.seats))
    if rules != state.rules:
        if room.in_game:
            raise Refusal(Code.GAME_RUNNING)
        room.forget_round()
    if options.turn_seconds != state.options.turn_seconds:
        room.turn_started = now
    if options.private != state.options.private:
        # A listed id is no secret, and a private one must never be listed.
        room.venue.directory.rename(room, private=options.private)
    state.preset, state.rules, state.options = preset, rules, options
    publish(room)


def _remove(room: Room, host: Player, name: str, now: float) -> None:
    state, wanted = room.state, fold(name)
    for player in room.members:
        if player is not host and fold(player.label) == wanted:
            state.removed = (*state.removed, player.id)[-_REMOVALS_REMEMBERED:]
            if room.in_game and player.seat is not None:
                state.people -= 1  # beating the bot in their seat is not beating them
            room.save()
            seating.leave(room, player, "removed", now)
            return
    for number, seat in enumerate(state.seats):
        if seat.bot and fold(seat.name) == wanted:
            if room.in_game:
                raise Refusal(Code.GAME_RUNNING)
            seating.vacate(room, number, now)
            return
    raise Refusal(Code.NO_SUCH_SEAT)
