"""Playing a card, or a set of them."""

from collections.abc import Sequence

from uno_protocol.cards import Card, color_of, sort_cards
from uno_protocol.events import Called, Discarded, Played, WentOut
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Play
from uno_server.engine.action_cards import take_effect
from uno_server.engine.challenge import open_to_challenge
from uno_server.engine.legal import cards_left, taken_along, why_not_play
from uno_server.engine.moving_hands import checked_target, move_hands
from uno_server.engine.round import Round


def play(round: Round, seat: int, action: Play) -> None:
    cards, hand = (action.card, *action.more), round.hands[seat]
    if code := why_not_play(round, seat, cards):
        raise Refusal(code)
    kind, left = round.deck.kinds[action.card], cards_left(round, seat, cards)
    if kind.asks_color and action.color not in round.colors:
        raise Refusal(Code.COLOR_NEEDED)
    named = action.color if kind.asks_color else None
    swaps = left and kind.moves_hands == "swap"
    target = checked_target(round, seat, action.target) if swaps else None

    under = taken_along(hand, action.card) if kind.takes_color else ()
    for card in cards:
        # The hand's own string goes to the pile: it knows its back, and all rounds share it.
        laid = hand.pop(hand.index(card))
        round.suspect = open_to_challenge(round, seat) if kind.can_bluff else None
        round.pile.append(laid)
        round.events.append(Played(seat, str(laid), named, seat != round.turn))
    if under:
        _slide_under(round, seat, under)
    round.color = named or color_of(cards[-1])
    round.drawn = round.exposed = None

    if not left:
        _go_out(round, seat)
    elif kind.moves_hands:
        move_hands(round, seat, kind, target)
    elif left == 1 and round.rules.uno_call:
        if action.uno:
            round.events.append(Called(seat))
        else:
            round.exposed = seat
    round.turn = round.after(seat)
    if kind.name != "number":
        take_effect(round, seat, kind, len(cards))


def _slide_under(round: Round, seat: int, cards: Sequence[Card]) -> None:
    hand = round.hands[seat]
    round.pile[-1:-1] = [hand.pop(hand.index(card)) for card in cards]
    round.events.append(Discarded(seat, sort_cards(map(str, cards))))


def _go_out(round: Round, seat: int) -> None:
    round.out += (seat,)
    round.events.append(WentOut(seat, place=len(round.out)))
    round.over = round.rules.goal != "places" or len(round.seats_in()) == 1
