"""The cards that move whole hands: Shuffle Wild, Swap Hands, and 7 and 0 under seven-zero."""

from uno_protocol.cards import Kind
from uno_protocol.events import Redealt, Rotated, Swapped
from uno_protocol.refusals import Code, Refusal
from uno_server.engine.round import Round


def checked_target(round: Round, seat: int, named: int | None) -> int:
    targets = round.others(seat)
    if named is None and len(targets) == 1:
        return targets[0]
    if named is None or named not in targets:
        raise Refusal(Code.TARGET_NEEDED)
    return named


def move_hands(round: Round, seat: int, kind: Kind, target: int | None) -> None:
    if target is not None:
        round.hands[seat], round.hands[target] = round.hands[target], round.hands[seat]
        round.events.append(Swapped(seat, target))
    elif kind.moves_hands == "rotate":
        _rotate(round)
    else:
        _redeal(round, seat)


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
