"""Keeps a key or a tap that was meant for one state of the table from acting on the next.

The server refuses an action that answers an old move. That leaves the key pressed just *after* the
table changed, sooner than anyone could have read it. A turn that simply arrives is never held up.
"""

from collections.abc import Callable

from uno_client.net.connection import Update
from uno_client.net.state import State
from uno_client.play.available import Command
from uno_protocol.events import Challenged, Dealt, Drew, Passed, Played
from uno_protocol.messages import Result, Table

REACTION_SECONDS = 0.3
RESULT_SECONDS = 0.8  # long enough to notice that the round is over

_PLAYS = frozenset({Command.PLAY, Command.JUMP_IN, Command.START, Command.READY, Command.SIT})
_MOVES = _PLAYS | {Command.DRAW, Command.PASS, Command.CHALLENGE}


class Guard:
    def __init__(self, state: State, clock: Callable[[], float]) -> None:
        self.own_move = False  # the latest move was the player's
        self.overtaken = False  # another player moved while this one could have
        self._state = state
        self._clock = clock
        self._held: frozenset[Command] = frozenset()
        self._until = 0.0
        self._note_table()

    def allows(self, command: Command) -> bool:
        return command not in self._held or self._clock() >= self._until

    def hold_plays(self) -> None:
        """For when Enter has just meant something else."""
        self._hold(_PLAYS, REACTION_SECONDS)

    def hear(self, update: Update) -> None:
        if isinstance(update, Result):
            self._hold(_PLAYS, RESULT_SECONDS)
        elif isinstance(update, Table):
            if update.move != self._move:
                self._hear_move(update)
            self._note_table()

    def _hear_move(self, table: Table) -> None:
        first, hand = next(iter(table.events), None), self._state.hand
        mover = first.seat if isinstance(first, Played | Drew | Passed | Challenged) else None
        self.own_move = hand is not None and mover == hand.seat
        if self.own_move and isinstance(first, Drew):
            self._hold(frozenset({Command.DRAW}), REACTION_SECONDS)
        elif self.own_move or isinstance(first, Dealt):
            self.hold_plays()
        else:
            self._hold(_MOVES, REACTION_SECONDS if self._could_move else 0, overtaken=True)

    def _hold(self, commands: frozenset[Command], seconds: float, overtaken: bool = False) -> None:
        self._held, self._until, self.overtaken = commands, self._clock() + seconds, overtaken

    def _note_table(self) -> None:
        table, hand = self._state.table, self._state.hand
        self._move = table.move if table else None
        self._could_move = bool(hand and (hand.playable or hand.actions))
