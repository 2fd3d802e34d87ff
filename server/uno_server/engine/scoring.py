"""Who won a finished round, what it does to the scores, and when that ends a match."""

from collections.abc import Sequence

from uno_protocol.settings import Rules
from uno_server.engine.round import Round


def winners(round: Round) -> list[int]:
    """The first player out, with their partners."""
    return side(round.rules, round.out[0], len(round.hands))


def points(round: Round) -> int:
    """What the losers' cards are worth."""
    won = winners(round)
    return _worth(round, [seat for seat in range(len(round.hands)) if seat not in won])


def gains(round: Round) -> list[int]:
    """What the round adds to each seat's score. Partners get the same."""
    rules, won, players = round.rules, winners(round), len(round.hands)
    scoring = rules.scoring if rules.is_match else "winner"
    prize = 0 if scoring == "own" else points(round)
    sign = {"winner": 0, "own": 1, "exchange": -1}[scoring]
    return [
        prize if seat in won else sign * _worth(round, side(rules, seat, players))
        for seat in range(players)
    ]


def leaders(rules: Rules, scores: Sequence[int]) -> list[int]:
    """The seats with the best score, and their partners."""
    best, seats = min(scores) if rules.lowest_wins else max(scores), range(len(scores))
    return [s for s in seats if any(scores[p] == best for p in side(rules, s, len(scores)))]


def champions(
    rules: Rules, scores: Sequence[int], round_number: int, round_winners: Sequence[int]
) -> list[int]:
    """Who has won the game, given the scores after a round; nobody while a match goes on."""
    if not rules.is_match:
        return list(round_winners)
    if rules.goal == "rounds":
        return leaders(rules, scores) if round_number >= rules.rounds else []
    return leaders(rules, scores) if max(scores) >= rules.target_points else []


def side(rules: Rules, seat: int, players: int) -> list[int]:
    """The seat, with its partners."""
    if not rules.teams:
        return [seat]
    return [other for other in range(players) if rules.team_of(other) == rules.team_of(seat)]


def _worth(round: Round, seats: list[int]) -> int:
    return sum(map(round.worth, seats))
