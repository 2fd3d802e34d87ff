"""The one rule for keys and taps: a control that has just appeared, or changed its meaning, waits.

The server refuses an action that answers an old move. That leaves the press that comes just *after*
a change, sooner than anyone could have read it: the second half of a double tap, or a finger that
was already on its way. The cards of a hand are not held up by a turn that simply arrives.
"""

from collections.abc import Callable
from enum import StrEnum, auto
from typing import NamedTuple, TypeAlias

from uno_client.net.connection import Update
from uno_client.net.state import State
from uno_client.play.available import Command, is_away
from uno_client.play.moments import mover_of
from uno_protocol.cards import Card
from uno_protocol.events import Dealt
from uno_protocol.messages import Result, Room, Table
from uno_protocol.tournaments import Tournament

REACTION_SECONDS = 0.3
READING_SECONDS = 0.7  # to read a card that one has just drawn
RESULT_SECONDS = 0.8  # to notice that the round is over


class Area(StrEnum):
    """A part of the screen whose controls change together."""

    CARDS = auto()
    BUTTONS = auto()  # of a turn
    ANSWERS = auto()  # to "Which colour?" and "With whom?"
    STEPS = auto()  # of the room


# A call or a catch is a race and costs nothing, so each is held only against its own second tap.
Control: TypeAlias = Area | Command | tuple[str, Card]
_ALONE = frozenset({Command.UNO, Command.CATCH, Command.SUGGEST, Command.BACK})
_AREAS = {
    **dict.fromkeys((Command.PLAY, Command.JUMP_IN), Area.CARDS),
    **dict.fromkeys((Command.DRAW, Command.PASS, Command.CHALLENGE), Area.BUTTONS),
}


class _Hold(NamedTuple):
    until: float
    own: bool  # the player's own press brought the change about


class Guard:
    def __init__(self, state: State, clock: Callable[[], float]) -> None:
        self.own_move = False  # the latest move was the player's
        self.overtaken = False  # another player moved while this one could have
        self._state = state
        self._clock = clock
        self._holds: dict[Control, _Hold] = {}
        self._standing = self._room_as_shown()
        self._note_table()

    def allows(self, control: Control) -> bool:
        return self._hold_on(control) is None

    def surprised(self, control: Control) -> bool:
        """Whether the control is held for a change that the player did not make."""
        return (hold := self._hold_on(control)) is not None and not hold.own

    def hold(self, *controls: Control, seconds: float = 0, own: bool = True) -> None:
        hold = _Hold(self._clock() + (seconds or REACTION_SECONDS), own)
        for control in controls:
            self._holds[control] = max(hold, self._holds.get(control, hold))

    def hold_plays(self) -> None:
        """Holds every area, for when a dialog over the table has just closed."""
        self.hold(*Area)

    def release(self) -> None:
        """Ends all holds, for a typed line or a key that names its answer: neither is a slip."""
        self._holds.clear()

    def hear(self, update: Update) -> None:
        if isinstance(update, Result) and self._state.result_is_new:
            self.hold(*Area, seconds=RESULT_SECONDS)
        elif isinstance(update, Table):
            self._hear_table(update)
            self._note_table()
        elif isinstance(update, Room | Tournament):
            before, self._standing = self._standing, self._room_as_shown()
            if before != self._standing:
                after_a_heat = isinstance(update, Tournament) and update.phase == "between"
                self.hold(*Area, seconds=RESULT_SECONDS if after_a_heat else 0)

    def _hear_table(self, table: Table) -> None:
        hand = self._state.hand
        if hand is None:
            return
        if table.move == self._move:
            if hand.cards != self._cards:  # caught, which is no move
                self.hold(Area.CARDS, own=False)
            return
        self.own_move = mover_of(table.events) == hand.seat and not table.by_bot
        own = self.own_move or isinstance(next(iter(table.events), None), Dealt)
        self.overtaken = self._could_move and not own
        if self.own_move and hand.drawn:
            self.hold(Area.CARDS, Area.BUTTONS, seconds=READING_SECONDS)
        elif own or self.overtaken or hand.cards != self._cards:
            self.hold(Area.CARDS, Area.BUTTONS, Area.ANSWERS, own=own)
        elif hand.actions:
            self.hold(Area.BUTTONS, Area.ANSWERS, own=False)

    def _hold_on(self, control: Control) -> _Hold | None:
        if isinstance(control, Command) and control not in _ALONE:
            control = _AREAS.get(control, Area.STEPS)
        hold = self._holds.get(control)
        return hold if hold and self._clock() < hold.until else None

    def _note_table(self) -> None:
        table, hand = self._state.table, self._state.hand
        self._move = table.move if table else None
        self._cards = hand.cards if hand else None
        self._could_move = bool(hand and (hand.playable or hand.actions))

    def _room_as_shown(self) -> tuple[object, ...]:
        """All that decides which of the room's steps are on offer, and where."""
        state, shown = self._state, list[object]()
        if room := state.room:
            ready = room.you is not None and room.seats[room.you].ready
            shown += room.phase, room.paused, room.you is None, room.queued, ready, is_away(state)
            shown += [state.is_host, state.may_host] if room.phase != "playing" else []
        if cup := state.tournament:
            shown += cup.phase, cup.paused, cup.organising, cup.you is None
        return tuple(shown)
