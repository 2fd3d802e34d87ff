"""One player's log: updates go in, and lines come out in whichever language is spoken then."""

import itertools
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache, partial
from typing import NamedTuple, TypeAlias

from uno_client.net.connection import Update
from uno_client.net.state import State
from uno_client.text import narration, room_narration
from uno_client.text.errors import refusal_text
from uno_client.text.i18n import _, language
from uno_client.text.joining import full_stop
from uno_client.text.marked import Marked, Span
from uno_client.text.move_narration import narrate_events, narrate_hand_changed
from uno_client.text.phrases import phrase_text
from uno_client.text.returning import earlier_login, return_login
from uno_client.text.safe import safe
from uno_protocol.events import Dealt, Event
from uno_protocol.messages import (
    Chat,
    History,
    Left,
    Notice,
    PastMove,
    Reaction,
    Refused,
    Result,
    Room,
    ScoreSet,
    Shown,
    Table,
)
from uno_protocol.refusals import Code

KEPT_ENTRIES = 200
SPEECH_SECONDS = 4.0

_REMEMBERED = 64  # moves, and sayings: no fewer than a `History` holds of each
_Words: TypeAlias = Callable[[], str | Iterable[str]]


class Kind(StrEnum):
    TABLE = auto()
    RULES = auto()  # the house rules, at the deal
    ROOM = auto()
    CONNECTION = auto()  # someone's line dropped or came back
    SHOWN = auto()
    RESULT = auto()
    NOTICE = auto()
    CHAT = auto()  # quick phrases too


class Line(NamedTuple):
    """Already made safe. Only chat has a speaker."""

    text: Marked
    kind: Kind
    speaker: Marked | None = None
    past: bool = False  # it happened before the player came in, or while they were away
    number: int = 0  # later lines have higher numbers, or the same

    def sentence(self) -> str:
        if self.speaker is None:
            return full_stop(self.text)
        return _("{name} says: {text}").format(name=self.speaker, text=self.text)


@dataclass(frozen=True, slots=True, eq=False)
class _Entry:
    kind: Kind
    words: _Words  # holds only values that never change, so it says the same whenever it is called
    number: int
    past: bool
    speaker: Span | None  # with the name as the server gave it


class News:
    """It must `hear` every update, once `state` holds it."""

    def __init__(self, state: State, clock: Callable[[], float] = time.monotonic) -> None:
        self.muted: set[str] = set()
        self._state = state
        self._clock = clock
        self._entries: deque[_Entry] = deque(maxlen=KEPT_ENTRIES)
        # A call of UNO keeps its move's number, so a move is known by its events too.
        self._moves: deque[tuple[int, list[Event]]] = deque(maxlen=_REMEMBERED)
        self._sayings: deque[Chat | Reaction] = deque(maxlen=_REMEMBERED)
        self._speeches: dict[str, tuple[float, _Entry]] = {}  # each seated speaker's last, and when
        self._numbers = itertools.count(1)
        self._latest: list[_Entry] = []
        self._room: Room | None = None
        self._names: list[Marked] = []
        self._last_setting: tuple[set[str], _Entry] | None = None

    def log(self, last: int | None = None) -> list[Line]:
        """Oldest first."""
        newest_first = (line for e in reversed(self._entries) for line in self._lines(e)[::-1])
        return list(itertools.islice(newest_first, last))[::-1]

    def latest(self) -> list[Line]:
        """What the last update added."""
        return [line for entry in self._latest for line in self._lines(entry)]

    def said_lately(self) -> dict[int, str]:
        """By seat, for `SPEECH_SECONDS` after it was said."""
        since = self._clock() - SPEECH_SECONDS
        fresh = {name: entry for name, (when, entry) in self._speeches.items() if when > since}
        return {
            index: line.text
            for index, seat in enumerate(self._room.seats if self._room else ())
            if seat.name in fresh
            for line in self._lines(fresh[seat.name])
        }

    def mutable(self) -> list[str]:
        """The other seats, the spectators who have spoken, and whoever is muted already."""
        if (room := self._room) is None:
            return []
        seated = [seat.name for seat in room.seats]
        speakers = [entry.speaker.text for entry in self._entries if entry.speaker]
        you = None if room.you is None else seated[room.you]
        return [name for name in dict.fromkeys([*seated, *speakers, *self.muted]) if name != you]

    def mute(self, name: str, muted: bool = True) -> None:
        if not muted:
            self.muted.discard(name)
        elif name in self.mutable():
            self.muted.add(name)

    def hear(self, update: Update) -> None:
        self._latest, room = [], self._room
        match update:
            case Room():
                self._hear_room(update)
            case Left():
                self._room = None
                self._add(Kind.NOTICE, partial(narration.narrate_left, update))
            case Notice():
                self._add(Kind.NOTICE, partial(narration.narrate_notice, update))
            case Refused(Code.ROOM_FULL) if room:  # unasked, to one who waited for the next round
                self._add(Kind.NOTICE, partial(refusal_text, update))
            case Table() if room:
                self._hear_table(update, room)
            case Chat() | Reaction() if room:
                self._hear_speech(update, room)
            case History() if room:
                self._catch_up(update, room)
            case Shown() if room:
                self._add(Kind.SHOWN, partial(narration.narrate_shown, update, self._names))
            case ScoreSet() if room:
                self._add(Kind.ROOM, partial(room_narration.narrate_score_set, update, room))
            case Result() if room and self._state.result_is_new:
                self._add(Kind.RESULT, partial(narration.narrate_ending, update, room))

    def _hear_room(self, room: Room) -> None:
        before, self._room = self._room, room
        self._names = narration.tinted_names(room)
        if before is None:
            for kept in (self._entries, self._moves, self._sayings, self._speeches, self.muted):
                kept.clear()
            alone = State(room=room)
            self._add(Kind.NOTICE, partial(earlier_login, alone, room.room))
        else:
            self._add(Kind.CONNECTION, partial(room_narration.narrate_connections, before, room))
            self._hear_change(before, room)

    def _hear_change(self, before: Room, room: Room) -> None:
        """Stepping through a setting's values leaves one line in the log, not one a step."""
        touched = room_narration.settings_touched(before, room)
        if touched and self._entries and self._last_setting == (touched, self._entries[-1]):
            self._entries.pop()
        self._add(Kind.ROOM, partial(room_narration.narrate_room, before, room))
        if touched and self._latest:
            self._last_setting = touched, self._latest[-1]

    def _hear_table(self, table: Table, room: Room) -> None:
        if events := list(table.events):
            self._moves.append((table.move, events))
            self._add(Kind.TABLE, partial(narrate_events, events, self._names, room.you))
            if any(isinstance(event, Dealt) for event in events):
                self._add(Kind.RULES, partial(room_narration.narrate_house_rules, room))
                if room.you is not None:
                    self._add(Kind.NOTICE, return_login)
        if (gone := self._state.gone_unseen) is not None:
            self._add(Kind.NOTICE, partial(narrate_hand_changed, gone, room.rules))

    def _hear_speech(self, said: Chat | Reaction, room: Room, *, past: bool = False) -> None:
        self._sayings.append(said)
        tints = {seat.name: seat.tint for seat in room.seats}
        words = (
            partial(safe, said.text)
            if isinstance(said, Chat)
            else partial(phrase_text, said.phrase)
        )
        self._add(Kind.CHAT, words, past, Span(said.name, tint=tints.get(said.name)))
        if self._latest and not past:
            speeches = self._speeches | {said.name: (self._clock(), self._latest[-1])}
            self._speeches = {name: speeches[name] for name in tints if name in speeches}

    def _catch_up(self, history: History, room: Room) -> None:
        sayings = [entry for entry in history.entries if not isinstance(entry, PastMove)]
        known, numbers = _overlap(list(self._sayings), sayings), itertools.count()
        for entry in history.entries:
            if not isinstance(entry, PastMove):
                if next(numbers) >= known:
                    self._hear_speech(entry, room, past=True)
            elif (move := (entry.move, list(entry.events))) not in self._moves:
                self._moves.append(move)
                names = narration.tinted_names(room, entry.names)
                you = narration.your_seat(room, entry.names)
                words = partial(narrate_events, entry.events, names, you)
                self._add(Kind.TABLE, words, past=True)

    def _add(
        self, kind: Kind, words: _Words, past: bool = False, speaker: Span | None = None
    ) -> None:
        entry = _Entry(kind, words, next(self._numbers), past, speaker)
        if _worded(entry, language()):
            self._entries.append(entry)
            self._latest.append(entry)

    def _lines(self, entry: _Entry) -> tuple[Line, ...]:
        muted = entry.speaker and entry.speaker.text in self.muted
        return () if muted else _worded(entry, language())


def _overlap(heard: Sequence[object], told: Sequence[object]) -> int:
    """How many of the first `told` are the last `heard`. People say the same thing twice."""
    longest = min(len(heard), len(told))
    return next((n for n in range(longest, 0, -1) if heard[-n:] == told[:n]), 0)


@lru_cache(8192)  # for the process: the web door shows 20 lines to each of 200 guests
def _worded(entry: _Entry, _language: str) -> tuple[Line, ...]:
    speaker = entry.speaker and Marked(entry.speaker._replace(text=safe(entry.speaker.text)))
    words = entry.words()
    texts = [words] if isinstance(words, str) else words
    return tuple(Line(Marked(t), entry.kind, speaker, entry.past, entry.number) for t in texts if t)
