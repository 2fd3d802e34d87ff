"""One open page: its connection to the game, and what it shows beyond the game's own state."""

import asyncio
import time
import zlib
from enum import StrEnum, auto
from typing import NamedTuple, TypeAlias
from urllib.parse import urlencode

from msgspec.structs import replace

from uno_client.errors import ClientError
from uno_client.net.connection import Closed, Connection, Update
from uno_client.play.available import Offer, may_call_early
from uno_client.play.controls import Controls
from uno_client.play.log import Line, Topic
from uno_client.play.news import News
from uno_client.text.i18n import language, speaking
from uno_client.text.joining import paragraph
from uno_client.web.cookie import GuestLaunch, GuestPreferences, TabMemory
from uno_protocol.cards import Card
from uno_protocol.invitations import room_path
from uno_protocol.messages import Left, Table
from uno_protocol.refusals import Refusal
from uno_protocol.requests import Action, Create, Join, ListRooms, Request
from uno_protocol.tournaments import CreateTournament

NOTICE_SECONDS = 5.0  # as in base.css
EntryRequest: TypeAlias = Join | Create | CreateTournament


class Overlay(StrEnum):
    """The dialogs of a page. Each has its branch in dialogs.html."""

    MENU = auto()
    CHAT = auto()
    MOVES = auto()
    HELP = auto()
    SEATS = auto()
    SEAT = auto()
    ADD_BOT = auto()
    RULES = auto()
    INVITE = auto()
    SHEET = auto()
    STANDINGS = auto()
    CREATE = auto()
    PLAN = auto()
    RENAME = auto()
    DOORSTEP = auto()
    CONFIRM = auto()
    LEAVE = auto()


# What these show is not part of a tab's memory, so they do not open again after a break.
_PASSING = frozenset({Overlay.STANDINGS, Overlay.DOORSTEP, Overlay.CONFIRM})


class PageAddress(NamedTuple):
    room: str | None = None
    watch: bool = False  # a watching page, which has an identity of its own
    look: bool = False  # a player who chose to watch

    @property
    def path(self) -> str:
        return self._followed_by("watch" if self.watch else "look" if self.look else "")

    def path_with(self, **query: str) -> str:
        return self._followed_by(urlencode(query))

    def _followed_by(self, query: str) -> str:
        path = room_path(self.room)
        return f"{path}{'&' if '?' in path else '?'}{query}" if query else path


class Doorstep(NamedTuple):
    """Why a guest is outside a room, and what they can do about it."""

    room: str
    words: str
    ways: dict[str, tuple[str, EntryRequest]]  # words and a request, by their button's value


class Guest:
    def __init__(
        self, connection: Connection, preferences: GuestPreferences, address: PageAddress
    ) -> None:
        self.connection = connection
        self.state = connection.state
        self.preferences = preferences
        self.address = address  # that the page had when it connected
        self.watching = self.state.nameless = address.watch  # it never sits, or shows a hand
        self.launch = GuestLaunch(connection.name, preferences)
        self.language = language()
        self.news = News(self.state)
        self.controls = Controls(self.state, self._send)
        self.changed = asyncio.Event()
        self.ended: Refusal | ClientError | None = None
        self.going_to: PageAddress | None = None

        self.wide = False  # the screen has room for the log beside the table
        self.acted = False  # the latest tap made a move, which the game will answer
        self.dialog: Overlay | None = None
        self.subject = ""  # the name of the person whose menu is open
        self.asking: Offer | None = None  # to be confirmed
        self.plan = CreateTournament()
        self.doorstep: Doorstep | None = None
        self.awaited: str | None = None  # the room that a watching page enters as soon as it can
        self.farewell = ""  # why the guest is back in the lobby, if not by choice
        self.accepted: str | None = None
        self.covered: Card | None = None  # the card under the top one
        # The page plays an element's motion when it is new, so these number what may repeat.
        self.notices = self.tables = 0
        self._notice: str | list[Line] = ""
        self._notice_ends_at = 0.0
        self._table: Table | None = None
        self._last_room: str | None = None

        for listener in (self.news.hear, self.controls.hear, self._hear):
            connection.subscribe(listener)

    @property
    def room_id(self) -> str | None:
        return self.state.place.room if self.state.place else None

    @property
    def url(self) -> str:
        """What the address bar should show."""
        outside = self.doorstep.room if self.doorstep and self.dialog is Overlay.DOORSTEP else None
        return PageAddress(self.room_id or self.awaited or outside, self.watching).path

    @property
    def seat_was_given(self) -> bool:
        """Whether the host has given this watching page a seat."""
        return self.watching and bool(self.state.room and self.state.room.you is not None)

    @property
    def shows_projector(self) -> bool:
        cup = self.state.tournament
        onlooker = cup and cup.you is None and not cup.organising
        return bool(onlooker and (self.watching or self.wide))

    @property
    def notice(self) -> str:
        if time.monotonic() >= self._notice_ends_at:
            return ""
        if isinstance(self._notice, str):
            return self._notice
        return paragraph(line.sentence() for line in self._notice if self.news.is_current(line))

    def say(self, notice: str | list[Line]) -> None:
        self._notice, self._notice_ends_at = notice, time.monotonic() + NOTICE_SECONDS
        self.notices += 1

    def has_unread_chat(self) -> bool:
        if self.dialog is Overlay.CHAT or self.wide:
            self.news.mark_read()
        return self.news.unread > 0

    def memory(self) -> TabMemory:
        hand = self.state.hand
        return TabMemory(
            room=self.room_id,
            dialog=None if self.dialog in _PASSING else self.dialog,
            subject=self.subject,
            plan=self.plan if self.dialog is Overlay.PLAN else None,
            muted=sorted(self.news.muted),
            uno_with=list(hand.cards) if hand and self.controls.uno_armed else [],
            chat_read=0 if self.news.unread else self._chat_checksum(),
        )

    def recall(self, memory: TabMemory, *, reopen: bool) -> None:
        self.news.muted.update(self.preferences.muted.get(self.room_id or "", ()))
        self.preferences.muted = {}
        if bool(memory.room) != bool(self.room_id):  # not its id, which may have been changed
            return
        self.news.muted.update(memory.muted)
        if memory.chat_read == self._chat_checksum():
            self.news.mark_read()
        if reopen:
            self.dialog = next((each for each in Overlay if each == memory.dialog), None)
            self.subject = memory.subject
            self.plan = replace(memory.plan or self.plan, rules=None, options=None)
            self._close_moot_dialog()
        if (hand := self.state.hand) and memory.uno_with == list(hand.cards):
            self.controls.uno_armed = may_call_early(self.state)

    def _chat_checksum(self) -> int:
        return zlib.crc32("".join(line.sentence() for line in self.news.chat(3)).encode())

    def _send(self, request: Request) -> bool:
        if self.watching and isinstance(request, Join):
            return False
        sent = self.connection.try_send(request)
        self.acted = sent and isinstance(request, Action)
        return sent

    def _hear(self, update: Update) -> None:
        self.changed.set()
        with speaking(self.language):
            self._tell_news(update)
        match update:
            case Closed(error):
                self.ended = error
            case Left() if not self.state.moving:
                self.dialog = None
                self.connection.try_send(ListRooms(follow=True))
            case Table():
                before, self._table = self._table, update
                self.tables += 1
                if not before or update.pile_count < before.pile_count:
                    self.covered = None
                elif update.pile_count > before.pile_count:
                    self.covered = before.top
        if self.room_id and not self._last_room:
            self.dialog, self.doorstep, self.awaited, self.farewell = None, None, None, ""
        self._last_room = self.room_id
        self._close_moot_dialog()

    def _tell_news(self, update: Update) -> None:
        """Shows important lines as a notice, since a phone shows too little of the log."""
        kinds = [Topic.NOTICE]
        if not self.notice:
            kinds.append(Topic.RULES)
        if (cup := self.state.tournament) and cup.table:  # elsewhere, its own screen says it all
            kinds.append(Topic.TOURNAMENT)
        lines = [line for line in self.news.latest() if line.kind in kinds]
        if not isinstance(update, Left):
            if lines:
                self.say(lines)
        elif self.watching and update.reason == "closed":
            self.awaited = self._last_room or self.address.room
        elif update.reason != "left" or update.cause:
            self.farewell = paragraph(line.sentence() for line in lines)

    def _close_moot_dialog(self) -> None:
        if self.dialog is Overlay.SEAT and self.subject not in self._people():
            self.dialog = None

    def _people(self) -> list[str]:
        room, cup = self.state.room, self.state.tournament
        names = [each.name for each in cup.ranking] if cup else []
        if room:
            names += [seat.name for seat in room.seats] + [each.name for each in room.watchers]
        return names
