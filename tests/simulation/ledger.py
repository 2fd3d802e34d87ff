"""The truth: each position that the engine reached, numbered by a count of our own."""

from typing import NamedTuple

from tests.engine.positions import all_cards
from uno_protocol.cards import color_of, kind_of
from uno_protocol.events import Drew
from uno_protocol.requests import CallUno, Catch, Challenge, NameColor, Play
from uno_server import engine


class Position(NamedTuple):
    hands: list
    draw_pile: list
    pile: list
    exposed: int | None
    over: bool
    whole: bytes

    @classmethod
    def of(cls, round):
        hands, piles = [*map(list, round.hands)], map(list, (round.draw_pile, round.pile))
        return cls(hands, *piles, round.exposed, round.over, engine.pack_round(round, 0))

    def draw_back(self):
        return {card.back for card in self.draw_pile[-1:] if hasattr(card, "back")}

    def backs_for(self, seat):
        """Of the other hands, if the deck has two sides."""
        return [
            sorted(card.back for card in hand if other != seat and hasattr(card, "back"))
            for other, hand in enumerate(self.hands)
        ]

    def looks_like(self, table):
        return (
            table["counts"] == [len(hand) for hand in self.hands]
            and [table["top"]] == (self.pile[-1:] or [None])
            and (table["draw_count"], table["exposed"]) == (len(self.draw_pile), self.exposed)
        )


class Move(NamedTuple):
    owners: list  # by seat: the ids of the player who was dealt in, and of any who were given it
    positions: list  # a call or a catch adds one
    challenger: int | None = None
    played: tuple = ()

    def laid(self):
        """The cards that this move showed to all."""
        return {*self.played, *self.positions[0].pile[-1:]}


class Ledger:
    def __init__(self):
        self.moves = [None]  # the first deal is move 1
        self._deck = None
        self.shown = (0, 0)  # the furthest move, and position in it, that anyone was sent

    @property
    def move(self):
        return len(self.moves) - 1

    def dealt(self, round, owners):
        self.moves.append(Move([{owner} for owner in owners], []))
        self._deck = all_cards(round)
        assert len(self._deck) == round.deck.size, "not a whole deck"
        self._note(round)

    def given(self, owner, taker):
        for owners in self.moves[-1].owners if self.move else ():
            if owner in owners:
                owners.add(taker)

    def applied(self, round, seat, action, events):
        assert action.move == self.move, f"applied twice, or late: {action} at move {self.move}"
        if not isinstance(action, CallUno | Catch):
            challenger = seat if isinstance(action, Challenge) else None
            played = self._shown_by(seat, action, events)
            self.moves.append(Move(self.moves[-1].owners, [], challenger, played))
        self._note(round)

    def _shown_by(self, seat, action, events):
        if isinstance(action, NameColor):  # a Roulette's cards are drawn face up
            return [card for event in events if isinstance(event, Drew) for card in event.cards]
        if not isinstance(action, Play):
            return ()
        if kind_of(action.card).name == "discard_all":
            hand = self.moves[-1].positions[-1].hands[seat]
            return [card for card in hand if color_of(card) == color_of(action.card)]
        return (action.card, *action.more)

    def _note(self, round):
        assert all_cards(round) == self._deck, "cards are not conserved"
        self.moves[-1].positions.append(Position.of(round))

    def show(self, table):
        """The position that a `table` on the wire stands for."""
        move = table["move"]
        positions = self.moves[move].positions if move <= self.move else []
        for number, position in enumerate(positions):
            if position.looks_like(table):
                self.shown = max(self.shown, (move, number))
                return position
        raise AssertionError(f"a table that never was: {table}")

    def rewind_to(self, room):
        """After a restart: what was never shown may be gone, and nothing else."""
        move = room.match.move if room else 0
        assert self.shown[0] <= move <= self.move, f"shown move {self.shown[0]} lost: at {move}"
        del self.moves[move + 1 :]
        if room and room.match.round:
            positions, restored = self.moves[move].positions, Position.of(room.match.round)
            self._deck = all_cards(room.match.round)
            assert restored in positions, "the restored round never was"
            del positions[positions.index(restored) + 1 :]
            assert self.shown < (move, len(positions)), "a shown call or catch was lost"
