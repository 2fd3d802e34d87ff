"""What an attentive player remembers: the discards, and what each held card can still be.

These are beliefs. A player may draw while holding a match, so a play can prove them wrong.
"""

from collections import Counter

from uno_protocol.cards import Card, Color, color_of
from uno_protocol.events import Challenged, Drew, Event, Played, Redealt, Rotated, Swapped
from uno_protocol.matching import bluffing, matching, no_finish
from uno_protocol.messages import Table
from uno_protocol.settings import Rules
from uno_server.bots.card_sets import CardSet, CardSets, card_sets


class Odds:
    """The chances at one moment, with every card that is out of sight equally likely."""

    def __init__(self, sets: CardSets, hands: list[list[CardSet]], unseen: CardSet) -> None:
        self.sets, self._unseen = sets, unseen
        self._hands = [
            [
                (pool, pool.bit_count(), count)
                for guess, count in Counter(hand).items()
                if (pool := guess & unseen)
            ]
            for hand in hands
        ]

    def share(self, cards: CardSet) -> float:
        """The part of all unseen cards that these make up."""
        return (cards & self._unseen).bit_count() / (self._unseen.bit_count() or 1)

    def holds(self, seat: int, cards: CardSet) -> float:
        """The chance that the seat holds at least one of these."""
        none = 1.0
        for pool, size, count in self._hands[seat]:
            none *= (1 - (pool & cards).bit_count() / size) ** count
        return 1 - none


class Memory:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._deck = rules, rules.cards
        self._sets = card_sets(self._deck.sides[0])
        self._hands: list[list[CardSet]] = []  # by seat: for each card held, what it can be
        self._pile: list[Card] = []
        self._color: Color | None = None
        # Who played the latest W+4, and the cards that would have made it a bluff.
        self._four: tuple[int, CardSet] | None = None

    def watch(self, table: Table) -> None:
        if self._hands:
            for event in table.events:
                self._note(event, table)
        self.agree_with(table)

    def agree_with(self, table: Table) -> None:
        """The table has the last word, which covers a refill and joining in mid-round."""
        self._hands = self._hands or [[] for _ in table.counts]
        for seat, count in enumerate(table.counts):
            if len(self._hands[seat]) != count:
                self._hands[seat] = [self._sets.any] * count
        if table.top and self._pile[-1:] != [table.top]:
            self._pile.append(table.top)
        del self._pile[: max(0, len(self._pile) - table.pile_count)]
        self._color = table.color

    def know(self, seat: int, cards: list[Card]) -> None:
        """The seat holds these, and perhaps more that it has drawn since."""
        if self._hands:
            others = len(self._hands[seat]) - len(cards)
            self._hands[seat] = [self._sets.only[card] for card in cards] + [
                self._sets.any
            ] * others

    def odds(self, own_cards: list[Card]) -> Odds:
        return Odds(self._sets, self._hands, self._sets.without(self._pile + own_cards))

    def could_have_bluffed(self, own_cards: list[Card]) -> float | None:
        """The chance that the latest W+4 came from a hand with a match; None if it went unseen."""
        return self.odds(own_cards).holds(*self._four) if self._four else None

    def _note(self, event: Event, table: Table) -> None:
        hands = self._hands
        match event:
            case Played(seat, card):
                self._played(seat, card)
                self._color = color_of(card) or event.color
            case Drew(seat, count, "turn"):
                self._drew_on_turn(seat, count, still_on_turn=table.turn == seat)
            case Drew(seat, count):
                hands[seat] += [self._sets.any] * count
            case Challenged(target=target, returned=True):
                hands[target].append(self._sets.only[self._pile.pop()])
            case Swapped(seat, target):
                hands[seat], hands[target] = hands[target], hands[seat]
            case Rotated(direction):
                seats = [seat for seat, count in enumerate(table.counts) if count][::direction]
                moving = [hands[seat] for seat in seats]
                for seat, hand in zip(seats[1:] + seats[:1], moving, strict=True):
                    hands[seat] = hand
            case Redealt():
                self._hands = [[self._sets.any] * count for count in table.counts]

    def _top(self) -> Card | None:
        return self._pile[-1] if self._pile else None

    def _played(self, seat: int, card: Card) -> None:
        hand = self._hands[seat]
        if fitting := [guess for guess in hand if guess & self._sets.only[card]]:
            hand.remove(gone := min(fitting, key=int.bit_count))
            # Another guess may have been the card played, and this one the card that stays.
            hand[:] = [guess | gone if guess & self._sets.only[card] else guess for guess in hand]
        else:
            hand[:] = [self._sets.any] * (len(hand) - 1)
        if card in self._deck.bluff_cards:
            cards = bluffing(self._deck, self._rules.draw_four_test, self._top(), self._color)
            self._four = seat, self._sets.all_copies(cards)
        self._pile.append(card)

    def _drew_on_turn(self, seat: int, count: int, *, still_on_turn: bool) -> None:
        held, matches = (
            self._hands[seat],
            self._sets.all_copies(matching(self._deck, self._top(), self._color)),
        )
        misses = self._sets.any & ~matches
        if len(held) == 1:  # it may match, and yet be no card to finish on
            misses |= self._sets.all_copies(no_finish(self._deck, self._rules.last_card))
        hand = [guess & misses or guess for guess in held] + [misses] * count
        if still_on_turn:
            hand[-1] = matches
        elif count and self._rules.after_draw == "turn_ends":
            hand[-1] = matches if self._rules.draw_to_match else self._sets.any
        self._hands[seat] = hand
