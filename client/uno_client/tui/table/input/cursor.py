"""Which card of the hand the player is pointing at."""

from collections.abc import Callable

from uno_protocol.cards import Card, color_of, sort_cards
from uno_protocol.messages import Hand


class Cursor:
    def __init__(self) -> None:
        self.cards: list[Card] = []
        self.index = 0
        self._hand: Hand | None = None
        self._placed = False  # by the player, since the cards last changed

    @property
    def card(self) -> Card | None:
        return self.cards[self.index] if self.cards else None

    def follow(self, hand: Hand | None) -> None:
        """Stays on its card; goes to a playable one as soon as there is one."""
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
