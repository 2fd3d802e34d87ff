"""The cards that move whole hands: Shuffle Wild, and 7 and 0 under seven-zero.

None of them moves a hand when it is its player's last card.
"""

from uno_protocol.cards import FACE_OF, SHUFFLE_WILD, Card
from uno_protocol.events import Redealt, Rotated, Swapped
from uno_protocol.refusals import Code, Refusal
from uno_server.engine.round import Round


def swaps(round: Round, seat: int, card: Card) -> bool:
    """Asked while the card is still in the hand."""
    return round.rules.seven_zero and FACE_OF[card] == "7" and len(round.hands[seat]) > 1


def swap_targets(round: Round, seat: int) -> list[int]:
    return [other for other in round.seats_in() if other != seat]


def checked_target(round: Round, seat: int, named: int | None) -> int:
    targets = swap_targets(round, seat)
    if named is None and len(targets) == 1:
        return targets[0]
    if named is None or named not in targets:
        raise Refusal(Code.TARGET_NEEDED)
    return named


def move_hands(round: Round, seat: int, card: Card, target: int | None) -> bool:
    """Whether the card moved any."""
    if target is not None:
        round.hands[seat], round.hands[target] = round.hands[target], round.hands[seat]
        round.events.append(Swapped(seat, target))
    elif card == SHUFFLE_WILD:
        _redeal(round, seat)
    elif round.rules.seven_zero and FACE_OF[card] == "0":
        _rotate(round)
    else:
        return False
    return True


def _rotate(round: Round) -> None:
    before = round.hands.copy()
    for seat in round.seats_in():
        round.hands[round.after(seat)] = before[seat]
    round.events.append(Rotated(round.direction))


def _redeal(round: Round, seat: int) -> None:
    round.events.append(Redealt(seat))
    cards = [card for hand in round.hands for card in hand]
    round.shuffle(cards)
    round.hands = [[] for _ in round.hands]
    for card in cards:
        seat = round.after(seat)
        round.hands[seat].append(card)
