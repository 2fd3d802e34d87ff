"""A run: many games in step, with each file's turns sent to its process in batches.

The order of everything is fixed, never by who answers first, so one seed gives one result. Every
deal is played once for each rotation of the seats. Each rotation has fresh processes, or a file
would see the hand that its neighbour held before.
"""

import itertools
import math
from collections import deque
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field
from random import Random

from uno_arena.contestants import Contestant
from uno_arena.game import ArenaGame
from uno_arena.replay import Replay
from uno_arena.seating import Rota
from uno_client.bot import mistakes
from uno_client.bot.process import BotProcess, BotProcesses, BotStopped
from uno_client.bot.turn import Turn, TurnFields
from uno_client.bot.worker import LAST_FAULTS, Answers, Fault
from uno_client.text.i18n import _
from uno_protocol.refusals import Refusal
from uno_protocol.settings import Rules

_GAMES_A_FILE = 24  # in step: fewer make batches too small, and more overflow the CPU's cache
_FAULTS_IN_A_ROW = 300  # after which a bot is set aside
_MOST_REPORTS = 3  # of different mistakes, for one bot


@dataclass(frozen=True)
class ContestPlan:
    rules: Rules
    players: int
    games: int
    seed: int


@dataclass(slots=True)
class _Desk:
    """A file's process, and the games in which it has the turn."""

    process: BotProcess
    waiting: list[int] = field(default_factory=list)  # slots
    asked: list[tuple[int, TurnFields, bool]] = field(default_factory=list)
    faults_in_a_row: int = 0


class Contest:
    """Plays a plan's games. Calls `report` with a few lines about each new mistake of a file."""

    def __init__(
        self,
        plan: ContestPlan,
        contestants: list[Contestant],
        report: Callable[[list[str]], None],
        replay: Replay | None = None,
    ) -> None:
        self.plan, self.contestants = plan, contestants
        self.games = self.moves = 0
        self._report, self._replay = report, replay
        self._deals = math.ceil(plan.games / plan.players)
        self._seating = Rota(contestants, plan.players, self._deals, Random(plan.seed))
        self._reported: dict[Contestant, set[object]] = {}
        self._desks: dict[Contestant, _Desk] = {}
        # A process keeps a history for each slot, so slots are used again.
        self._slots: dict[int, ArenaGame] = {}
        self._free: list[int] = []
        self._new_slots = itertools.count()
        self._to_play: deque[int] = deque()  # games to start again, before the new ones

    @property
    def has_named_bots(self) -> bool:
        """False once every bot on the command line is set aside, which leaves nobody to rank."""
        return any(who.named and not who.set_aside for who in self.contestants)

    def play(self) -> Generator[None, None, None]:
        """Plays the games. Yields often, and wherever the caller stops the figures add up."""
        for first in range(0, self.plan.games, self._deals):
            with BotProcesses() as processes:
                self._open_desks(processes, first)
                yield from self._play_games(range(first, min(first + self._deals, self.plan.games)))

    def _open_desks(self, processes: BotProcesses, first: int) -> None:
        self._processes, plan = processes, self.plan
        self._desks = {
            who: _Desk(processes.start(who.path, plan.rules, f"{plan.seed} {who.name} {first}"))
            for who in self.contestants
            if who.path and not who.set_aside
        }
        self._free = [*itertools.islice(self._new_slots, _GAMES_A_FILE * (len(self._desks) + 2))]
        for who, desk in list(self._desks.items()):
            try:
                desk.process.wait_until_loaded()
            except BotStopped as stopped:
                self._stop(who, stopped)

    def _play_games(self, numbers: range) -> Iterator[None]:
        new = iter(numbers)
        while True:
            yield
            while self._free:
                if (number := self._to_play.popleft() if self._to_play else next(new, -1)) < 0:
                    break
                if not self._start(number):
                    yield
            if not self._slots:
                return
            for who, desk in list(self._desks.items()):
                self._serve(who, desk)

    def _start(self, number: int) -> bool:
        """Starts a game. Returns False if it is over already, as one without a file is."""
        rotation, deal = divmod(number, self._deals)
        seats, replay = self._seating.seat(deal, rotation), self._replay
        on_move = replay.add_move if replay and replay.number == number else None
        slot = self._free.pop()
        game = ArenaGame(self.plan.rules, seats, f"{self.plan.seed} deal {deal}", number, on_move)
        self._slots[slot] = game
        self._go_on(slot, game)
        return game.winners is None

    def _go_on(self, slot: int, game: ArenaGame) -> None:
        if game.winners is None:
            self._desks[game.seats[game.round.turn]].waiting.append(slot)
            return
        rotation, deal = divmod(game.number, self._deals)
        self._seating.record(deal, rotation, game.winners)
        self.games += 1
        self.moves += game.moves
        del self._slots[slot]
        self._free.append(slot)

    def _serve(self, who: Contestant, desk: _Desk) -> None:
        """The next batch is sent before this one is played, so that both processes have work."""
        asked, answers = desk.asked, Answers([], {})
        if asked:
            try:
                answers = desk.process.answers()
            except BotStopped as stopped:
                return self._stop(who, stopped)
        slots = self._slots
        desk.asked = [
            (slot, game.question(), bool(game.on_move))
            for slot in desk.waiting
            if (game := slots.get(slot))
        ]
        desk.waiting = []
        if desk.asked:
            desk.process.send(desk.asked)
        for index, move in enumerate(answers.moves):
            slot, fields, listened = asked[index]
            if (game := slots.get(slot)) is None:
                continue
            if listened and self._replay:
                self._replay.add_printed(who, answers.printed[index])
            if not isinstance(move, Fault):
                try:
                    game.answer(move)
                    desk.faults_in_a_row = 0
                except Refusal as refusal:
                    move = mistakes.refused(move, refusal)
            if isinstance(move, Fault):
                self._count(who, move, game, fields)
                desk.faults_in_a_row += 1
                if move.kind in LAST_FAULTS or desk.faults_in_a_row >= _FAULTS_IN_A_ROW:
                    return self._set_aside(who, move)
                game.time_out()
            self._go_on(slot, game)
        return None

    def _stop(self, who: Contestant, stopped: BotStopped) -> None:
        game = fields = None
        if stopped.question is not None:
            slot, fields, _listened = self._desks[who].asked[stopped.question]
            game = self._slots.get(slot)
        self._count(who, stopped.fault, game, fields)
        self._set_aside(who, stopped.fault)

    def _count(
        self, who: Contestant, fault: Fault, game: ArenaGame | None, fields: TurnFields | None
    ) -> None:
        assert who.path
        who.faults += 1
        if game and self._replay:
            if game.on_move:
                self._replay.add_fault(who, fault)
            elif fault.kind not in LAST_FAULTS:  # it does not affect the game being shown
                return
        reported = self._reported.setdefault(who, set())
        enough = len(reported) >= _MOST_REPORTS and fault.kind not in LAST_FAULTS
        if enough or mistakes.same_mistake(fault) in reported:
            return
        reported.add(mistakes.same_mistake(fault))
        turn = Turn(*fields) if fields else None
        lines = mistakes.report(who.path, fault, self._desks[who].process.line, turn)
        if game:
            lines.append("    " + _("This was in game {number}.").format(number=game.number + 1))
        self._report(lines)

    def _set_aside(self, who: Contestant, fault: Fault) -> None:
        """Takes a bot out of the run. Its unfinished games start again with another in its seat."""
        who.set_aside = fault
        self._processes.stop(self._desks.pop(who).process)
        for slot, game in list(self._slots.items()):
            if who in game.seats:
                self._to_play.append(game.number)
                del self._slots[slot]
                self._free.append(next(self._new_slots))  # an answer may yet come for the old slot
