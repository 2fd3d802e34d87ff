"""Routes each key and click to the controls, the chooser or the screen."""

from collections.abc import Callable
from typing import NamedTuple

from uno_client.net.connection import Update
from uno_client.net.state import State
from uno_client.play.available import Command, is_away, moves, next_steps, room_menu
from uno_client.play.controls import Controls
from uno_client.play.people import seat_returns
from uno_client.text.i18n import N_
from uno_client.tui.table.input.chooser import Chooser
from uno_client.tui.table.input.keys import NOTHING, VIEWS, Gesture, Intent, gesture_for
from uno_client.tui.word_watch import WORD_SECONDS, WordWatch
from uno_protocol.messages import Refused
from uno_protocol.refusals import Code

_HARMLESS = (Command.UNO, Command.CATCH, Command.SUGGEST)
_FOR_THE_SCREEN = (*VIEWS, Intent.CHAT, Intent.SEAT, Intent.SCROLL, Intent.LEAVE, Command.GIVE_SEAT)
_FOR_THE_SCREEN_AT_A_RESULT = (*_FOR_THE_SCREEN, Intent.ROW, Intent.STEP, Intent.SEATS)
_ANSWER_SECONDS = 5  # after which a player who was asked for a colour may have turned to chat
_CHAT_REFUSALS = (Code.CHAT_TOO_FAST, Code.BAD_CHAT, Code.RATE_LIMITED)


class Waiting(NamedTuple):
    """A letter that would make a move, held back until it is clear that it begins no word."""

    gesture: Gesture
    move: int | None
    until: float


class Keyboard:
    """Calls `hand_over` with gestures that the screen handles, and `chat` with a word's start."""

    def __init__(
        self,
        state: State,
        controls: Controls,
        clock: Callable[[], float],
        hand_over: Callable[[Gesture], object],
        chat: Callable[[str], object],
    ) -> None:
        self.chooser = Chooser(state, controls)
        self.words = WordWatch()
        self.waiting: Waiting | None = None
        self._state = state
        self._controls = controls
        self._clock = clock
        self._hand_over = hand_over
        self._chat = chat
        self._acted_at = 0.0
        self._chatting = False  # the latest keys were the start of a word

    def hear(self, update: Update) -> None:
        self.chooser.hear(update)
        # The word's first letter may have gone to the server as a move that was not on offer.
        if self._chatting and isinstance(update, Refused) and update.code not in _CHAT_REFUSALS:
            self._controls.complain(None)

    def press(self, key: str) -> None:
        """`key` is a character or a key's name."""
        self.tick()
        state, now = self._state, self._clock()
        offers = moves(state) + next_steps(state) + room_menu(state) + seat_returns(state)
        offered = [offer.command for offer in offers]
        gesture = gesture_for(key, [*offered, Command.START] if state.result else offered)
        if self._is_unused(gesture, offered):
            gesture = NOTHING
        asked = bool(self.chooser.answers) and now - self._acted_at < _ANSWER_SECONDS
        if word := self.words.hear(key, gesture == NOTHING, now):
            self.take_word(word)
        elif asked and self.chooser.point_at_answer(gesture):
            if self._controls.draft:  # the player asked for the question, and names the answer
                self._controls.guard.release()
            self.do(gesture)
            self.words.forget()
        elif key == "p" and "P" in self.chooser.answers:  # it would keep the wild, and end the turn
            self._controls.complain(N_("Name the colour by its number."))
        elif len(key) == 1 and self._must_wait(gesture, offered):
            self._controls.complain(None)
            shown = state.table.move if state.table else None
            move = self.waiting.move if self.waiting else shown
            self.waiting = Waiting(gesture, move, now + WORD_SECONDS)
        elif self.waiting and key == " ":
            self.waiting = self.waiting._replace(until=now + WORD_SECONDS)
        else:
            self.do(gesture)
        # A call or a card added to a set is deliberate, so a letter straight after is no word.
        called = gesture.does is Command.UNO and Command.UNO in offered
        draft = self._controls.draft
        if called or (gesture.does is Intent.GATHER and draft and draft.gathering):
            self.words.forget()

    def _is_unused(self, gesture: Gesture, offered: list[Command]) -> bool:
        """The keys for backs and for giving a seat are mere letters at a table without them."""
        if gesture.does is Intent.BACKS:
            return not (self._state.hand and self._state.hand.backs)
        return gesture.does is Command.GIVE_SEAT and gesture.does not in offered

    def take_word(self, word: str) -> None:
        self.waiting, self._chatting = None, True
        self._controls.complain(None)
        self._chat(word)

    def tick(self) -> None:
        if self.waiting and self._clock() >= self.waiting.until:
            self._stop_waiting()

    def do(self, gesture: Gesture) -> None:
        """Carries out the gesture. If a letter is waiting, Enter only hurries it; Esc drops it."""
        if self.waiting and gesture.does is Intent.CANCEL:
            self.waiting = None
        elif not (self._stop_waiting() and gesture.does is Intent.CONFIRM):
            self._carry_out(gesture)

    def _must_wait(self, gesture: Gesture, offered: list[Command]) -> bool:
        """Whether to hold a letter back: only if what it does is final, and is not forced."""
        state, hand = self._state, self._state.hand
        match gesture.does:
            case _ if is_away(state):
                return False
            case Command.DRAW if hand and not hand.playable and list(hand.actions) == ["draw"]:
                return False
            case Command.PASS if Command.PASS in offered:
                return True  # by which time the drawn card has been in view for long enough
            case Command() as command:
                risky = command in offered and command not in _HARMLESS
                return risky and self._controls.guard.allows(command)
            case Intent.LEAVE:
                return not state.committed  # a committed player is asked to confirm anyway
            case Intent.SEATS:
                return state.result is not None
        return self.chooser.point_at_answer(gesture)

    def _stop_waiting(self) -> bool:
        """Carries out the letter that is waiting. False if there is none."""
        waiting, self.waiting = self.waiting, None
        if waiting:
            self._carry_out(waiting.gesture, waiting.move)
        return bool(waiting)

    def _carry_out(self, gesture: Gesture, move: int | None = None) -> None:
        state, controls = self._state, self._controls
        self._acted_at, self._chatting = self._clock(), False
        controls.complain(None)
        for_the_screen = _FOR_THE_SCREEN_AT_A_RESULT if state.result else _FOR_THE_SCREEN
        if gesture.does in for_the_screen or (gesture.does is Intent.SEATS and state.tournament):
            self._hand_over(gesture)
        elif is_away(state):
            controls.do(Command.BACK)
        elif isinstance(gesture.does, Command):
            controls.do(gesture.does, move)
        elif gesture.does is Intent.CANCEL:
            controls.cancel()
        elif state.result and gesture.does is Intent.CONFIRM and (steps := next_steps(state)):
            first = steps[0].command  # a second Enter doesn't take the first back
            controls.do(Command.READY if first is Command.NOT_READY else first)
        elif state.result or not (state.hand and self.chooser.do(gesture, state.hand)):
            controls.complain(N_("That key does nothing now. t chats, and ? lists the keys."))
