"""The challenge of a card that may have been a bluff, such as a W+4."""

from uno_protocol.events import Challenged
from uno_protocol.messages import Shown
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Challenge
from uno_protocol.settings import LOST_CHALLENGE_EXTRA
from uno_server.engine.legal import would_bluff
from uno_server.engine.round import OpenFour, Round


def open_to_challenge(round: Round, seat: int) -> OpenFour | None:
    """Asked as the card leaves the hand. A stacked or last card cannot be challenged."""
    rest = round.hands[seat]
    if not round.rules.challenges or round.penalty or not rest:
        return None
    return OpenFour(seat, would_bluff(round), [*map(str, rest)], round.color)


def challenge(round: Round, seat: int, _action: Challenge) -> None:
    four = round.open_four
    if four is None:
        raise Refusal(Code.COLOR_NEEDED if round.naming else Code.NOTHING_TO_CHALLENGE)
    round.open_four = round.exposed = None
    round.shown = four
    returned = four.bluff and round.rules.draw_four_bluff == "returns"
    round.events.append(Challenged(seat, four.seat, four.bluff, returned))
    if not four.bluff:
        round.penalty += LOST_CHALLENGE_EXTRA
        round.take_penalty("lost_challenge")
        return
    if returned:
        round.hands[four.seat].append(round.pile.pop())
        round.color = four.color_before
    round.take_cards(four.seat, round.penalty, "bluff", round.until)
    round.penalty, round.until = 0, None


def take_shown(round: Round) -> Shown | None:
    """After a challenge, and only once: what the challenger alone is to see."""
    four, round.shown = round.shown, None
    if four is None:
        return None
    returned = four.bluff and round.rules.draw_four_bluff == "returns"
    return Shown(four.seat, four.rest_of_hand, four.bluff, returned)
