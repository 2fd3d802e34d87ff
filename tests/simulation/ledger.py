"""The truth: each position that the engine reached, numbered by a count of our own."""

from itertools import chain
from typing import NamedTuple

from uno_protocol.cards import DECKS
from uno_protocol.requests import CallUno, Catch, Challenge, Play

_SORTED_DECKS = {name: sorted(deck) for name, deck in DECKS.items()}


class Position(NamedTuple):
    hands: list
    draw_pile: list
    pile: list
    exposed: int | None
    rest: tuple
    over: bool

    @classmethod
    def of(cls, round):
        return cls(
            [hand.copy() for hand in round.hands],
            round.draw_pile.copy(),
            round.pile.copy(),
            round.exposed,
            (
                round.turn,
                round.direction,
                round.color,
                round.penalty,
                round.drawn,
                round.open_four,
                round.deflected,
            ),
            round.over,
        )

    def looks_like(self, table):
        return (
            table["counts"] == [len(hand) for hand in self.hands]
            and [table["top"]] == (self.pile[-1:] or [None])
            and (table["draw_count"], table["exposed"]) == (len(self.draw_pile), self.exposed)
        )


class Move(NamedTuple):
    owners: list  # the ids of the players who were dealt in, by seat
    positions: list  # a call or a catch adds one
    challenger: int | None = None
    played: tuple = ()

    def laid(self):
        """The cards that this move showed to all."""
        return {*self.played, *self.positions[0].pile[-1:]}


class Ledger:
    def __init__(self):
        self.moves = [None]  # the first deal is move 1
        self.shown = (0, 0)  # the furthest move, and position in it, that anyone was sent

    @property
    def move(self):
        return len(self.moves) - 1

    def dealt(self, round, owners):
        self.moves.append(Move(owners, []))
        self._note(round)

    def applied(self, round, seat, action):
        assert action.move == self.move, f"applied twice, or late: {action} at move {self.move}"
        if not isinstance(action, CallUno | Catch):
            challenger = seat if isinstance(action, Challenge) else None
            played = (action.card, *action.more) if isinstance(action, Play) else ()
            self.moves.append(Move(self.moves[-1].owners, [], challenger, played))
        self._note(round)

    def _note(self, round):
        cards = sorted(chain(round.draw_pile, round.pile, *round.hands))
        assert cards == _SORTED_DECKS[round.rules.deck], "cards are not conserved"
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
            assert restored in positions, "the restored round never was"
            del positions[positions.index(restored) + 1 :]
            assert self.shown < (move, len(positions)), "a shown call or catch was lost"
