"""The table as it looks from one seat, and the plays that are open to it."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from uno_protocol.cards import Card, Color, Kind, color_of
from uno_protocol.matching import stacking_on
from uno_protocol.messages import Hand, Table
from uno_protocol.settings import Rules

Laid: TypeAlias = tuple[Card, ...]  # the cards of one play, in order


def takes_a_turn(kind: Kind) -> bool:
    """Whether the card costs an opponent a turn, so that between two its player goes again."""
    return kind.skips or kind.skips_all or kind.reverses or kind.makes_draw


class View:
    def __init__(self, rules: Rules, hand: Hand, table: Table) -> None:
        self.rules, self.kinds, self.hand = rules, rules.kinds, hand
        self.deck, self.colors = rules.cards, table.colors
        self.counts, self.penalty = table.counts, table.penalty
        self.faces_penalty = bool(table.penalty or table.until)
        self.faces_roulette = table.naming and self.kinds[table.top or ""].roulette
        self.cards_in_piles = table.draw_count + table.pile_count
        players = len(table.counts)
        ring = ((hand.seat + step * table.direction) % players for step in range(1, players))
        self.others = [seat for seat in ring if table.counts[seat]]  # in the order of play

    def plays(self) -> Iterator[Laid]:
        """Each playable card alone, and each fullest set with every card that could top it."""
        hand = self.hand
        for lead in hand.playable:
            yield (lead,)
            mates = hand.sets.get(lead, [])
            most = len(hand.cards) - (lead in hand.no_finish)
            for top in dict.fromkeys(mates):
                between = mates.copy()
                between.remove(top)
                yield (lead, *between[: most - 2], top)

    def colors_after(self, laid: Laid) -> Sequence[Color | None]:
        """The colours that the play can leave in force; none if that is not up to its player."""
        kind = self.kinds[laid[0]]
        return self.colors if kind.asks_color else [None if kind.flips else color_of(laid[-1])]

    def longest_color(self) -> Color:
        return max(self.colors, key=[*map(color_of, self.hand.cards)].count)

    def shed_by(self, laid: Laid) -> Laid:
        """The cards laid, and those that a Discard All takes along."""
        return (*self.hand.takes.get(laid[0], ()), *laid)

    def left_after(self, laid: Laid) -> int:
        return len(self.hand.cards) - len(self.shed_by(laid))

    def backfires(self, laid: Laid) -> bool:
        """Between two, a Reverse +4 falls on its player, who needs another card to pass it on."""
        kind = self.kinds[laid[0]]
        if not (kind.reverses and kind.penalty and len(self.others) == 1 and self.left_after(laid)):
            return False
        answers = stacking_on(self.deck, self.rules.stacking, laid[0]) - {laid[0]}
        return answers.isdisjoint(self.hand.cards)

    def is_partner(self, seat: int) -> bool:
        return self.rules.teams and self.rules.team_of(seat) == self.rules.team_of(self.hand.seat)

    def threat(self, seat: int) -> float:
        """1 for an opponent's last card and less for more cards; below 0 for a partner."""
        return (-1 if self.is_partner(seat) else 1) / self.counts[seat]

    def next_after(self, laid: Laid) -> int:
        """The neighbour that the turn goes to first, who also gets any penalty."""
        return self.others[-1 if self.kinds[laid[0]].reverses and len(laid) % 2 else 0]

    def plays_after(self, laid: Laid) -> int:
        """Who is likely to lay the next card."""
        kind, alone = self.kinds[laid[0]], len(self.others) == 1
        if kind.skips_all:
            return self.hand.seat
        ring = self.others if self.next_after(laid) == self.others[0] else self.others[::-1]
        takes_turn = kind.makes_draw or self.penalty or (kind.reverses and alone)
        passed_over = len(laid) if kind.skips else bool(takes_turn)
        return ring[passed_over] if passed_over < len(ring) else self.hand.seat

    def hands_over_to_next(self, laid: Laid) -> bool:
        """Whether the next player gets what is left of this hand."""
        moves = self.kinds[laid[0]].moves_hands
        return moves == "rotate" or (moves == "swap" and self.swap_target() == self.others[0])

    def swap_target(self) -> int:
        """The opponent with the fewest cards; or a partner, if that would be a loss."""
        return max(self.hand.targets, key=lambda seat: self._gain_from_swap(seat, 1))

    def gain_from_moving(self, laid: Laid) -> float:
        """How many fewer cards this side holds for the hands that the play moves about."""
        left = self.left_after(laid)
        match self.kinds[laid[0]].moves_hands if left else None:
            case "swap":
                return self._gain_from_swap(self.swap_target(), len(laid))
            case "redeal":
                return left - (sum(self.counts) - 1) / (len(self.others) + 1)
            case "rotate":
                return left - self.counts[self.others[-1]]
        return 0

    def _gain_from_swap(self, seat: int, laid: int) -> int:
        return 0 if self.is_partner(seat) else len(self.hand.cards) - laid - self.counts[seat]
