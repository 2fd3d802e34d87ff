"""One player's log and chat. Lines are worded when read, in whichever language is spoken then."""

import heapq
import itertools
import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from uno_client.net.state import State
from uno_client.text.i18n import _, language
from uno_client.text.joining import full_stop
from uno_client.text.marked import Marked, Span
from uno_client.text.safe import medium, safe
from uno_protocol.messages import Room

KEPT_ENTRIES = 200
SPEECH_SECONDS = 4.0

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
    """A line that is safe to show. Only chat has a speaker."""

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
    subject: object


class Log:
    """Keeps the entries, and knows which are unread, muted or out of date. `News` writes them."""

    def __init__(self, state: State, clock: Callable[[], float] = time.monotonic) -> None:
        self.muted: set[str] = set()
        self._state = state
        self._clock = clock
        self._room: Room | None = None  # as the log last told of it
        # Kept apart, so that a long match does not push out what people said.
        self._entries: deque[_Entry] = deque(maxlen=KEPT_ENTRIES)
        self._chat: deque[_Entry] = deque(maxlen=KEPT_ENTRIES)
        self._latest: list[_Entry] = []
        self._speeches: dict[str, tuple[float, _Entry]] = {}  # each seated speaker's last, and when
        self._numbers = itertools.count(1)
        self._read = 0  # chat up to this number has been seen
        self._notices_from = 0  # lines before this number are out of date

    def log(self, last: int | None = None, *, chat: bool = True) -> list[Line]:
        """The `last` lines, or all of them, oldest first."""
        kept = (self._entries, self._chat) if chat else (self._entries,)
        return self._last(last, *kept)

    def chat(self, last: int | None = None) -> list[Line]:
        return self._last(last, self._chat)

    def latest(self) -> list[Line]:
        """What the last update added."""
        return [line for entry in self._latest for line in self._lines(entry)]

    def is_current(self, line: Line) -> bool:
        """Whether to keep showing a line. A deal, a reconnection or another room outdates it."""
        return line.number >= self._notices_from

    @property
    def unread(self) -> int:
        """How many lines of chat others have sent since `mark_read`."""
        new = itertools.takewhile(lambda entry: entry.number > self._read, reversed(self._chat))
        skipped = {*self.muted, self._state.my_name}
        return sum(entry.speaker.text not in skipped for entry in new if entry.speaker)

    def mark_read(self) -> None:
        self._read = next(self._numbers)

    def said_lately(self) -> dict[int, str]:
        """What each seat has said within the last `SPEECH_SECONDS`."""
        since = self._clock() - SPEECH_SECONDS
        fresh = {name: entry for name, (when, entry) in self._speeches.items() if when > since}
        return {
            index: line.text
            for index, seat in enumerate(self._room.seats if self._room else ())
            if seat.name in fresh
            for line in self._lines(fresh[seat.name])
        }

    def mutable(self) -> list[str]:
        """Who can be muted or unmuted: everyone else who is here, has spoken, or is muted."""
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

    def _add(
        self,
        kind: Topic,
        words: _Words,
        past: bool = False,
        speaker: Span | None = None,
        subject: object = None,
    ) -> None:
        """Adds an entry, unless it has no words. It replaces a last entry of the same `subject`."""
        entry = _Entry(kind, words, next(self._numbers), past, speaker, subject)
        if _worded(entry, language(), medium()):
            kept = self._chat if speaker else self._entries
            if subject and kept and kept[-1].subject == subject:
                kept.pop()
            kept.append(entry)
            self._latest.append(entry)

    def _add_speech(self, name: str, words: _Words, room: Room, past: bool) -> None:
        tints = {seat.name: seat.tint for seat in room.seats}
        self._add(Topic.CHAT, words, past, Span(name, tint=tints.get(name)))
        if self._latest and not past:
            speeches = self._speeches | {name: (self._clock(), self._latest[-1])}
            self._speeches = {seated: speeches[seated] for seated in tints if seated in speeches}

    def _forget(self, *kinds: Topic) -> None:
        lasting = [entry for entry in self._entries if entry.kind not in kinds]
        self._entries = deque(lasting, KEPT_ENTRIES)

    def _clear(self) -> None:
        for kept in (self._entries, self._chat, self._speeches, self.muted):
            kept.clear()
        self._end_notices()

    def _end_notices(self) -> None:
        self._notices_from = next(self._numbers)

    def _lines(self, entry: _Entry) -> tuple[Line, ...]:
        muted = entry.speaker and entry.speaker.text in self.muted
        return () if muted else _worded(entry, language(), medium())

    def _last(self, last: int | None, *kept: deque[_Entry]) -> list[Line]:
        entries = heapq.merge(*map(reversed, kept), key=lambda entry: -entry.number)
        newest_first = (line for entry in entries for line in self._lines(entry)[::-1])
        return list(itertools.islice(newest_first, last))[::-1]


@lru_cache(8192)  # for the process: the web door shows 20 lines to each of 200 guests
def _worded(entry: _Entry, _language: str, _medium: str) -> tuple[Line, ...]:
    speaker = entry.speaker and Marked(entry.speaker._replace(text=safe(entry.speaker.text)))
    words = entry.words()
    texts = [words] if isinstance(words, str) else words
    return tuple(Line(Marked(t), entry.kind, speaker, entry.past, entry.number) for t in texts if t)
