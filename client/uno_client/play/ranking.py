"""A round's result as rows, the best first."""

from typing import NamedTuple

from uno_client.text.safe import safe
from uno_protocol.cards import POINTS, Card, sort_cards
from uno_protocol.messages import Result
from uno_protocol.settings import Rules


class Placing(NamedTuple):
    rank: int  # from 1; equals, and so partners, share one
    seat: int  # as it was in that round
    name: str  # made safe
    cards: list[Card]  # left in the hand, sorted
    worth: int  # of those cards
    gain: int
    score: int
    won_round: bool
    champion: bool  # won the whole game


def ranking(result: Result, rules: Rules) -> list[Placing]:
    """By the totals in a match, and otherwise by who went out and what the others held."""
    seats = range(len(result.names))
    worths = [sum(POINTS[card] for card in hand) for hand in result.hands]

    def standing(seat: int) -> tuple[int, ...]:
        if rules.is_match:
            return (result.scores[seat] * (1 if rules.lowest_wins else -1),)
        if seat in result.winners:
            return (0,)
        return 1, (result.out.index(seat) if seat in result.out else len(result.out)), worths[seat]

    standings = sorted(set(map(standing, seats)))
    return [
        Placing(
            rank=1 + standings.index(standing(seat)),
            seat=seat,
            name=safe(result.names[seat]),
            cards=sort_cards(result.hands[seat]),
            worth=worths[seat],
            gain=result.gains[seat] if result.gains else 0,
            score=result.scores[seat],
            won_round=seat in result.winners,
            champion=seat in result.champions,
        )
        for seat in sorted(seats, key=lambda seat: (standing(seat), worths[seat]))
    ]


def has_podium(result: Result, rules: Rules) -> bool:
    """A match has ended, with scores to rank by."""
    return result.final and rules.is_match and any(result.scores)
