"""One open page: its connection to the game, and what it shows beyond the game's own state."""

import asyncio
from collections.abc import Container
from enum import StrEnum, auto

from uno_client.errors import ClientError
from uno_client.net.connection import Closed, Connection, Update
from uno_client.play.available import Offer
from uno_client.play.controls import Controls
from uno_client.play.entering import enter_room, join_room
from uno_client.play.news import Kind, News
from uno_client.play.outcomes import NoSeat, Outcome, outcome_words
from uno_client.text.errors import error_text
from uno_client.text.i18n import language, speaking
from uno_client.text.joining import paragraph
from uno_client.web.cookie import GuestLaunch, GuestPreferences
from uno_protocol.cards import Card
from uno_protocol.messages import Left, Room, Table
from uno_protocol.refusals import Refusal
from uno_protocol.requests import Action, Join, ListRooms, Request


class Dialog(StrEnum):
    """Each has its branch in dialogs.html."""

    MENU = auto()
    CHAT = auto()
    HELP = auto()
    SEATS = auto()
    SEAT = auto()
    ADD_BOT = auto()
    RULES = auto()
    INVITE = auto()
    SHEET = auto()
    STANDINGS = auto()
    CREATE = auto()
    NO_SEAT = auto()
    CONFIRM = auto()
    LEAVE = auto()


class Guest:
    def __init__(self, connection: Connection, preferences: GuestPreferences) -> None:
        self.connection = connection
        self.state = connection.state
        self.preferences = preferences
        self.launch = GuestLaunch(connection.name, preferences)
        self.language = language()
        self.news = News(self.state)
        self.controls = Controls(self.state, self._send)
        self.changed = asyncio.Event()
        self.ended: Refusal | ClientError | None = None

        self.wide = False  # the screen has room for the log beside the table
        self.acted = False  # the latest tap made a move, which the game will answer
        self.dialog: Dialog | None = None
        self.seat_name = ""  # whose menu is open
        self.asking: Offer | None = None  # to be confirmed
        self.no_seat: NoSeat | None = None
        self.notice = ""
        self.accepted: str | None = None
        self.covered: Card | None = None  # the card under the top one
        # The page plays an element's motion when it is new, so these number what may repeat.
        self.taps = self.tables = 0
        self._table: Table | None = None
        self._in_room = False

        for listener in (self.news.hear, self.controls.hear, self._hear):
            connection.subscribe(listener)

    @property
    def seat(self) -> int:
        """Whose menu is open, or -1 once they have gone. Seats shift, so it is kept by name."""
        names = [seat.name for seat in self.state.room.seats] if self.state.room else []
        return names.index(self.seat_name) if self.seat_name in names else -1

    def _send(self, request: Request) -> bool:
        sent = self.connection.try_send(request)
        self.acted = sent and isinstance(request, Action)
        return sent

    async def arrive(self, room: str | None, query: Container[str]) -> None:
        """The page's address says where it was, so arriving and coming back are the same."""
        self.wide = "wide" in query
        try:
            await self.connection.open()
        except (ClientError, Refusal) as error:
            self.ended = error
            return
        try:
            if room:
                watch = "watch" in query or "queue" in query
                self.tell(await enter_room(self.connection, self.launch, room, watch=watch))
            if "queue" in query and (here := self.state.room) and here.you is None:
                self.tell(await join_room(self.connection, Join(here.room, queue=True)))
        except (ClientError, Refusal) as error:
            self.notice = error_text(error)
        if not self.state.room:
            self.connection.try_send(ListRooms(follow=True))
        elif "chat" in query:
            self.dialog = Dialog.CHAT

    def tell(self, outcome: Outcome) -> None:
        if isinstance(outcome, NoSeat):
            self.dialog, self.no_seat = Dialog.NO_SEAT, outcome
        else:
            self.notice = paragraph(outcome_words(outcome)) or self.notice

    def _hear(self, update: Update) -> None:
        self.changed.set()
        with speaking(self.language):  # a phone shows too little of the log to leave these to it
            told = [line for line in self.news.latest() if line.kind in (Kind.RULES, Kind.NOTICE)]
            self.notice = paragraph(line.sentence() for line in told) or self.notice
        match update:
            case Closed(error):
                self.ended = error
            case Room() if not self._in_room:
                self._in_room, self.dialog = True, None
                self.news.muted.update(self.preferences.muted.get(update.room, ()))
            case Left():
                self._in_room, self.dialog = False, None
                self.connection.try_send(ListRooms(follow=True))
            case Room() if self._dialog_is_moot():
                self.dialog = None
            case Table():
                before, self._table = self._table, update
                self.tables += 1
                if not before or update.pile_count < before.pile_count:
                    self.covered = None
                elif update.pile_count > before.pile_count:
                    self.covered = before.top

    def _dialog_is_moot(self) -> bool:
        seat_gone = self.dialog is Dialog.SEAT and self.seat < 0
        return seat_gone or (self.dialog is Dialog.LEAVE and not self.state.in_game)
