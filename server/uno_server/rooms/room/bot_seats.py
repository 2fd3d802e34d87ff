"""Bots in seats: who plays which, what they are told, their human pace and their small talk."""

import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from uno_protocol import events
from uno_protocol.messages import Reaction, Shown, Suggestion, Table
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Action, Catch, Phrase
from uno_server.bots import Bot, timeout_move
from uno_server.engine import Round, hand_of, table_of
from uno_server.rooms.room.state import RoomState

_FAIR_MOMENT_SECONDS = 2.0  # for a person to call UNO late, or to be first to catch
_CATCH_PACES = 2.5
_INSTANT_SECONDS = 0.001  # not 0, so that calls and catches still come before the next move
_REMARK_CHANCE = 0.3
_QUIET_SECONDS = 45  # after a remark


class BotPlan(NamedTuple):
    """What a bot means to do about the latest table, and when."""

    at: float
    seat: int
    action: Action


class BotSeats:
    __slots__ = ("_advisers", "_bots", "_plans", "_quiet_until", "_rng", "_room", "due_at")

    def __init__(self, room: RoomState, rng: Random) -> None:
        self.due_at = math.inf  # when the earliest plan is due
        self._room, self._rng = room, rng
        self._bots: dict[int, Bot] = {}
        self._advisers: dict[int, Bot] = {}  # suggest moves to a room's only person
        self._plans: dict[int, BotPlan | None] = {}  # by seat, for each bot that has been asked
        self._quiet_until = 0.0

    def next_plan(self) -> BotPlan:
        return min(filter(None, self._plans.values()))

    def review(self) -> None:
        """Gives a bot to each seat that needs one now, and takes it from each that doesn't."""
        room, playing = self._room, self._room.match.turn is not None
        self._bots = {
            number: self._bots.get(number) or Bot(seat.bot or "normal", room.setup.rules, self._rng)
            for number, seat in enumerate(room.seats.taken)
            if playing and (seat.bot or seat.away)
        }
        people = [n for n, seat in enumerate(room.seats.taken) if not seat.bot]
        self._advisers = {
            number: self._advisers.get(number) or Bot("hard", room.setup.rules, self._rng)
            for number in people
            if playing and len(people) == 1
        }
        self._set_plans({seat: plan for seat, plan in self._plans.items() if seat in self._bots})

    def watch(self, table: Table, now: float) -> Reaction | None:
        """Shows the bots a new table, and drops their plans. Returns a remark, if one makes it."""
        if not (self._bots or table.over):
            return None
        self.drop_plans()
        for bot in (*self._bots.values(), *self._advisers.values()):
            bot.watch(table)
        return self._remark(table, now) if now >= self._quiet_until else None

    def show(self, seat: int, shown: Shown) -> None:
        for bots in (self._bots, self._advisers):
            if seat in bots:
                bots[seat].see(shown)

    def suggestion(self, seat: int) -> Suggestion:
        match = self._room.match
        if len(self._room.seats.people()) > 1:
            raise Refusal(Code.NOT_ALONE)
        if match.round is None or match.turn != seat:
            raise Refusal(Code.NOT_YOUR_TURN)
        hand, table = hand_of(match.round, seat), table_of(match.round, match.move)
        return self._advisers[seat].suggest(hand, table)

    def drop_plans(self) -> None:
        self._set_plans({})

    def make_plans(self, now: float) -> None:
        if len(self._plans) < len(self._bots) and (round := self._room.match.round):
            table = table_of(round, self._room.match.move)
            unasked = [seat for seat in self._bots if seat not in self._plans]
            self._set_plans(self._plans | {s: self._ask(s, round, table, now) for s in unasked})

    def _set_plans(self, plans: dict[int, BotPlan | None]) -> None:
        self._plans = plans
        self.due_at = self.next_plan().at if any(plans.values()) else math.inf

    def _remark(self, table: Table, now: float) -> Reaction | None:
        """Now and then returns a remark by a bot that plays under its own name."""
        seats = self._room.seats.taken
        for number, phrase in _remarks(table):
            seat = seats[number]
            if (
                number not in table.knocked_out
                and seat.bot
                and not seat.vacated
                and self._rng.random() < _REMARK_CHANCE
            ):
                self._quiet_until = now + _QUIET_SECONDS
                return Reaction(seat.name, phrase, number)
        return None

    def _ask(self, seat: int, round: Round, table: Table, now: float) -> BotPlan | None:
        if not (action := self._bots[seat].choose(hand_of(round, seat), table)):
            return None
        wait = self._room.setup.options.bot_delay_ms / 1000
        if table.exposed is not None:
            wait = max(wait, self._fair_moment(wait, table.exposed, round.turn))
            if isinstance(action, Catch) or seat != table.turn:
                wait *= self._rng.uniform(1, 1.2)
            else:
                wait *= 1.25  # a move would close the window on the bots that mean to use it
        elif seat != table.turn:
            wait *= self._rng.uniform(0.8, 1.6)  # a jump-in may come too late
        return BotPlan(now + wait, seat, action)

    def _fair_moment(self, pace: float, exposed: int, turn: int) -> float:
        """How long bots wait to catch or call late: 2 s if a person is exposed or on turn."""
        seats = self._room.seats.taken
        if all(seat.bot or seat.away for seat in (seats[exposed], seats[turn])):
            return min(_FAIR_MOMENT_SECONDS, max(pace * _CATCH_PACES, _INSTANT_SECONDS))
        return _FAIR_MOMENT_SECONDS


def _remarks(table: Table) -> Iterator[tuple[int, Phrase]]:
    """Each seat that has a reason to remark on this table, with its phrase."""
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
    """The move to make for the player on turn, who ran out of time."""
    return timeout_move(round.rules, hand_of(round, round.turn), table_of(round, move), rng)
