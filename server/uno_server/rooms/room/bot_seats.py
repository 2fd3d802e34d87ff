"""Bots in seats: who plays which, what they are told, their human pace and their small talk."""

import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from uno_protocol import events
from uno_protocol.messages import Reaction, Shown, Suggestion, Table
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Action, Catch, Draw, Pass, Phrase, Play
from uno_protocol.settings import Level
from uno_server.bots import Bot
from uno_server.engine import Round, hand_of, table_of
from uno_server.rooms.room.state import RoomState

_FAIR_MOMENT_SECONDS = 2.0  # for a person to call UNO late, or to be first to catch
_REMARK_CHANCE = 0.3
_QUIET_SECONDS = 45  # after a remark


class Plan(NamedTuple):
    """What a bot means to do about the latest table, and when."""

    at: float
    seat: int
    action: Action


class BotSeats:
    __slots__ = ("_bots", "_plans", "_quiet_until", "_rng", "_room")

    def __init__(self, room: RoomState, rng: Random) -> None:
        self._room, self._rng = room, rng
        self._bots: dict[int, Bot] = {}
        self._plans: dict[int, Plan | None] = {}  # by seat, for each bot that has been asked
        self._quiet_until = 0.0

    def next_plan(self) -> Plan | None:
        return min(filter(None, self._plans.values()), default=None)

    def due_at(self) -> float:
        return plan.at if self._plans and (plan := self.next_plan()) else math.inf

    def review(self) -> None:
        """Gives a bot to each seat that needs one now, and takes it from each that doesn't."""
        room, playing = self._room, self._room.match.turn is not None
        self._bots = {
            number: self._bots.get(number) or Bot(seat.bot or "normal", room.setup.rules, self._rng)
            for number, seat in enumerate(room.seats.taken)
            if playing and (seat.bot or seat.away)
        }
        self._plans = {seat: plan for seat, plan in self._plans.items() if seat in self._bots}

    def watch(self, table: Table) -> None:
        """What the bots meant to do about an earlier table is void."""
        self.drop_plans()
        for bot in self._bots.values():
            bot.watch(table)

    def show(self, seat: int, shown: Shown) -> None:
        if bot := self._bots.get(seat):
            bot.see(shown)

    def drop_plans(self) -> None:
        self._plans.clear()

    def make_plans(self, now: float) -> None:
        match = self._room.match
        if match.round and len(self._plans) < len(self._bots):
            table = table_of(match.round, match.move)
            for seat, bot in self._bots.items():
                if seat not in self._plans:
                    action = bot.choose(hand_of(match.round, seat), table)
                    self._plans[seat] = self._plan(table, seat, action, now) if action else None

    def remark(self, table: Table, now: float) -> Reaction | None:
        """Now and then, from a bot that plays under its own name."""
        if now < self._quiet_until or not (self._bots or table.over):
            return None
        seats = self._room.seats.taken
        for number, phrase in _remarks(table):
            seat = seats[number]
            if seat.bot and not seat.vacated and self._rng.random() < _REMARK_CHANCE:
                self._quiet_until = now + _QUIET_SECONDS
                return Reaction(seat.name, phrase, number)
        return None

    def _plan(self, table: Table, seat: int, action: Action, now: float) -> Plan:
        wait = self._room.setup.options.bot_delay_ms / 1000
        if table.exposed is not None:
            wait = max(wait, _FAIR_MOMENT_SECONDS)
            if isinstance(action, Catch) or seat != table.turn:
                wait *= self._rng.uniform(1, 1.2)
            else:
                wait *= 1.25  # a move would close the window on the bots that mean to use it
        elif seat != table.turn:
            wait *= self._rng.uniform(0.8, 1.6)  # a jump-in may come too late
        return Plan(now + wait, seat, action)


def _remarks(table: Table) -> Iterator[tuple[int, Phrase]]:
    """Who has a reason to say what."""
    for event in table.events:
        match event:
            case events.Drew(seat, count, "penalty") if count >= 4:
                yield seat, "revenge"
            case events.Drew(seat, _, "caught" | "bluff" | "lost_challenge"):
                yield seat, "oops"
            case events.Swapped(seat):
                yield seat, "thanks"
            case events.Called(seat):
                yield (seat + 1) % len(table.counts), "watch_out"
            case events.WentOut(seat, 1):
                yield seat, "good_game"
                yield (seat + 1) % len(table.counts), "well_played"


def harmless_move(round: Round, move: int, rng: Random) -> Action:
    """For a player who ran out of time: a draw or a pass, or a bot's move if neither is allowed."""
    actions = hand_of(round, round.turn).actions
    if "draw" in actions or "pass" in actions:
        return Draw(move) if "draw" in actions else Pass(move)
    return _bots_move("normal", round, move, rng)


def suggestion(room: RoomState, seat: int, rng: Random) -> Suggestion:
    match = room.match
    if len(room.seats.people()) > 1:
        raise Refusal(Code.NOT_ALONE)
    if match.round is None or match.turn != seat:
        raise Refusal(Code.NOT_YOUR_TURN)
    action = _bots_move("hard", match.round, match.move, rng)
    if isinstance(action, Play):
        cards = [action.card, *action.more]
        return Suggestion(match.move, "play", cards, action.color, action.target)
    return Suggestion(match.move, str(action.__struct_config__.tag))


def _bots_move(level: Level, round: Round, move: int, rng: Random) -> Action:
    table = replace(table_of(round, move), exposed=None)  # a move, and no catch
    action = Bot(level, round.rules, rng).choose(hand_of(round, round.turn), table)
    assert action, "a bot always moves on its turn"
    return action
