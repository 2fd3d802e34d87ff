"""The challenge of a card that may have been a bluff, such as a W+4."""

from uno_protocol.events import Challenged
from uno_protocol.messages import Shown
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Challenge
from uno_protocol.settings import LOST_CHALLENGE_EXTRA
from uno_server.engine.legal import would_bluff
from uno_server.engine.round import Round, Suspect


def open_to_challenge(round: Round, seat: int) -> Suspect | None:
    """Records the play as its card leaves the hand. A stacked or last card cannot be challenged."""
    rest = round.hands[seat]
    if not round.rules.challenges or round.penalty or not rest:
        return None
    return Suspect(seat, would_bluff(round), [*map(str, rest)], round.color)


def challenge(round: Round, seat: int, _action: Challenge) -> None:
    play = round.suspect
    if play is None:
        raise Refusal(Code.COLOR_NEEDED if round.naming else Code.NOTHING_TO_CHALLENGE)
    round.suspect = round.exposed = None
    returned = play.bluff and round.rules.draw_four_bluff == "returns"
    round.shown = Shown(play.seat, play.rest_of_hand, play.bluff, returned)
    round.events.append(Challenged(seat, play.seat, play.bluff, returned))
    if not play.bluff:
        round.penalty += LOST_CHALLENGE_EXTRA
        round.take_penalty("lost_challenge")
        return
    if returned:
        round.hands[play.seat].append(round.pile.pop())
        round.color = play.color_before
    round.take_cards(play.seat, round.penalty, "bluff", round.until)
    round.penalty, round.until = 0, None


def take_shown(round: Round) -> Shown | None:
    """After a challenge, returns once the hand that the challenger alone is to see."""
    shown, round.shown = round.shown, None
    return shown
