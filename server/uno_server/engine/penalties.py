"""What is owed after a draw card, and the ways to answer it: stacking and deflecting."""

from uno_protocol.cards import Card, Kind
from uno_protocol.events import Deflected
from uno_protocol.matching import deflecting, stacking_on
from uno_server.engine.round import Round


def answers(round: Round) -> frozenset[Card]:
    """The cards that the settings allow on the waiting penalty."""
    if round.until:
        return frozenset()
    cards = stacking_on(round.deck, round.rules.stacking, round.deflected or round.pile[-1])
    return cards | deflecting(round.deck, round.color) if round.rules.deflect else cards


def penalize(round: Round, seat: int, kind: Kind, count: int) -> None:
    round.penalty += kind.penalty * count
    round.until = round.color if kind.draws_for_color else None
    round.deflected = None
    _settle(round, seat)


def deflect(round: Round, seat: int) -> None:
    round.deflected = round.deflected or str(round.pile[-2])
    round.events.append(Deflected(seat, round.turn, round.penalty))
    _settle(round, seat)


def _settle(round: Round, seat: int) -> None:
    # Whether the table waits depends on the settings alone: anything else would betray a hand.
    if seat in round.out or not (round.suspect or answers(round)):
        round.take_penalty()
