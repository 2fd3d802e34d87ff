"""Bots in seats: who plays which, what they are told, and their human pace."""

from uno_protocol.messages import Table
from uno_protocol.requests import Catch
from uno_server.bots import Bot
from uno_server.engine import Round, hand_of
from uno_server.rooms.room import Intent, Room
from uno_server.rooms.views import table_of

_FAIR_MOMENT_SECONDS = 2.0  # for a person to call UNO late, or to be first to catch


def new_bot(room: Room, seat: int) -> Bot:
    level = room.state.seats[seat].bot or "normal"
    return Bot(level, room.state.rules, room.venue.rng)


def seat_bots(room: Room, now: float) -> None:
    """Gives a bot to each seat that needs one now, and takes it from each that doesn't."""
    round = room.round
    for number, seat in enumerate(room.state.seats):
        if round is None or round.over or not (seat.bot or seat.away):
            room.bots.pop(number, None)
            room.intents.pop(number, None)
        elif number not in room.bots:
            room.bots[number] = new_bot(room, number)
            _ask(room, round, number, table_of(room, round, now), now)


def consult(room: Room, round: Round, table: Table, now: float) -> None:
    """What the bots meant to do about an earlier table is void."""
    room.intents.clear()
    if not round.over:
        for seat in room.bots:
            _ask(room, round, seat, table, now)


def _ask(room: Room, round: Round, seat: int, table: Table, now: float) -> None:
    bot = room.bots[seat]
    bot.watch(table)
    action = bot.choose(hand_of(round, seat), table)
    if action is None:
        return
    wait = room.state.options.bot_delay_ms / 1000
    if round.exposed is not None:
        wait = max(wait, _FAIR_MOMENT_SECONDS)
        if isinstance(action, Catch) or seat != round.turn:
            wait *= room.venue.rng.uniform(1, 1.2)
        else:
            wait *= 1.25  # a move would close the window on the bots that mean to use it
    elif seat != round.turn:
        wait *= room.venue.rng.uniform(0.8, 1.6)  # a jump-in may come too late
    room.intents[seat] = Intent(now + wait, action)
