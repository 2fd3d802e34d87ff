"""The table as it looks from one seat."""

from uno_protocol.cards import DRAW_FOUR, DRAW_TWO, FACE_OF, REVERSE, SHUFFLE_WILD, SKIP, Card
from uno_protocol.messages import Hand, Table
from uno_protocol.settings import Rules

DRAW_FACES = (DRAW_TWO, DRAW_FOUR)


class View:
    def __init__(self, rules: Rules, hand: Hand, table: Table) -> None:
        self.rules, self.hand, self.counts = rules, hand, table.counts
        self.cards_in_piles = table.draw_count + table.pile_count
        players = len(table.counts)
        ring = ((hand.seat + step * table.direction) % players for step in range(1, players))
        self.others = [seat for seat in ring if table.counts[seat]]  # in the order of play

    def is_partner(self, seat: int) -> bool:
        return self.rules.teams and self.rules.team_of(seat) == self.rules.team_of(self.hand.seat)

    def threat(self, seat: int) -> float:
        """1 for an opponent's last card and less for more cards; below 0 for a partner."""
        return (-1 if self.is_partner(seat) else 1) / self.counts[seat]

    def plays_after(self, card: Card) -> int:
        face = FACE_OF[card]
        if face not in (SKIP, REVERSE, *DRAW_FACES):
            return self.others[0]
        if len(self.others) == 1:
            return self.hand.seat
        return self.others[-1 if face == REVERSE else 1]

    def swap_target(self) -> int:
        return max(self.hand.targets, key=self._gain_from_swap)

    def cards_shed(self, card: Card) -> float:
        """How many fewer cards this side holds once the card has moved hands about."""
        left = len(self.hand.cards) - 1
        if card in self.hand.swaps:
            return self._gain_from_swap(self.swap_target())
        if left and card == SHUFFLE_WILD:
            return left - (sum(self.counts) - 1) / (len(self.others) + 1)
        if left and self.rules.seven_zero and FACE_OF[card] == "0":
            return left - self.counts[self.others[-1]]
        return 0

    def _gain_from_swap(self, seat: int) -> int:
        return 0 if self.is_partner(seat) else len(self.hand.cards) - 1 - self.counts[seat]
