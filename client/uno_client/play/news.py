"""One player's log: updates go in, and lines come out in whichever language is spoken then."""

import heapq
import itertools
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache, partial
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from uno_client.net.connection import Update
from uno_client.net.state import State
from uno_client.play.moments import mover_of
from uno_client.text import narration, room_narration
from uno_client.text.errors import refusal_text
from uno_client.text.i18n import _, language
from uno_client.text.joining import full_stop
from uno_client.text.marked import Marked, Span
from uno_client.text.move_narration import narrate_events
from uno_client.text.returning import earlier_login, narrate_absence, narrate_old_seat, return_login
from uno_client.text.safe import medium, safe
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

KEPT_ENTRIES = 200
SPEECH_SECONDS = 4.0

_REMEMBERED = 64  # moves, and sayings: no fewer than a `History` holds of each
_Words: TypeAlias = Callable[[], str | Iterable[str]]


class Topic(StrEnum):
    TABLE = auto()
    RULES = auto()  # the house rules, at the deal
    ROOM = auto()
    SETUP = auto()  # who is ready, and changes of the rules
    CONNECTION = auto()  # someone's line dropped or came back
    SHOWN = auto()
    RESULT = auto()
    NOTICE = auto()
    TOURNAMENT = auto()
    CHAT = auto()  # quick phrases too


class Line(NamedTuple):
    """Already made safe. Only chat has a speaker."""

    text: Marked
    kind: Topic
    speaker: Marked | None = None
    past: bool = False  # it happened before the player came in, or while they were away
    number: int = 0  # later lines have higher numbers, or the same

    def sentence(self) -> str:
        if self.speaker is None:
            return full_stop(self.text)
        return _("{name} says: {text}").format(name=self.speaker, text=self.text)


@dataclass(frozen=True, slots=True, eq=False)
class _Entry:
    kind: Topic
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
        # Apart, so that a long match does not push out what people said.
        self._entries: deque[_Entry] = deque(maxlen=KEPT_ENTRIES)
        self._chat: deque[_Entry] = deque(maxlen=KEPT_ENTRIES)
        self._read = 0  # the number of the last line of chat that has been seen
        self._notices_from = 0  # earlier ones are no longer news
        # A call of UNO keeps its move's number, so a move is known by its events too.
        self._moves: deque[tuple[int, list[Event]]] = deque(maxlen=_REMEMBERED)
        self._sayings: deque[Chat | Reaction] = deque(maxlen=_REMEMBERED)
        self._speeches: dict[str, tuple[float, _Entry]] = {}  # each seated speaker's last, and when
        self._numbers = itertools.count(1)
        self._latest: list[_Entry] = []
        self._room: Room | None = None
        self._cup: Tournament | None = None
        self._shown: Shown | None = None  # it is sent again after a drop
        self._bot_played = False  # the player's last move, among those just caught up on
        self._seat_given = False  # since the latest `Room`
        self._last_setting: tuple[set[str], _Entry] | None = None

    def log(self, last: int | None = None, *, chat: bool = True) -> list[Line]:
        """Oldest first."""
        kept = (self._entries, self._chat) if chat else (self._entries,)
        return self._last(last, *kept)

    def chat(self, last: int | None = None) -> list[Line]:
        return self._last(last, self._chat)

    def latest(self) -> list[Line]:
        """What the last update added."""
        return [line for entry in self._latest for line in self._lines(entry)]

    def is_current(self, line: Line) -> bool:
        """False once a deal, a return or another room has made it old: take it off the screen."""
        return line.number >= self._notices_from

    @property
    def unread(self) -> int:
        """Lines of chat by others since `mark_read`."""
        new = itertools.takewhile(lambda entry: entry.number > self._read, reversed(self._chat))
        skipped = {*self.muted, self._state.my_name}
        return sum(entry.speaker.text not in skipped for entry in new if entry.speaker)

    def mark_read(self) -> None:
        self._read = next(self._numbers)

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
        """The other seats, the spectators who are known, and whoever is muted already."""
        if (room := self._room) is None:
            return []
        seated = [seat.name for seat in room.seats]
        speakers = [entry.speaker.text for entry in self._chat if entry.speaker]
        known = [*seated, *(watcher.name for watcher in room.watchers), *speakers, *self.muted]
        you = room.your_name if room.you is None else seated[room.you]
        return [name for name in dict.fromkeys(known) if name != you]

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
            case Refused(Code.ROOM_FULL) if room:  # unasked, to one who waited for the next round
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
            self._start_afresh()
            self._add(Topic.NOTICE, partial(narrate_old_seat, cup))
        elif before.phase != cup.phase:
            self._end_notices()
        if self._state.room is None:  # each table counts its moves from the start
            self._room = None
            self._moves.clear()
        self._add(Topic.TOURNAMENT, partial(narrate_tournament, before, cup))

    def _hear_room(self, room: Room) -> None:
        before, self._room = self._room, room
        if before is None:
            if not self._cup:
                self._start_afresh()
                self._add(Topic.NOTICE, partial(narrate_old_seat, room))
            self._add(Topic.NOTICE, partial(earlier_login, State(room=room), room.room))
            return
        if room.phase == "playing" != before.phase:
            self._clear_for_deal()
        if self._seat_given:  # told already, and not as one person back and another gone
            self._seat_given = False
            return
        self._add(Topic.CONNECTION, partial(room_narration.narrate_connections, before, room))
        self._hear_settings(before, room)
        self._add(Topic.ROOM, partial(room_narration.narrate_room, before, room))
        self._add(Topic.SETUP, partial(room_narration.narrate_readiness, before, room))
        self._add(Topic.NOTICE, partial(room_narration.narrate_still_watching, before, room))

    def _hear_settings(self, before: Room, room: Room) -> None:
        """Stepping through a setting's values leaves one line in the log, not one a step."""
        if touched := room_narration.settings_touched(before, room):
            if self._entries and self._last_setting == (touched, self._entries[-1]):
                self._entries.pop()
            self._add(Topic.SETUP, partial(room_narration.narrate_settings, before, room))
            self._last_setting = touched, self._entries[-1]

    def _start_afresh(self) -> None:
        for kept in (self._entries, self._chat, self._moves, self._sayings, self._speeches):
            kept.clear()
        self.muted.clear()
        self._end_notices()

    def _clear_for_deal(self) -> None:
        lasting = [
            entry for entry in self._entries if entry.kind not in (Topic.SETUP, Topic.NOTICE)
        ]
        self._entries, self._shown = deque(lasting, KEPT_ENTRIES), None
        if not self._cup:  # where "Heat 2 has begun" comes just before the deal
            self._end_notices()

    def _end_notices(self) -> None:
        self._notices_from = next(self._numbers)

    def _follow_name(self, before: str, name: str) -> None:
        """So that the next `Room` is not told as one person leaving and another joining."""
        if before in self.muted:
            self.muted.add(name)
        if room := self._room:
            seats = [replace(s, name=name) if s.name == before else s for s in room.seats]
            watchers = [replace(w, name=name) if w.name == before else w for w in room.watchers]
            self._room = replace(room, seats=seats, watchers=watchers)

    def _hear_table(self, table: Table, room: Room) -> None:
        if events := list(table.events):
            self._moves.append((table.move, events))
            self._add(Topic.TABLE, partial(_narrate_move, events, room, None, table.by_bot))
            if any(isinstance(event, Dealt) for event in events):
                self._add(Topic.RULES, partial(room_narration.narrate_house_rules, room))
                if room.you is not None:
                    self._add(Topic.NOTICE, return_login)
        if self._bot_played or self._state.changed_unseen:
            self._add(Topic.NOTICE, partial(narrate_absence, bot_played=self._bot_played))
        self._bot_played = False

    def _hear_speech(self, said: Chat | Reaction, room: Room, *, past: bool = False) -> None:
        self._sayings.append(said)
        tints = {seat.name: seat.tint for seat in room.seats}
        words = (
            partial(safe, said.text)
            if isinstance(said, Chat)
            else partial(narration.phrase_text, said.phrase)
        )
        self._add(Topic.CHAT, words, past, Span(said.name, tint=tints.get(said.name)))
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
                words = partial(_narrate_move, entry.events, room, entry.names, entry.by_bot)
                self._add(Topic.TABLE, words, past=True)
                mover = mover_of(entry.events)
                if mover is not None and mover == narration.your_seat(room, entry.names):
                    self._bot_played = entry.by_bot

    def _add(
        self, kind: Topic, words: _Words, past: bool = False, speaker: Span | None = None
    ) -> None:
        entry = _Entry(kind, words, next(self._numbers), past, speaker)
        if _worded(entry, language(), medium()):
            (self._chat if speaker else self._entries).append(entry)
            self._latest.append(entry)

    def _lines(self, entry: _Entry) -> tuple[Line, ...]:
        muted = entry.speaker and entry.speaker.text in self.muted
        return () if muted else _worded(entry, language(), medium())

    def _last(self, last: int | None, *kept: deque[_Entry]) -> list[Line]:
        entries = heapq.merge(*map(reversed, kept), key=lambda entry: -entry.number)
        newest_first = (line for entry in entries for line in self._lines(entry)[::-1])
        return list(itertools.islice(newest_first, last))[::-1]


def _narrate_move(
    events: Sequence[Event], room: Room, names_then: Sequence[str] | None, by_bot: bool
) -> list[str]:
    you = room.you if names_then is None else narration.your_seat(room, names_then)
    return narrate_events(events, narration.tinted_names(room, names_then), you, by_bot)


def _narrate_shown(shown: Shown, room: Room) -> str:
    return narration.narrate_shown(shown, narration.tinted_names(room))


def _overlap(heard: Sequence[object], told: Sequence[object]) -> int:
    """How many of the first `told` are the last `heard`. People say the same thing twice."""
    longest = min(len(heard), len(told))
    return next((n for n in range(longest, 0, -1) if heard[-n:] == told[:n]), 0)


@lru_cache(8192)  # for the process: the web door shows 20 lines to each of 200 guests
def _worded(entry: _Entry, _language: str, _medium: str) -> tuple[Line, ...]:
    speaker = entry.speaker and Marked(entry.speaker._replace(text=safe(entry.speaker.text)))
    words = entry.words()
    texts = [words] if isinstance(words, str) else words
    return tuple(Line(Marked(t), entry.kind, speaker, entry.past, entry.number) for t in texts if t)
