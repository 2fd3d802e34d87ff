"""The cards owed after a +2 or W+4, and the ways to answer them: stacking and deflecting."""

from uno_protocol.cards import Card
from uno_protocol.events import Deflected
from uno_protocol.matching import deflecting, stacking_on
from uno_server.engine.round import Round


def answers(round: Round) -> frozenset[Card]:
    """The cards that the settings allow on the waiting penalty."""
    cards = stacking_on(round.deck, round.rules.stacking, round.deflected or round.pile[-1])
    return cards | deflecting(round.deck, round.color) if round.rules.deflect else cards


def penalize(round: Round, seat: int, cards: int) -> None:
    round.penalty += cards
    round.deflected = None
    _settle(round, seat)


def deflect(round: Round, seat: int) -> None:
    round.deflected = round.deflected or round.pile[-2]
    round.events.append(Deflected(seat, round.turn, round.penalty))
    _settle(round, seat)


def _settle(round: Round, seat: int) -> None:
    # Whether the table waits depends on the settings alone: anything else would betray a hand.
    if seat in round.out or not (round.open_four or answers(round)):
        round.take_penalty()
