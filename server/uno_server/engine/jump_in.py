"""Jump-in: playing the very card that is on top, out of turn."""

from uno_protocol.cards import COLOR_OF, Card
from uno_server.engine.round import Round


def jump_in_cards(round: Round, seat: int) -> list[Card]:
    if not round.rules.jump_in or not round.pile or round.penalty or round.drawn:
        return []
    top = round.pile[-1]
    return [top] if COLOR_OF[top] and top in round.hands[seat] else []
