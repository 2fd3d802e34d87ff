"""What Skip, Reverse, +2 and W+4 do once played, when the turn has gone to the next player."""

from collections.abc import Callable

from uno_protocol.cards import DRAW_FOUR, DRAW_TWO, REVERSE, SKIP
from uno_protocol.events import Reversed
from uno_server.engine import stacking
from uno_server.engine.round import Round


def reverse(round: Round, seat: int) -> None:
    round.direction = -round.direction
    round.events.append(Reversed(round.direction))
    round.turn = round.after(seat)


def _reverse_or_skip(round: Round, seat: int) -> None:
    reverse(round, seat)
    if round.after(round.turn) == seat:  # just the two of them are in the round
        round.skip()


def _penalize(round: Round, seat: int, cards: int) -> None:
    round.penalty += cards
    # Whether the table waits depends on the settings alone: anything else would betray a hand.
    if seat in round.out or not (round.open_four or stacking.answers(round)):
        round.take_penalty()


EFFECTS: dict[str, Callable[[Round, int], None]] = {
    SKIP: lambda round, seat: round.skip(),
    REVERSE: _reverse_or_skip,
    DRAW_TWO: lambda round, seat: _penalize(round, seat, 2),
    DRAW_FOUR: lambda round, seat: _penalize(round, seat, 4),
}
