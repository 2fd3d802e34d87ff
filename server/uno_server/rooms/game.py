"""Dealing, moving and finishing: the engine's rounds, strung into games and matches."""

import logging
from collections.abc import Sequence

from uno_protocol.events import Event
from uno_protocol.messages import Notice, PastGame, Result, Shown
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Action, CallUno, Catch
from uno_server import engine
from uno_server.engine import Round
from uno_server.rooms import autopilot, seating
from uno_server.rooms.room import Room
from uno_server.rooms.views import publish, table_of, tell_all, tell_table
from uno_server.storage.standings import FinishedGame, Share

log = logging.getLogger(__name__)

_NOT_MOVES = (CallUno, Catch)


def start(room: Room, now: float) -> None:
    """The first round, the next one of a match, or a rematch."""
    state, rng = room.state, room.venue.rng
    if state.phase == "playing":
        raise Refusal(Code.GAME_RUNNING)
    players, next_round = len(state.seats), state.phase == "between"
    first = (state.first + 1) % players if next_round else rng.randrange(players)
    round, events = engine.deal(state.rules, players, first, rng.shuffle)
    if not next_round:
        _clear_scores(room)
        seating.rename_stand_ins(room)
    room.forget_round()
    room.round, room.turn_started = round, now
    state.phase, state.first, state.result = "playing", first, None
    state.move += 1
    state.round_number += 1
    state.people = max(state.people, len(room.people()))
    for player in room.members:
        player.told_hand = None
    autopilot.seat_bots(room, now)
    publish(room)
    _show(room, round, events, now)


def act(room: Room, seat: int, action: Action, now: float, lead_in: Sequence[Event] = ()) -> None:
    round = room.round
    if round is None:
        raise Refusal(Code.NO_GAME if room.state.phase == "waiting" else Code.ROUND_OVER)
    if action.move != room.state.move:
        raise Refusal(Code.STALE)
    events = engine.apply(round, seat, action)
    if type(action) not in _NOT_MOVES:
        room.state.move += 1
        room.turn_started = now
    if round.shown:
        _show_challenger(room, seat, Shown(round.shown.seat, round.shown.rest_of_hand))
        round.shown = None
    _show(room, round, [*lead_in, *events] if lead_in else events, now)
    if round.over:
        _finish_round(room, round, now)


def abandon(room: Room, now: float) -> None:
    if not room.in_game:
        raise Refusal(Code.NO_GAME)
    if (round := room.round) and not round.over:
        round.over = True
        tell_table(room, round, table_of(room, round, now), room.members)
    room.forget_round()
    _clear_scores(room)
    room.state.phase, room.state.result = "waiting", None
    log.info("the game in %s was ended by its host", room)
    tell_all(room, Notice("game_ended"))
    publish(room)
    seating.seat_the_queue(room, now)


def _show(room: Room, round: Round, events: Sequence[Event], now: float) -> None:
    room.venue.store.rounds[room.key] = (room.state.move, round)
    table = table_of(room, round, now, events)
    tell_table(room, round, table, room.members)
    if room.bots:
        autopilot.consult(room, round, table, now)


def _show_challenger(room: Room, seat: int, shown: Shown) -> None:
    if bot := room.bots.get(seat):
        bot.see(shown)
    if player := room.by_seat[seat]:
        room.venue.outbox.tell(player, shown)


def _clear_scores(room: Room) -> None:
    room.state.round_number = room.state.people = 0
    for seat in room.state.seats:
        seat.score = 0


def _finish_round(room: Room, round: Round, now: float) -> None:
    state, rules = room.state, round.rules
    winners, points = engine.winners(round), engine.points(round)
    for seat in winners:
        state.seats[seat].score += points
    scores = [seat.score for seat in state.seats]
    final = rules.goal != "points" or max(scores[seat] for seat in winners) >= rules.target_points
    names = [seat.name for seat in state.seats]
    state.result = Result(
        list(round.out), winners, names, round.hands, points, scores, state.round_number, final
    )
    state.phase = "over" if final else "between"
    if final:
        _record_game(room, state.result)
    autopilot.seat_bots(room, now)
    tell_all(room, state.result)
    publish(room)
    seating.seat_the_queue(room, now)


def _record_game(room: Room, result: Result) -> None:
    state = room.state
    for seat in result.winners:
        state.seats[seat].wins += 1
    summary = PastGame(
        room=None if state.options.private else state.id,
        preset=state.preset,
        winners=[result.names[seat] for seat in result.winners],
        names=result.names,
        against_bots=state.people < 2,
    )
    shares = [
        Share(seat.player, seat.name, number in result.winners, seat.score)
        for number, seat in enumerate(state.seats)
        if seat.player
    ]
    room.venue.store.games.append(FinishedGame(summary, shares))
    log.info("%s won in %s", " and ".join(summary.winners), room)
