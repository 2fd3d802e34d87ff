"""From a player's command to a request. No rule is known here: the server's hints say it all."""

from collections.abc import Callable

from uno_client.net.connection import LineDown, Update
from uno_client.net.state import State
from uno_client.text.errors import refusal_text
from uno_client.text.i18n import _
from uno_client.tui.table.choice import Choice
from uno_client.tui.table.commands import SUITS, Command
from uno_client.tui.table.cursor import Cursor
from uno_client.tui.table.guard import Guard
from uno_protocol.cards import COLORS, Card, Color
from uno_protocol.events import Challenged
from uno_protocol.messages import Hand, Refused, Shown, Table
from uno_protocol.refusals import Code
from uno_protocol.requests import (
    Action,
    Back,
    CallUno,
    Catch,
    Challenge,
    Draw,
    Join,
    Pass,
    Play,
    Request,
    Start,
)

_PLAIN_ACTIONS: dict[str, type[Action]] = {
    "draw": Draw,
    "pass": Pass,
    "challenge": Challenge,
    "catch": Catch,
}


class Controls:
    def __init__(
        self, state: State, send: Callable[[Request], bool], clock: Callable[[], float]
    ) -> None:
        self.cursor = Cursor()
        self.choice: Choice | None = None
        self.uno_armed = False
        self.complaint: str | None = None  # why the last command did nothing
        self.shown: Shown | None = None
        self.verdict: Challenged | None = None
        self.guard = Guard(state, clock)
        self._state = state
        self._send = send
        self._move = state.table and state.table.move
        self.cursor.follow(state.hand, state.my_turn)

    @property
    def away(self) -> bool:
        room = self._state.room
        seated = room and room.you is not None and room.seats[room.you]
        return bool(seated and seated.away and not self._state.result)

    @property
    def may_start(self) -> bool:
        room = self._state.room
        return bool(room and room.you is not None and (room.you == room.host or room.host_idle))

    def hear(self, update: Update) -> None:
        state = self._state
        self.guard.hear(update)
        self.cursor.follow(state.hand, state.my_turn)
        match update:
            case Refused(Code.STALE) if self.guard.own_move:
                pass  # a key pressed twice did its work the first time
            case Refused():
                self.complaint = refusal_text(update)
            case Shown():
                self.shown = update
            case Table():
                self._hear_table(update)
        if isinstance(update, LineDown) or not state.hand:
            self.choice = None
        if state.result or not state.hand:  # seats may shift before the next deal
            self.shown = self.verdict = None

    def _hear_table(self, table: Table) -> None:
        hand = self._state.hand
        if table.move != self._move:
            self._move, self.choice, self.complaint = table.move, None, None
        for event in table.events:
            if isinstance(event, Challenged) and hand and event.seat == hand.seat:
                self.verdict = event
        if hand and self.uno_armed and table.exposed == hand.seat:
            self._send(CallUno(table.move))  # `u` came just after the card, before this table
        self.uno_armed &= bool(hand and len(hand.cards) == 2 and not table.over)

    def obey(self, command: Command, columns: int) -> None:
        """`columns` is how many cards make a row of the hand."""
        state = self._state
        self.complaint = None
        if self.away:
            self._send(Back())
        elif not self.guard.allows(command):
            if self.guard.overtaken:
                self.complaint = _("The table changed just now. Look again.")
        elif command.name == "queue" and state.room and state.room.you is None:
            self._send(Join(state.room.room, queue=True))
        elif state.result:
            if command.name == "confirm" and self.may_start:
                self._send(Start())
        elif state.table and state.hand:
            if self.choice and self._choose(command, self.choice):
                return
            self._point(command, state.hand, columns)
            self._act(command, state.hand, state.table)

    def _choose(self, command: Command, choice: Choice) -> bool:
        """False for a command that has nothing to do with the choice."""
        match command:
            case ("step" | "row" | "seek", direction):
                choice.index = (choice.index + direction) % choice.size
            case ("confirm", _):
                self._answer(choice, choice.index)
            case ("suit", index):
                if not choice.targets and index < len(COLORS):
                    self._answer(choice, index)
            case ("number", number) if number <= len(choice.targets):
                self._answer(choice, number - 1)
            case ("cancel", _):
                self.choice = None
            case _:
                return False
        return True

    def _answer(self, choice: Choice, index: int) -> None:
        if choice.targets:
            self._play(choice.card, target=choice.targets[index])
        else:
            self._play(choice.card, color=COLORS[index])

    def _point(self, command: Command, hand: Hand, columns: int) -> None:
        cursor = self.cursor
        match command:
            case ("step", direction):
                cursor.go_to(cursor.index + direction)
            case ("row", direction) if columns < len(cursor.cards):
                below = min(cursor.index + direction * columns, len(cursor.cards) - 1)
                cursor.go_to(below if below >= 0 else cursor.index)
            case ("row" | "seek", direction):
                cursor.seek(direction, lambda card: card in hand.playable)
            case ("suit", index):
                cursor.seek(1, lambda card: card[0] == SUITS[index])
            case ("card" | "end", index):
                cursor.go_to(index)

    def _act(self, command: Command, hand: Hand, table: Table) -> None:
        match command.name:
            case "confirm" | "card" if self.cursor.card:
                self._pick(self.cursor.card, hand, table)
            case "jump" if table.top and table.top in hand.playable:
                self.cursor.go_to(self.cursor.cards.index(table.top))
                self._pick(table.top, hand, table)
            case "jump":
                self.complaint = _("You have no card to jump in with.")
            case "uno" if len(hand.cards) == 2 and self._calls_uno():
                self.uno_armed = True
            case "uno":
                self._send(CallUno(table.move))
            case "cancel":
                self.shown = self.verdict = None
            case name if name in _PLAIN_ACTIONS:
                self._commit(_PLAIN_ACTIONS[name](table.move))

    def _calls_uno(self) -> bool:
        return bool(self._state.room and self._state.room.rules.uno_call)

    def _pick(self, card: Card, hand: Hand, table: Table) -> None:
        self.choice = Choice.needed_for(card, hand, table)
        if not self.choice:
            self._play(card, target=hand.targets[0] if card in hand.swaps else None)

    def _play(self, card: Card, color: Color | None = None, target: int | None = None) -> None:
        assert self._state.table
        self._commit(Play(self._state.table.move, card, color, target, self.uno_armed))

    def _commit(self, action: Action) -> None:
        if self._send(action):
            self.choice = self.shown = self.verdict = None
