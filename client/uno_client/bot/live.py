"""`uno-client --bot`: a bot file takes a seat, is always ready, and plays until it is stopped."""

import asyncio
import contextlib
import secrets
from pathlib import Path

from msgspec.structs import replace

from uno_client.bot import mistakes
from uno_client.bot.process import BotProcess, BotProcesses, BotStopped
from uno_client.bot.turn import BotMove, Turn, TurnFields, move_for, turn_fields
from uno_client.bot.worker import TURN_SECONDS, Fault
from uno_client.errors import Disconnected
from uno_client.net.connection import Closed, LineDown, Update
from uno_client.options import Launch
from uno_client.play.client import Client
from uno_client.play.outcomes import NoSeat
from uno_client.text.i18n import _
from uno_client.text.prompts import what_now
from uno_client.text.safe import safe
from uno_client.text.tournaments import tournament_title, what_next
from uno_protocol.events import Dealt, Event
from uno_protocol.messages import History, Left, PastMove, Table, Welcome
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Back, Join, Ready
from uno_protocol.settings import Rules

_NOT_THE_BOTS_FAULT = (Code.STALE, Code.PAUSED, Code.SAVING_PAUSED, Code.ROUND_OVER, Code.NO_GAME)


class _BotFile:
    """The file's process, started afresh when the rules change or it has stopped."""

    def __init__(self, path: Path, processes: BotProcesses) -> None:
        self._path, self._processes = path, processes
        self._process: BotProcess | None = None
        self._rules: Rules | None = None
        self._reported: set[object] = set()

    def load(self, rules: Rules) -> BotProcess:
        """Returns a process that has loaded the file with these rules, or raises `BotStopped`."""
        if self._process is None or rules != self._rules:
            if self._process:
                self._processes.stop(self._process)
            self._process = self._processes.start(self._path, rules, secrets.token_hex())
            self._process.wait_until_loaded()
            self._rules = rules
        return self._process

    def choose(self, fields: TurnFields, rules: Rules) -> BotMove | None:
        """Asks the file for its move. After a fault, reports it and returns None."""
        try:
            process = self.load(rules)
            process.send([(None, fields, True)])
            answers = process.answers()
        except BotStopped as stopped:
            self._rules = None
            fault = stopped.fault  # one turn is asked at a time, so a slow one is a stuck one
            self.report(replace(fault, kind="stuck") if fault.kind == "slow" else fault, fields)
            return None
        for line in answers.printed[0].splitlines():
            print(f"[{safe(self._path.stem)}] {safe(line)}", flush=True)
        if isinstance(move := answers.moves[0], Fault):
            self.report(move, fields)
            return None
        return move

    def report(self, fault: Fault, fields: TurnFields | None) -> None:
        if mistakes.same_mistake(fault) not in self._reported:
            self._reported.add(mistakes.same_mistake(fault))
            line = self._process.line if self._process else None
            turn = Turn(*fields) if fields else None
            print(*mistakes.report(self._path, fault, line, turn), sep="\n", flush=True)


class _LiveBot:
    def __init__(self, launch: Launch, file: _BotFile) -> None:
        self._client = Client(launch, lambda connection: connection.subscribe(self._hear))
        self._file = file
        self._history: dict[int, list[Event]] = {}  # of this round, by move
        self._changed = asyncio.Event()
        self._ended: Left | Closed | None = None
        self._was_down = False

    async def play(self) -> int:
        client = self._client
        try:
            outcome = await client.start()
            if isinstance(outcome, NoSeat) and outcome.refusal.code == Code.GAME_RUNNING:
                outcome = await client.join(Join(outcome.room, queue=True))
            for sentence in client.words_for(outcome) if outcome else ():
                print(sentence, flush=True)
            if not client.state.place:
                return 1
            if cup := client.state.tournament:
                print(tournament_title(cup), what_next(cup), sep="\n", flush=True)
            while not self._ended:
                self._changed.clear()
                with contextlib.suppress(Disconnected):
                    await self._do_what_is_due()
                await self._changed.wait()
            if isinstance(self._ended, Closed):
                raise self._ended.error
            return 0
        finally:
            await client.quit()

    async def _do_what_is_due(self) -> None:
        state = self._client.state
        room, table, hand = state.room, state.table, state.hand
        if not (room and room.you is not None and state.online):
            return
        seat = room.seats[room.you]
        if seat.away:
            self._client.send(Back())
        elif room.phase != "playing" and room.host is not None and not seat.ready:
            self._client.send(Ready(True))
        elif table and hand and state.may_move:
            history = [event for _move, events in sorted(self._history.items()) for event in events]
            fields = turn_fields(hand, table, [each.score for each in room.seats], history)
            # At the pace of the room's own bots, so that people can follow the game.
            pause = asyncio.sleep(room.options.bot_delay_ms / 1000)
            choice = asyncio.to_thread(self._file.choose, fields, room.rules)
            move, _paused = await asyncio.gather(choice, pause)
            if move:
                if not (refusal := await self._refusal_of(move, table)):
                    return
                self._file.report(mistakes.refused(move, refusal), fields)
            turn = replace(Turn(*fields), rules=room.rules)
            if harmless := move_for("draw" if hand.actions else hand.playable[0], turn):
                await self._refusal_of(harmless, table)

    async def _refusal_of(self, move: BotMove, table: Table) -> Refusal | None:
        """Sends the move, and returns its refusal unless it only came at the wrong moment."""
        try:
            await self._client.ask(replace(move, move=table.move))
        except Refusal as refusal:
            return None if refusal.code in _NOT_THE_BOTS_FAULT else refusal
        return None

    def _hear(self, update: Update) -> None:
        self._changed.set()
        for line in self._client.news.latest():
            print(line.sentence(), flush=True)
        match update:
            case Left() | Closed() if not self._client.state.moving:
                self._ended = update
            case LineDown():
                self._was_down = True
                print(what_now(self._client.state), flush=True)
            case Welcome() if self._was_down:
                print(_("Connected again."), flush=True)
            case Table():
                self._remember(update)
            case History(entries):
                for entry in entries:
                    if isinstance(entry, PastMove):
                        self._remember(entry)

    def _remember(self, move: Table | PastMove) -> None:
        """Adds a move's events to the history, once each.

        After a dropped line some moves are told twice, and an UNO call has its move's number.
        """
        if move.events and isinstance(move.events[0], Dealt):
            self._history.clear()
        known = self._history.setdefault(move.move, [])
        known += [event for event in move.events if event not in known]


def run(launch: Launch, path: Path) -> int:
    """Plays until stopped, and returns the exit status. A file that cannot load takes no seat."""
    with BotProcesses(average_ms=1000 * TURN_SECONDS) as processes:
        file = _BotFile(path, processes)
        try:
            file.load(Rules())
        except BotStopped as stopped:
            file.report(stopped.fault, None)
            return 1
        return asyncio.run(_LiveBot(launch, file).play())
