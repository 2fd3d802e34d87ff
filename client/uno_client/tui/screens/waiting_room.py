"""Before the deal and between rounds: who is here, by which rules, and the way to start."""

import time
from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.content import Content

from uno_client.play.available import Offer, changeable_settings, may_add_bot, next_steps
from uno_client.play.client import Client
from uno_client.play.log import SPEECH_SECONDS
from uno_client.play.people import seat_returns
from uno_client.play.room_setup import RoomChoices
from uno_client.text.i18n import N_, _
from uno_client.text.joining import listed
from uno_client.text.prompts import room_title, what_now
from uno_client.text.safe import safe
from uno_client.text.seats import watcher_status
from uno_client.text.settings import LEVELS, level_label, room_sentence
from uno_client.tui.dialogs.invitation import InvitationLines
from uno_client.tui.dialogs.question import Choice, Option
from uno_client.tui.messages import LeaveRoom, ShowSeatMenu, TakeOffer, Updated
from uno_client.tui.screens.page import OPTIONS, Page
from uno_client.tui.screens.rules_panel import RulesPanel
from uno_client.tui.table.input.keys import LETTERS
from uno_client.tui.widgets.chat_panel import ChatPanel
from uno_client.tui.widgets.drawing import MUTED, Drawing, centered, clickable, dotted, wrap
from uno_client.tui.widgets.menu import Buttons, Row
from uno_client.tui.widgets.seats import SEAT_KEYS, draw_seats
from uno_client.tui.word_watch import WORD_SECONDS, WordWatch, key_of
from uno_protocol.messages import Chat, Reaction, Room, Watcher
from uno_protocol.requests import AddBot, Join


class WaitingRoom(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "step('s')", N_("Start the game"), show=False),
        Binding("r", "step('r')", N_("I am ready"), show=False),
        Binding("n", "step('n')", N_("Sit down and play"), show=False),
        Binding("a", "step('a')", N_("as host: give a seat back to its player"), show=False),
        Binding("1", "seat(0)", N_("that seat's menu"), key_display="1-0", show=False),
        *(Binding(key, f"seat({index})") for index, key in enumerate(SEAT_KEYS) if index),
        Binding("b", "add_bot", N_("add bot")),
        Binding("p", "players", N_("players"), show=False),
        Binding("m", "show('room menu')", N_("room")),
        Binding("i", "show('invitation')", N_("invite")),
        Binding("t", "chat", N_("chat")),
        Binding("e", "show('phrases')", N_("phrases")),
        Binding("f", "show('scores')", N_("scores")),
        Binding("l", "show('log')", N_("log"), show=False),
        Binding("escape", "show('result')", N_("result"), key_display=N_("esc")),
        OPTIONS,
        Binding("q", "leave", N_("leave")),
    ]

    def __init__(self, client: Client, room: Room) -> None:
        super().__init__(client)
        self._state = client.state
        self._room = room
        self._seats = Drawing(self._draw_seats, self.action_seat)
        self._buttons = Buttons()
        self._rules = RulesPanel(client.launch, RoomChoices.of(room), solo=self._state.solo)
        self._chat = ChatPanel(client)
        self.words = WordWatch()
        self._waiting: str | None = None  # the action of a key, which is run unless a word follows

    def body(self) -> ComposeResult:
        yield from (InvitationLines(self.client), self._seats)
        yield from (Drawing(self._draw_status, self.action_players), self._buttons)
        yield Container(self._rules, self._chat, id="panels")

    def heading(self) -> str:
        room, title = self._room, room_title(self._state, self._room)
        if self._state.solo:
            return title
        return dotted(
            title,
            f"{len(room.seats)}/{room.options.max_players}",
            _("locked") * room.locked,
            _("private") * room.options.private,
            _("{count} watching").format(count=room.spectators) * bool(room.spectators),
        )

    def hints(self) -> list[tuple[str, str, str]]:
        if self.focused is self._chat.input:
            return [("enter", _("enter"), _("send")), ("escape", _("esc"), _("stop typing"))]
        return super().hints()

    def redraw(self) -> None:
        before, room = self._room, self._state.room or self._room
        self._room = room
        if len(room.seats) > len(before.seats):  # a notice that the room is empty is out of date
            self.app.clear_notifications()
        buttons = [self._button(offer) for offer in self._steps()]
        self._buttons.show(buttons)
        self._rules.show(
            RoomChoices.of(room), changeable_settings(self._state), room_sentence(room)
        )
        self._chat.redraw()
        super().redraw()

    def _steps(self) -> list[Offer]:
        return next_steps(self._state) + seat_returns(self._state)[:1]

    def _draw_status(self, width: int) -> list[Content]:
        """Who is watching, by name, and what the deal waits for."""
        watchers = [
            clickable(Content.assemble(safe(one.name), (f" ({_about(one)})", MUTED)), one.name)
            for one in self._room.watchers
        ]
        lines = wrap(Content("  ").join(watchers), width, most=2) if watchers else []
        style = "bold $error" if self._room.no_deal and len(self._room.seats) > 1 else MUTED
        lines += wrap(Content.styled(what_now(self._state), style), width)
        return [centered(line, width) for line in lines]

    def action_players(self, name: str | None = None) -> None:
        self.post_message(ShowSeatMenu(name))

    def _button(self, offer: Offer) -> Row:
        key = LETTERS.get(offer.command, "")
        return Row(offer.words, lambda: self.post_message(TakeOffer(offer)), key, id=key)

    def _draw_seats(self, width: int) -> list[Content]:
        if not (room := self._state.room):  # the lobby is on its way
            return []
        said, may_add = self.client.news.said_lately(), may_add_bot(self._state)
        return draw_seats(self._state, room, said, width, large=self.roomy, may_add=may_add)

    def on_updated(self, message: Updated) -> None:
        if isinstance(message.update, Chat | Reaction):
            self.set_timer(SPEECH_SECONDS + 0.1, self._seats.redraw)

    def on_descendant_focus(self) -> None:
        super().redraw()  # the bottom line has other keys while typing

    def on_input_blurred(self) -> None:
        if self.focused is None:
            self.set_focus(self._buttons)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        state = self._state
        if action == "step":
            return any((row.key,) == parameters for row in self._buttons.rows)
        needs: dict[object, bool] = {
            ("add_bot", ()): may_add_bot(state),
            ("show", ("invitation",)): not state.solo,
            ("show", ("scores",)): bool(state.sheet and state.sheet.rows),
            ("show", ("result",)): state.result is not None,
        }
        return needs.get((action, parameters), True)

    def take_text(self, text: str) -> bool:
        """Types pasted or non-Latin text into the chat, the only place it can be meant for."""
        self.action_chat()
        self._chat.input.insert_text_at_cursor(text)
        return True

    def on_key(self, event: events.Key) -> None:
        """As at the table, a word typed without `t` is chat, and neither deals nor leaves."""
        key, bound = key_of(event), self.active_bindings.get(event.key)
        waiting, self._waiting = self._waiting, None
        word = self.words.hear(key, not bound, time.monotonic())
        if word or (event.is_printable and key.isalpha() and not bound):
            self.take_text(word or key)
        elif bound and key in ("s", "q", "a", "n"):
            self._waiting = bound.binding.action
            self.set_timer(WORD_SECONDS, self._stop_waiting)
        elif waiting and key == "enter":
            self.call_next(self.run_action, waiting)
        else:
            return
        event.prevent_default().stop()

    async def _stop_waiting(self) -> None:
        waiting, self._waiting = self._waiting, None
        if waiting:
            await self.run_action(waiting)

    def on_screen_resume(self) -> None:
        self.words.forget()

    def action_chat(self) -> None:
        self.words.forget()
        self.set_focus(self._chat.input)

    def action_leave(self) -> None:
        self.post_message(LeaveRoom())

    def action_step(self, key: str) -> None:
        self._buttons.press(key)

    def action_seat(self, index: int) -> None:
        if index < len(self._room.seats):
            self.post_message(ShowSeatMenu(self._room.seats[index].name))
        elif may_add_bot(self._state):
            self.action_add_bot()
        elif self._room.you is None:
            self.client.send(Join(self._room.room))

    @work
    async def action_add_bot(self) -> None:
        levels = enumerate(LEVELS, 1)
        options = [Option(level_label(level), level, str(number)) for number, level in levels]
        choice = Choice(_("Add a bot"), _("How well should it play?"), options, first=1)
        if level := await self.app.push_screen_wait(choice):
            self.client.send(AddBot(level))


def _about(watcher: Watcher) -> str:
    return listed(fact.words for fact in watcher_status(watcher))
