"""What an attentive player remembers: the discards, and what each held card can still be.

These are beliefs. A player may draw while holding a match, so a play can prove them wrong.
"""

from collections.abc import Sequence
from itertools import pairwise

from uno_protocol.cards import Card, Color, color_of
from uno_protocol.events import (
    SIDES,
    Challenged,
    Discarded,
    Drew,
    Event,
    Played,
    Redealt,
    Rotated,
    Swapped,
)
from uno_protocol.matching import bluffing, matching, no_finish
from uno_protocol.messages import Hand, Table
from uno_protocol.settings import Rules
from uno_server.bots.odds import CardSet, Odds, card_sets


class Memory:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._deck = rules, rules.cards
        self._side = SIDES[0]
        self._sets, self._back_sets = (card_sets(self._deck.sides[end]) for end in (0, -1))
        self._hands: list[list[CardSet]] = []  # by seat: for each card held, what it can be
        self._backs: dict[int, list[CardSet]] = {}  # the same, for the hands' other side
        self._pile: list[Card] = []
        self._color: Color | None = None
        self._penalty = 0
        # Who made the latest play that can be a bluff, and the cards that would make it one.
        self._suspect: tuple[int, frozenset[Card]] | None = None

    def watch(self, table: Table) -> None:
        if self._hands:
            for event in table.events:
                self._note(event, table)
        self._agree_with(table)

    def _agree_with(self, table: Table) -> None:
        """Corrects the beliefs by the table, as after a refill, a Flip or joining in mid-round."""
        if table.side != self._side:
            self._turn_over(table)
        self._hands = self._hands or [[] for _ in table.counts]
        for seat, count in enumerate(table.counts):
            if len(self._hands[seat]) != count:
                self._hands[seat] = [self._sets.any] * count
        if table.top and self._pile[-1:] != [table.top]:
            self._pile.append(table.top)
        del self._pile[: max(0, len(self._pile) - table.pile_count)]
        self._color, self._penalty = table.color, table.penalty

    def know(self, seat: int, cards: list[Card]) -> None:
        """Notes that the seat holds these cards, and perhaps more that it has drawn since."""
        if self._hands:
            others = len(self._hands[seat]) - len(cards)
            self._hands[seat] = self._sets.each(cards) + [self._sets.any] * others

    def look_at(self, hand: Hand, table: Table) -> None:
        """Takes in what the seat is shown, even if it has watched nothing before."""
        self._agree_with(table)
        if self._deck.moves_hands:
            self.know(hand.seat, hand.cards)  # it may be someone else's hand next
        if hand.backs:  # they are the others' faces after the next Flip
            self._backs = dict(enumerate(map(self._back_sets.each, hand.backs)))

    def odds(self, own_cards: list[Card]) -> Odds:
        return Odds(self._sets, self._hands, self._sets.without(self._pile + own_cards))

    def could_have_bluffed(self, own_cards: list[Card]) -> float | None:
        """The chance that the latest suspect's hand held a match; None if its play was not seen."""
        return self.odds(own_cards).holds(*self._suspect) if self._suspect else None

    def _turn_over(self, table: Table) -> None:
        self._side, self._sets, self._back_sets = table.side, self._back_sets, self._sets
        faces = [self._backs.get(seat, []) for seat in range(len(table.counts))]
        self._hands, self._backs, self._pile = faces, dict(enumerate(self._hands)), []

    def _note(self, event: Event, table: Table) -> None:
        hands, sets = self._hands, self._sets
        match event:
            case Played(seat, card):
                if card in self._deck.bluff_cards:
                    test = self._rules.draw_four_test
                    self._suspect = seat, bluffing(self._deck, test, self._top(), self._color)
                self._lost(seat, [card])
                if self._deck.kinds[card].name in ("wild", "wild_draw") and not self._penalty:
                    self._had_only_wilds(seat)
                self._pile.append(card)
                self._color = color_of(card) or event.color
            case Discarded(seat, cards):
                self._lost(seat, cards)
                self._pile[-1:-1] = cards
            case Drew(seat, count):
                self._drew(event, still_on_turn=table.turn == seat)
                if self._backs.get(seat):
                    self._backs[seat] += [self._back_sets.any] * count
            case Challenged(target=target, returned=True):
                hands[target] += sets.each([self._pile.pop()])
                self._backs.pop(target, None)
            case Swapped(seat, target):
                hands[seat], hands[target], self._backs = hands[target], hands[seat], {}
            case Rotated(direction):
                seats = [seat for seat, count in enumerate(table.counts) if count][::direction]
                moving, self._backs = [hands[seat] for seat in seats], {}
                for seat, hand in zip(seats[1:] + seats[:1], moving, strict=True):
                    hands[seat] = hand
            case Redealt():
                self._hands = [[sets.any] * count for count in table.counts]

    def _top(self) -> Card | None:
        return self._pile[-1] if self._pile else None

    def _lost(self, seat: int, cards: Sequence[Card]) -> None:
        hand = self._hands[seat]
        for card in self._sets.each(cards):
            if fitting := [guess for guess in hand if guess & card]:
                hand.remove(gone := min(fitting, key=int.bit_count))
                # Another guess may have been the card played, and this one the card that stays.
                hand[:] = [guess | gone if guess & card else guess for guess in hand]
            else:
                hand[:] = [self._sets.any] * (len(hand) - 1)
            if backs := self._backs.get(seat):
                # Any one of them went, so each that is left is itself or its neighbour.
                backs[:] = [back | neighbor for back, neighbor in pairwise(backs)]

    def _had_only_wilds(self, seat: int) -> None:
        """Assumes that the seat held no match, as most players save a wild until nothing fits."""
        colored = matching(self._deck, self._top(), self._color) - self._deck.wilds
        if self._deck.takes_color:  # it may match, and yet be no card to finish on
            colored -= no_finish(self._deck, self._rules.last_card)
        others = ~self._sets.all_copies(colored) if self._color else self._sets.any
        self._hands[seat] = [guess & others or guess for guess in self._hands[seat]]

    def _drew(self, drew: Drew, *, still_on_turn: bool) -> None:
        held, sets, rules = self._hands[drew.seat], self._sets, self._rules
        if drew.reason != "turn":
            held += sets.each(drew.cards) or [sets.any] * drew.count
            return
        matches = sets.all_copies(matching(self._deck, self._top(), self._color))
        misses = sets.any & ~matches
        if len(held) == 1 or self._deck.takes_color:
            # It may match, and yet be no card to finish on.
            misses |= sets.all_copies(no_finish(self._deck, rules.last_card))
        hand = [guess & misses or guess for guess in held] + [misses] * drew.count
        if still_on_turn:
            hand[-1] = matches
        elif drew.count and rules.after_draw == "turn_ends":
            hand[-1] = matches if rules.draw_to_match else sets.any
        self._hands[drew.seat] = hand
