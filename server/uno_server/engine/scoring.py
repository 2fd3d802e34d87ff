"""Who won a finished round, and what it was worth."""

from uno_protocol.cards import POINTS
from uno_server.engine.round import Round


def winners(round: Round) -> list[int]:
    """The first player out, with their partners."""
    first, team_of = round.out[0], round.rules.team_of
    if not round.rules.teams:
        return [first]
    return [seat for seat in range(len(round.hands)) if team_of(seat) == team_of(first)]


def points(round: Round) -> int:
    won = winners(round)
    return sum(
        POINTS[card] for seat, hand in enumerate(round.hands) if seat not in won for card in hand
    )
