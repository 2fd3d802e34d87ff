"""Chooses a card, a set, a colour or a target with the cursor, and tells the controls."""

from collections.abc import Callable, Sequence

from uno_client.net.connection import Update
from uno_client.net.state import State
from uno_client.play.available import Command
from uno_client.play.controls import Controls
from uno_client.play.draft import Need, held_cards
from uno_client.tui.table.input.keys import Gesture, Intent, answer_key, gesture_for
from uno_protocol.cards import WILD, Card, Color, color_of, sort_cards
from uno_protocol.messages import Hand, Suggestion


class Cursor:
    """Which card of the hand the player is pointing at."""

    def __init__(self) -> None:
        self.cards: list[Card] = []
        self.index = 0
        self._hand: Hand | None = None
        self._placed = False  # by the player, since the cards last changed

    @property
    def card(self) -> Card | None:
        return self.cards[self.index] if self.cards else None

    def follow(self, hand: Hand | None) -> None:
        """Stays on the same card as the hand changes, unless only other cards are playable."""
        if hand == self._hand:
            return
        before, self._hand = self.card, hand
        cards = sort_cards(hand.cards) if hand else []
        if cards != self.cards:
            self.cards, self._placed = cards, False
            kept = cards.index(before) if before in cards else self.index
            self.index = max(0, min(kept, len(cards) - 1))
        if not (hand and hand.playable):
            return
        if self.card not in hand.playable or not (color_of(cards[self.index]) or self._placed):
            # Wilds sort last, so they are the last resort.
            self.index = next(i for i, card in enumerate(cards) if card in hand.playable)

    def go_to(self, index: int) -> None:
        if self.cards:
            self.index, self._placed = index % len(self.cards), True

    def seek(self, direction: int, wanted: Callable[[int], bool]) -> bool:
        """Moves to the next wanted card in that direction. False if there is none."""
        for step in range(1, len(self.cards) + 1):
            index = (self.index + direction * step) % len(self.cards)
            if wanted(index):
                self.go_to(index)
                return True
        return False


class Chooser:
    def __init__(self, state: State, controls: Controls) -> None:
        self.cursor = Cursor()
        self.cursor.follow(state.hand)
        # The presenter sets these two from the layout of each picture.
        self.columns = 1  # the cards in a row of the hand
        self.seat_order: Sequence[int] = ()  # the seats in reading order
        self._state = state
        self._controls = controls
        self._pointed_at: tuple[tuple[object, ...], Color | int] = (), 0

    @property
    def answers(self) -> Sequence[Color | int]:
        """The colours or the seats that are being asked for."""
        draft = self._controls.draft
        if draft and draft.need is Need.TARGET:
            return [seat for seat in self.seat_order if seat in draft.hand.targets]
        return self._controls.colors

    @property
    def answer(self) -> Color | int | None:
        """The answer pointed at. Until the player moves, it is the suggested or likeliest one."""
        controls, table, answers = self._controls, self._state.table, self.answers
        if not (table and answers):
            return None
        asked_by, pointed_at = self._pointed_at
        if asked_by == self._question() and pointed_at in answers:  # each table counts moves anew
            return pointed_at
        advice, draft = controls.suggestion, controls.draft
        advised = (advice.color, advice.target) if advice else ()
        likeliest = controls.likeliest_color or (draft.likeliest_target(table) if draft else None)
        return next((each for each in advised if each in answers), likeliest)

    def _question(self) -> tuple[object, ...]:
        """A value that changes whenever a new question is asked."""
        draft, table = self._controls.draft, self._state.table
        return table and table.move, draft and tuple(draft.cards), draft and draft.need

    def hear(self, update: Update) -> None:
        self.cursor.follow(self._state.hand)
        if isinstance(update, Suggestion) and update.cards and update.cards[0] in self.cursor.cards:
            self.cursor.go_to(self.cursor.cards.index(update.cards[0]))

    def point_at_answer(self, gesture: Gesture) -> bool:
        """Points at the colour or target that the gesture names. False if it names none."""
        for index, answer in enumerate(self.answers):
            if gesture == gesture_for(answer_key(answer, index)):
                self._point_at(index)
                return True
        return False

    def _point_at(self, index: int) -> None:
        self._pointed_at = self._question(), self.answers[index % len(self.answers)]

    def do(self, gesture: Gesture, hand: Hand) -> bool:
        """Carries out the gesture. False if it means nothing just now."""
        if (answer := self.answer) is not None and (
            gesture.does is not Intent.CARD or not self._controls.draft
        ):
            return self._answer(gesture, answer)
        match gesture:
            case Intent.CONFIRM, _ if self._controls.draft:
                self._controls.do(Command.PLAY)
            case Intent.CONFIRM, _ if self.cursor.card:
                self._controls.play(self.cursor.card)
            case Intent.CARD, index if index < len(self.cursor.cards):
                card, before = self.cursor.cards[index], self.cursor.index
                self.cursor.go_to(index)
                # The first click on a Discard All only shows what would go with it.
                if index == before or not hand.takes.get(card):
                    self._click(card, hand)
            case Intent.GATHER, _ if self.cursor.card and hand.sets:
                self._toggle(self.cursor.card, quickly=True)
            case _:
                return self._move_cursor(gesture)
        return True

    def _answer(self, gesture: Gesture, answer: Color | int) -> bool:
        if gesture.does in (Intent.STEP, Intent.ROW, Intent.SEEK):
            self._point_at(self.answers.index(answer) + gesture.value)
        elif not (gesture.does is Intent.CONFIRM or self.point_at_answer(gesture)):
            return False
        elif isinstance(chosen := self.answer, int):
            self._controls.choose_target(chosen)
        elif chosen:
            self._controls.choose_color(chosen)
        return True

    def _click(self, card: Card, hand: Hand) -> None:
        """A card that can lead a set waits for the others; a second click plays it alone."""
        draft = self._controls.draft
        gathering = draft and draft.gathering
        alone = draft and draft.cards == [card] and self._is_laid(self.cursor.index)
        if alone or not (gathering or card in hand.sets):
            self._controls.play(card)
        else:
            self._toggle(card, quickly=False)

    def _toggle(self, card: Card, quickly: bool) -> None:
        """Adds a card to the set, or drops it. `quickly` also adds a sole partner, and moves on."""
        controls = self._controls
        if controls.draft and controls.draft.gathering and self._is_laid(self.cursor.index):
            controls.drop(card)
            return
        controls.add(card)
        if quickly and (draft := controls.draft) and not controls.complaint:
            held = held_cards(self._state, draft)
            self.cursor.seek(1, lambda index: held[index].playable)
            if len(draft.cards) == len(draft.joinable) == 1:
                controls.add(draft.joinable[0])

    def _is_laid(self, index: int) -> bool:
        return bool(held_cards(self._state, self._controls.draft)[index].order)

    def _suit_named(self, gesture: Gesture) -> str | None:
        suits = enumerate([*self._state.table.colors, WILD] if self._state.table else [])
        return {gesture_for(answer_key(suit, at)): suit for at, suit in suits}.get(gesture)

    def _move_cursor(self, gesture: Gesture) -> bool:
        """During a set, the cursor visits only the cards that are in it or can join it."""
        cursor, draft = self.cursor, self._controls.draft
        held = held_cards(self._state, draft)
        useful = [index for index, each in enumerate(held) if each.playable or each.order]
        allowed = useful if draft else range(len(held))
        match gesture:
            case Intent.STEP, direction:
                return cursor.seek(direction, allowed.__contains__)
            case Intent.ROW, direction if self.columns < len(held) and not draft:
                below = min(cursor.index + direction * self.columns, len(held) - 1)
                cursor.go_to(below if below >= 0 else cursor.index)
            case Intent.ROW | Intent.SEEK, direction:
                return cursor.seek(direction, useful.__contains__)
            case Intent.SUIT | Intent.NUMBER, _:
                suit = self._suit_named(gesture)
                return cursor.seek(1, lambda i: i in allowed and held[i].card[:1] == suit)
            case Intent.EDGE, index if allowed:
                cursor.go_to(allowed[index])
            case _:
                return False
        return True
