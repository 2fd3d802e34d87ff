"""The player's cards in the order shown, each with whatever it should be marked for."""

from collections import Counter
from typing import NamedTuple

from uno_client.net.state import State
from uno_client.play.available import is_bluff
from uno_client.play.draft import Draft
from uno_protocol.cards import Card, sort_cards

_NEARLY_OUT = 3  # cards. Before that, which of them cannot finish is only clutter


class Held(NamedTuple):
    card: Card
    playable: bool  # while a set is being gathered: it can join
    new: bool
    bluff: bool
    no_finish: bool  # only once the hand is nearly out
    order: int  # its place in the half-made play, from 1; 0 if it is not in it
    goes_with: bool = False  # under the Discard All that is picked or pointed at


def held_cards(state: State, draft: Draft | None = None, pointed: Card | None = None) -> list[Held]:
    if not (hand := state.hand):
        return []
    new, laid = Counter(state.new_cards), list(draft.cards if draft else ())
    playable = draft.joinable if draft and draft.gathering else hand.playable
    taken = draft.goes_with if draft else hand.takes.get(pointed or "", [])
    nearly_out = len(hand.cards) - max(map(len, hand.sets.values()), default=0) <= _NEARLY_OUT
    held = []
    for card in sort_cards(hand.cards):
        if order := laid.index(card) + 1 if card in laid else 0:
            laid[order - 1] = ""  # a copy of it may follow
        marks = new[card] > 0, is_bluff(state, card), nearly_out and card in hand.no_finish
        goes_with = card in taken and not order
        held.append(Held(card, card in playable and not order, *marks, order, goes_with))
        new[card] -= 1
    return held
