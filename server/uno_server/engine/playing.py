"""Playing a card."""

from uno_protocol.cards import COLOR_OF, COLORS, DRAW_FOUR, FACE_OF
from uno_protocol.events import Played, WentOut
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Play
from uno_server.engine.action_cards import EFFECTS
from uno_server.engine.challenge import open_to_challenge
from uno_server.engine.jump_in import jump_in_cards
from uno_server.engine.legal import allowed_cards, why_not_allowed
from uno_server.engine.moving_hands import checked_target, move_hands, swaps
from uno_server.engine.round import Round
from uno_server.engine.uno_call import down_to_one


def play(round: Round, seat: int, action: Play) -> None:
    card, hand = action.card, round.hands[seat]
    jumped = seat != round.turn
    if jumped:
        if card not in jump_in_cards(round, seat):
            raise Refusal(Code.NOT_YOUR_TURN)
    elif card not in hand:
        raise Refusal(Code.NOT_IN_HAND)
    elif card not in allowed_cards(round):
        raise Refusal(why_not_allowed(round, card))
    own_color = COLOR_OF[card]
    if not own_color and action.color not in COLORS:
        raise Refusal(Code.COLOR_NEEDED)
    target = checked_target(round, seat, action.target) if swaps(round, seat, card) else None

    # The hand's own string goes to the pile, so that all rounds share one of each card.
    card = hand.pop(hand.index(card))
    round.open_four = open_to_challenge(round, seat) if card == DRAW_FOUR else None
    round.pile.append(card)
    round.color = own_color or action.color
    round.drawn = round.exposed = None
    round.events.append(Played(seat, card, None if own_color else action.color, jumped))

    if not hand:
        _go_out(round, seat)
    elif not move_hands(round, seat, card, target) and len(hand) == 1:
        down_to_one(round, seat, called=action.uno)
    round.turn = round.after(seat)
    if effect := EFFECTS.get(FACE_OF[card]):
        effect(round, seat)


def _go_out(round: Round, seat: int) -> None:
    round.out += (seat,)
    round.events.append(WentOut(seat, place=len(round.out)))
    round.over = round.rules.goal != "places" or len(round.seats_in()) == 1
