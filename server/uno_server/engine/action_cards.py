"""What Skip, Reverse, +2 and W+4 do once played, when the turn has gone to the next player."""

from uno_protocol.cards import Kind
from uno_protocol.events import Reversed
from uno_server.engine.penalties import deflect, penalize
from uno_server.engine.round import Round


def take_effect(round: Round, seat: int, kind: Kind, count: int) -> None:
    """`count` cards of this kind were laid together."""
    if kind.reverses:
        for _ in range(count):
            reverse(round, seat)
    if kind.penalty:
        penalize(round, seat, kind.penalty * count)
    elif round.penalty:
        deflect(round, seat)
    elif kind.skips:
        for _ in round.others(seat)[:count]:  # the turn goes once round at the most
            round.skip()
    elif kind.reverses and round.after(round.turn) == seat:  # just the two are in the round
        round.skip()


def reverse(round: Round, seat: int) -> None:
    round.direction = -round.direction
    round.events.append(Reversed(round.direction))
    round.turn = round.after(seat)
