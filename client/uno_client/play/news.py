"""Decides what each update from the server adds to a player's log."""

import itertools
import time
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from uno_client.net.connection import Update
from uno_client.net.state import State
from uno_client.play.log import Log, Topic
from uno_client.play.moments import mover_of
from uno_client.text import narration, room_narration
from uno_client.text.errors import refusal_text
from uno_client.text.move_narration import narrate_events
from uno_client.text.returning import earlier_login, narrate_absence, narrate_old_seat, return_login
from uno_client.text.safe import safe
from uno_client.text.tournaments import narrate_tournament
from uno_protocol.events import Dealt, Event
from uno_protocol.messages import (
    Chat,
    History,
    Left,
    Notice,
    PastMove,
    Reaction,
    Refused,
    Renamed,
    Result,
    Room,
    ScoreSet,
    SeatGiven,
    Shown,
    Table,
    Welcome,
)
from uno_protocol.refusals import Code
from uno_protocol.tournaments import Tournament

_REMEMBERED = 64  # moves, and sayings: no fewer than a `History` holds of each


class News(Log):
    """A log that writes itself. Every update must be passed to `hear`, once `state` holds it."""

    def __init__(self, state: State, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__(state, clock)
        self.round_from = 0  # lines from this number on belong to the latest deal
        self._cup: Tournament | None = None
        # What has been told, so that it is not told twice when it is sent again after a drop.
        # A call of UNO keeps its move's number, so a move is known by its events too.
        self._moves: deque[tuple[int, list[Event]]] = deque(maxlen=_REMEMBERED)
        self._sayings: deque[Chat | Reaction] = deque(maxlen=_REMEMBERED)
        self._shown: Shown | None = None
        self._bot_played = False  # a bot made the player's last move, of those just caught up on
        self._seat_given = False  # since the latest `Room`

    def hear(self, update: Update) -> None:
        self._latest, room = [], self._room
        match update:
            case Room():
                self._hear_room(update)
            case Tournament():
                self._hear_tournament(update)
            case Welcome():
                self._end_notices()
            case Left():
                self._room = self._cup = None
                self._end_notices()
                if not (self._state.moving and update.reason == "left"):
                    self._add(Topic.NOTICE, partial(narration.narrate_left, update))
            case Notice():
                self._end_notices()
                seated = any(place and place.you is not None for place in (room, self._cup))
                self._add(Topic.NOTICE, partial(narration.narrate_notice, update, seated=seated))
            case Refused(Code.ROOM_FULL) if room:  # no seat came free for a queued watcher
                self._add(Topic.NOTICE, partial(refusal_text, update))
            case Renamed():
                self._follow_name(update.before, update.name)
                self._add(Topic.ROOM, partial(room_narration.narrate_renamed, update))
            case SeatGiven():
                self._seat_given = room is not None
                self._end_notices()
                self._add(Topic.ROOM, partial(room_narration.narrate_seat_given, update, room))
            case _ if room:
                self._hear_in_room(update, room)

    def _hear_in_room(self, update: Update, room: Room) -> None:
        match update:
            case Table():
                self._hear_table(update, room)
            case Chat() | Reaction():
                self._hear_speech(update, room)
            case History():
                self._catch_up(update, room)
            case Shown() if update != self._shown:
                self._shown = update
                self._add(Topic.SHOWN, partial(_narrate_shown, update, room))
            case ScoreSet():
                self._add(Topic.ROOM, partial(room_narration.narrate_score_set, update, room))
            case Result() if self._state.result_is_new:
                self._add(Topic.RESULT, partial(narration.narrate_ending, update, room))

    def _hear_tournament(self, cup: Tournament) -> None:
        before, self._cup = self._cup, cup
        if before is None:
            self._enter(cup)
        elif before.phase != cup.phase:
            self._end_notices()
        if before and before.your_name != cup.your_name:  # as when given their old seat
            self._forget(Topic.NOTICE)
            self._end_notices()
            self._add(Topic.NOTICE, return_login)
        if self._state.room is None:  # each table counts its moves from the start
            self._room = None
            self._moves.clear()
        self._add(Topic.TOURNAMENT, partial(narrate_tournament, before, cup))

    def _hear_room(self, room: Room) -> None:
        before, self._room = self._room, room
        if before is None:
            if not self._cup:
                self._enter(room)
            self._add(Topic.NOTICE, partial(earlier_login, State(room=room), room.room))
            return
        if room.phase == "playing" and before.phase != "playing":
            self._forget(Topic.SETUP, Topic.NOTICE)
            self._shown = None
            if not self._cup:  # where "Heat 2 has begun" comes just before the deal
                self._end_notices()
        if self._seat_given:  # told already, and not as one person back and another gone
            self._seat_given = False
            return
        self._add(Topic.CONNECTION, partial(room_narration.narrate_connections, before, room))
        # Stepping through a setting's values leaves one line in the log, not one a step.
        if touched := room_narration.settings_touched(before, room):
            words = partial(room_narration.narrate_settings, before, room)
            self._add(Topic.SETUP, words, subject=touched)
        self._add(Topic.ROOM, partial(room_narration.narrate_room, before, room))
        self._add(Topic.SETUP, partial(room_narration.narrate_readiness, before, room))
        self._add(Topic.NOTICE, partial(room_narration.narrate_still_watching, before, room))

    def _enter(self, place: Room | Tournament) -> None:
        self._clear()
        self._moves.clear()
        self._sayings.clear()
        self._add(Topic.NOTICE, partial(narrate_old_seat, place))

    def _follow_name(self, before: str, name: str) -> None:
        """Applies a rename now, so that the next `Room` is not told as a leaving and a joining."""
        if before in self.muted:
            self.muted.add(name)
        if room := self._room:
            seats = [replace(s, name=name) if s.name == before else s for s in room.seats]
            watchers = [replace(w, name=name) if w.name == before else w for w in room.watchers]
            self._room = replace(room, seats=seats, watchers=watchers)

    def _hear_table(self, table: Table, room: Room) -> None:
        if events := list(table.events):
            is_deal = self._note_move(table.move, events)
            self._add(Topic.TABLE, partial(_narrate_move, events, room, None, table.by_bot))
            if is_deal:
                self._add(Topic.RULES, partial(room_narration.narrate_house_rules, room))
                if room.you is not None:
                    self._add(Topic.NOTICE, return_login)
        if self._bot_played or self._state.changed_unseen:
            self._add(Topic.NOTICE, partial(narrate_absence, bot_played=self._bot_played))
        self._bot_played = False

    def _note_move(self, move: int, events: list[Event]) -> bool:
        """Returns whether it is a deal."""
        self._moves.append((move, events))
        if is_deal := any(isinstance(event, Dealt) for event in events):
            self.round_from = next(self._numbers)
        return is_deal

    def _hear_speech(self, said: Chat | Reaction, room: Room, *, past: bool = False) -> None:
        self._sayings.append(said)
        if isinstance(said, Chat):
            self._add_speech(said.name, partial(safe, said.text), room, past)
        else:
            self._add_speech(said.name, partial(narration.phrase_text, said.phrase), room, past)

    def _catch_up(self, history: History, room: Room) -> None:
        """Adds the moves and chat from `history` that the log does not have yet."""
        sayings = [entry for entry in history.entries if not isinstance(entry, PastMove)]
        known, numbers = _overlap(list(self._sayings), sayings), itertools.count()
        for entry in history.entries:
            if not isinstance(entry, PastMove):
                if next(numbers) >= known:
                    self._hear_speech(entry, room, past=True)
            elif (entry.move, list(entry.events)) not in self._moves:
                self._note_move(entry.move, list(entry.events))
                words = partial(_narrate_move, entry.events, room, entry.names, entry.by_bot)
                self._add(Topic.TABLE, words, past=True)
                mover = mover_of(entry.events)
                if mover is not None and mover == narration.your_seat(room, entry.names):
                    self._bot_played = entry.by_bot


def _narrate_move(
    events: Sequence[Event], room: Room, names_then: Sequence[str] | None, by_bot: bool
) -> list[str]:
    you = room.you if names_then is None else narration.your_seat(room, names_then)
    return narrate_events(events, narration.tinted_names(room, names_then), you, by_bot)


def _narrate_shown(shown: Shown, room: Room) -> str:
    return narration.narrate_shown(shown, narration.tinted_names(room))


def _overlap(heard: Sequence[object], told: Sequence[object]) -> int:
    """How many of the first `told` repeat the last `heard`. Order counts: people repeat lines."""
    longest = min(len(heard), len(told))
    return next((n for n in range(longest, 0, -1) if heard[-n:] == told[:n]), 0)
