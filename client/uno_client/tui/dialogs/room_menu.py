"""`m`: what a player can do about the room itself, at the table and in the waiting room alike."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.message import Message

from uno_client.play.available import Command, changeable_settings, next_steps, room_menu
from uno_client.play.client import Client
from uno_client.play.people import person_menu, seat_returns
from uno_client.play.room_setup import RoomChoices
from uno_client.text.i18n import _
from uno_client.text.prompts import room_title
from uno_client.text.returning import return_login
from uno_client.text.safe import safe
from uno_client.text.tournaments import tournament_title
from uno_client.tui import messages
from uno_client.tui.dialogs.dialog import Dialog
from uno_client.tui.widgets.drawing import Words, paragraphs, set_title
from uno_client.tui.widgets.menu import Menu, Row, setting_row


class RoomMenu(Dialog[Message]):
    """Has no shortcut keys and starts on Back, as a slowly typed word may have opened it."""

    def __init__(self, client: Client) -> None:
        super().__init__("")
        self._state = client.state
        self._words = Words(id="words")
        self._menu = Menu([Row("", id="back")])

    def body(self) -> ComposeResult:
        yield from (self._words, self._menu)

    def on_mount(self) -> None:
        self.on_updated()

    def on_updated(self) -> None:
        state = self._state
        if cup := state.tournament:
            set_title(self.frame, tournament_title(cup))
            leader = _("{name} is the organiser.").format(name=safe(cup.organiser))
            leader = _("You are the organiser.") if cup.organising else leader
        elif (room := state.room) and room.host is not None:
            set_title(self.frame, room_title(state, room))
            leader = _("{name} is the host.").format(name=safe(room.seats[room.host].name))
            leader = _("You are the host.") if state.is_host else leader
        else:
            return
        self._words.update(*paragraphs("\n".join([leader, *return_login()])))
        self._menu.show(list(self._rows()))

    def _rows(self) -> Iterator[Row]:
        def row(label: str, message: Message) -> Row:
            return Row(label, partial(self.answer, message))

        state = self._state
        steps = (one for one in next_steps(state) if one.command in (Command.RESUME, Command.QUEUE))
        offers = [*seat_returns(state), *steps, *room_menu(state)]
        yield from (row(one.words, messages.TakeOffer(one)) for one in offers if not one.warning)
        for name in ("bot_delay_ms",) if state.solo else ("turn_seconds", "bot_delay_ms"):
            if state.room and name in changeable_settings(state):
                yield setting_row(name, RoomChoices.of(state.room), self.post_message)
        yield row(_("Players"), messages.ShowSeatMenu())
        own = person_menu(state, state.my_name)
        yield from (row(o.words, messages.TakeOffer(o)) for o in own if o.command is Command.RENAME)
        if not state.solo:
            yield row(_("Invite friends"), messages.ShowView("invitation"))
        if state.tournament and state.room:
            yield row(_("Ranking"), messages.ShowView("ranking"))
        if state.room:
            yield row(_("Score sheet"), messages.ShowView("scores"))
            yield row(_("Log and chat"), messages.ShowView("log"))
        yield from (row(one.words, messages.TakeOffer(one)) for one in offers if one.warning)
        yield Row(_("Back"), self.action_close, id="back")
