"""Drawing on one's turn, and keeping the card drawn."""

from uno_protocol.events import Drew, Passed
from uno_protocol.refusals import Refusal
from uno_protocol.requests import Draw, Pass
from uno_server.engine.legal import why_not_draw, why_not_pass, why_not_play
from uno_server.engine.round import Round


def draw(round: Round, seat: int, _action: Draw) -> None:
    if code := why_not_draw(round):
        raise Refusal(code)
    round.exposed = None
    if round.penalty or round.until:
        round.take_penalty()
        return
    taken, playable = 0, False
    while card := round.take_card(seat):
        taken += 1
        playable = not why_not_play(round, seat, (card,))
        if playable or not round.rules.draw_to_match:
            break
    round.finish_draw(Drew(seat, taken, "turn"))
    if playable and round.rules.after_draw != "turn_ends" and round.is_in(seat) and not round.over:
        round.drawn = str(card)
    else:
        round.turn = round.after(seat)


def keep_drawn(round: Round, seat: int, _action: Pass) -> None:
    if code := why_not_pass(round):
        raise Refusal(code)
    round.drawn = round.exposed = None
    round.events.append(Passed(seat))
    round.turn = round.after(seat)
