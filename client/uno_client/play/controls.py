"""From a player's command to a request. No rule is known here: the server's hints say it all."""

import time
from collections.abc import Callable, Sequence

from uno_client.net.connection import LineDown, Update
from uno_client.net.state import State
from uno_client.play.available import Command, is_away, may_call_early, request_for
from uno_client.play.draft import Draft, Need
from uno_client.play.guard import Area, Control, Guard
from uno_client.text.errors import refusal_text
from uno_client.text.i18n import N_, _
from uno_protocol.cards import Card, Color, color_of
from uno_protocol.events import Played
from uno_protocol.messages import Hand, Refused, Room, Shown, Suggestion, Table
from uno_protocol.refusals import MESSAGES, Code
from uno_protocol.requests import (
    Action,
    Back,
    CallUno,
    Catch,
    Challenge,
    Draw,
    NameColor,
    Pass,
    Request,
)

_SHOWN_SECONDS = 4.0  # a challenged hand stays this long, however fast the others then move

_ACTIONS: dict[Command, type[Action]] = {
    Command.DRAW: Draw,
    Command.PASS: Pass,
    Command.CHALLENGE: Challenge,
    Command.UNO: CallUno,
    Command.CATCH: Catch,
}
_MOVES = (Command.PLAY, Command.JUMP_IN, Command.DRAW, Command.PASS, Command.CHALLENGE)
_OF_ONE_MOVE = {*_MOVES, Command.CATCH, Area.ANSWERS}


class Controls:
    """Turns commands into requests for `send`, which returns False if the line is down.

    Every update must be passed to `hear`. A front end that may show an older table than `state`
    holds passes, with each command, the `move` that it showed.
    """

    def __init__(
        self,
        state: State,
        send: Callable[[Request], bool],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.draft: Draft | None = None
        self.uno_armed = False  # the call will go with the next play
        self.suggestion: Suggestion | None = None
        self.shown: Shown | None = None  # the hand that this player challenged
        self.guard = Guard(state, clock)
        self._complaint: Refused | str | None = None
        self._state = state
        self._send = send
        self._clock = clock
        self._move = state.table and state.table.move
        self._last_shown: Shown | None = None  # it is sent again after a drop
        self._shown_at = 0.0
        self._shown_move: int | None = None  # none until its table has come

    @property
    def owes_color(self) -> bool:
        """Whether a colour must be named, for a Roulette or for a wild that a Flip turned up."""
        state = self._state
        return bool(state.hand and "name_color" in state.hand.actions and not state.halted)

    @property
    def colors(self) -> Sequence[Color]:
        """The answers to `choose_color`, while it is asked for."""
        asked = self.owes_color or (self.draft and self.draft.need is Need.COLOR)
        return self._state.table.colors if asked and self._state.table else ()

    @property
    def likeliest_color(self) -> Color | None:
        held = [color_of(card) for card in self._state.hand.cards] if self._state.hand else []
        return max(self.colors, key=held.count, default=None)

    @property
    def question(self) -> str:
        if self.draft:
            return self.draft.question
        return _("Which colour?") if self.owes_color else ""

    @property
    def complaint(self) -> str | None:
        """Why the last command did nothing."""
        if isinstance(self._complaint, Refused):
            return refusal_text(self._complaint)
        return self._complaint and _(self._complaint)

    def complain(self, untranslated: str | None) -> None:
        self._complaint = untranslated

    def hear(self, update: Update) -> None:
        state = self._state
        self.guard.hear(update)
        match update:
            case Refused(Code.STALE) if self.guard.own_move:
                pass  # a key pressed twice did its work the first time
            case Refused():
                self._complaint = update
            case Room():
                self._complaint = None  # its cause, such as a pause, may be over
                if not state.table:  # the seats have changed, and the shown one may be gone
                    self.shown = None
            case Shown() if update != self._last_shown:
                self.shown = self._last_shown = update
                self._shown_at, self._shown_move = self._clock(), None
            case Suggestion(move) if move == self._move:
                self.suggestion = update
            case Table():
                self._hear_table(update)
        if isinstance(update, LineDown) or not state.hand or state.halted:
            self.draft = None
        if state.result or not (state.room and state.room.phase == "playing"):
            self.shown = self._last_shown = None
            self.uno_armed = False

    def _hear_table(self, table: Table) -> None:
        hand = self._state.hand
        if table.move != self._move:
            self._move = table.move
            self.draft = self.suggestion = self._complaint = None
        was_read = self._clock() - self._shown_at >= _SHOWN_SECONDS
        if self._shown_move is None:
            self._shown_move = table.move
        elif table.move != self._shown_move and (self.guard.own_move or was_read):
            self.shown = None
        if hand and self.draft and self.draft.hand.cards != hand.cards:
            self.draft = None  # caught meanwhile, which is no move
        if hand and self.uno_armed:
            if table.exposed == hand.seat:  # the call came just after the card, before this table
                self._send(CallUno(table.move))
            played = any(isinstance(e, Played) and e.seat == hand.seat for e in table.events)
            self.uno_armed = not (played or table.over) and may_call_early(self._state)

    def do(self, command: Command, move: int | None = None) -> None:
        """Carries out a command. `PLAY` plays the gathered set, or the card just drawn."""
        place, table, hand = self._state.place, self._state.table, self._state.hand
        if not (place and self._allows(command, move)):
            return
        if command in (Command.SIT, Command.QUEUE) and self._state.nameless:
            self.complain(N_("Type a name to play"))
        elif command is Command.TAKE_HOST and not _may_take_over(self._state):
            self.complain(N_("You can take over once everyone has waited a minute."))
        elif request := request_for(command, place):
            self._send(request)
        elif table and hand:
            self._act(command, table, hand)
        else:
            self.complain(MESSAGES[Code.NOT_SEATED if place.you is None else Code.NO_GAME])
        if command not in _MOVES:  # a second move is refused by its number
            self.guard.hold(command, Area.BUTTONS, Area.STEPS)

    def _act(self, command: Command, table: Table, hand: Hand) -> None:
        match command:
            case Command.PLAY if self.draft:
                self.draft.gathering = False
                self._go_on(self.draft)
            case Command.PLAY if hand.drawn:
                self._go_on(Draft(hand, [hand.drawn]))
            case Command.JUMP_IN if table.top and table.top in hand.playable:
                self._go_on(Draft(hand, [table.top]))
            case Command.JUMP_IN:
                self.complain(N_("You have no card to jump in with."))
            case Command.UNO if may_call_early(self._state):
                self.uno_armed = True
            case Command.UNO:
                self._send(CallUno(table.move))
            case _ if command in _ACTIONS:
                self._commit(_ACTIONS[command](table.move))

    def pick(self, card: Card, move: int | None = None) -> None:
        """Plays a tapped card, or gathers it if it joins a set or could take others with it."""
        if self._open_set() or self._can_lead(card):
            self.add(card, move)
        else:
            self.play(card, move)

    def submit(self, draft: Draft, *, uno: bool = False) -> None:
        """Sends a play that already has its colour and target, as a typed one does."""
        if self._allows(Command.PLAY, None):
            self._go_on(draft, uno=uno)

    def play(self, card: Card, move: int | None = None) -> None:
        """Plays this card alone: at once, or when it has what `draft.need` asks for."""
        if self._allows(Command.PLAY, move) and (hand := self._state.hand):
            self._go_on(Draft(hand, [card]))

    def add(self, card: Card, move: int | None = None) -> None:
        """Starts a set with this card, or lays it on top of the set so far.

        A Discard All is only picked up, so that what goes with it can be seen before `do(PLAY)`.
        """
        hand = self._state.hand
        if not (self._allows(Command.PLAY, move) and hand and self.guard.allows(("add", card))):
            return
        self.guard.hold(("drop", card), Area.BUTTONS)
        if draft := self._open_set():
            if card in draft.joinable:
                draft.cards.append(card)
            elif card in hand.no_finish and card in hand.sets.get(draft.cards[0], ()):
                self.complain(MESSAGES[Code.CANNOT_FINISH])
            else:
                self.complain(MESSAGES[Code.NOT_A_SET])
        elif self._can_lead(card):
            self.draft = Draft(hand, [card], gathering=True)
        else:
            self.complain(N_("No set can start with that card now."))

    def _open_set(self) -> Draft | None:
        """The draft, if it is a set that more cards can be added to."""
        draft = self.draft
        return draft if draft and draft.gathering and not draft.goes_with else None

    def _can_lead(self, card: Card) -> bool:
        hand = self._state.hand
        return bool(hand and (card in hand.sets or hand.takes.get(card)))

    def drop(self, card: Card, move: int | None = None) -> None:
        """Takes a card out of the set. If it was the first, another that can lead replaces it."""
        allowed = self._allows(Command.PLAY, move) and self.guard.allows(("drop", card))
        if allowed and (draft := self.draft) and card in draft.cards:
            self.guard.hold(("add", card), Area.BUTTONS)
            del draft.cards[-1 - draft.cards[::-1].index(card)]
            if first := next((each for each in draft.cards if each in draft.hand.sets), None):
                draft.cards.insert(0, draft.cards.pop(draft.cards.index(first)))
            else:
                self.draft = None

    def choose_color(self, color: Color, move: int | None = None) -> None:
        if not (self._allows(Area.ANSWERS, move) and color in self.colors and self._state.table):
            return
        if self.draft:
            self.draft.color = color
            self._go_on(self.draft)
        else:
            self._commit(NameColor(self._state.table.move, color))

    def choose_target(self, seat: int, move: int | None = None) -> None:
        draft = self.draft if self._allows(Area.ANSWERS, move) else None
        if draft and draft.need is Need.TARGET and seat in draft.hand.targets:
            draft.target = seat
            self._go_on(draft)

    def cancel(self) -> None:
        """Backs out of a half-made play; or else puts away a shown hand and a suggestion."""
        if self.draft or self.shown:  # other buttons take the place of Back and OK
            self.guard.hold(Area.BUTTONS)
            if self._state.hand and self._state.hand.drawn:  # one of them plays that card
                self.guard.hold(Area.CARDS)
        if not self.draft:
            self.shown = self.suggestion = None
        self.draft = self._complaint = None

    def _allows(self, control: Control, move: int | None) -> bool:
        """Whether a press counts. While a bot has the seat, any press only takes it back."""
        self._complaint = None
        if is_away(self._state):
            self._send(Back())
            return False
        stale = control in _OF_ONE_MOVE and move not in (None, self._move)
        if not stale and self.guard.allows(control):
            return True
        unexpected = not self.guard.own_move if stale else self.guard.surprised(control)
        if unexpected:
            self.complain(N_("The table changed just now. Look again."))
        return False

    def _go_on(self, draft: Draft, *, uno: bool = False) -> None:
        """Asks for what the draft still needs, or else sends it."""
        self.draft = draft
        if draft.need:
            self.guard.hold(Area.ANSWERS)
        else:
            assert self._state.table
            self.draft = None
            self.guard.hold(Area.BUTTONS)  # they take the place of its question
            self._commit(draft.request(self._state.table.move, uno=uno or self.uno_armed))

    def _commit(self, action: Action) -> None:
        if self._send(action):
            self.draft = self.shown = self._last_shown = None


def _may_take_over(state: State) -> bool:
    cup = state.tournament
    return cup.organising or cup.organiser_idle if cup else state.may_host
