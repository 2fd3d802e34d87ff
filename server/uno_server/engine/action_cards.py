"""What a card does to the turn, once it is played and the turn has gone to the next player."""

from uno_protocol.cards import Kind
from uno_protocol.events import Named, Reversed, SkippedAll
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import NameColor
from uno_server.engine.flipping import flip
from uno_server.engine.penalties import deflect, penalize
from uno_server.engine.round import Round


def take_effect(round: Round, seat: int, kind: Kind, count: int) -> None:
    """`count` cards of this kind were laid together."""
    if kind.reverses:
        for _ in range(count):
            reverse(round, seat)
    between_two = kind.reverses and round.after(round.turn) == seat
    if kind.penalty or kind.draws_for_color:
        if between_two:
            round.turn = seat  # the Reverse skips the other, so the penalty comes back
        penalize(round, seat, kind, count)
    elif round.penalty:
        deflect(round, seat)
    elif kind.skips:
        for _ in round.others(seat)[:count]:  # the turn goes once round at the most
            round.skip()
    elif between_two:
        round.skip()
    elif kind.skips_all and round.is_in(seat):
        round.events.append(SkippedAll(seat))
        round.turn = seat
    elif kind.flips:
        flip(round, seat)
    elif kind.roulette and not round.over:
        round.naming = "roulette"


def reverse(round: Round, seat: int) -> None:
    round.direction = -round.direction
    round.events.append(Reversed(round.direction))
    round.turn = round.after(seat)


def name_color(round: Round, seat: int, action: NameColor) -> None:
    """For a Roulette, or for a wild that a Flip has brought to the top."""
    if not round.naming:
        raise Refusal(Code.NOTHING_TO_NAME)
    if action.color not in round.colors:
        raise Refusal(Code.COLOR_NEEDED)
    round.color = action.color
    round.events.append(Named(seat, action.color))
    if round.naming == "roulette":
        round.exposed = None
        round.take_cards(seat, 0, "roulette", until=action.color)
    round.naming = None
    round.turn = round.after(seat)
