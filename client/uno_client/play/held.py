"""The player's cards in the order shown, each with whatever it should be marked for."""

from collections import Counter
from typing import NamedTuple

from uno_client.net.state import State
from uno_client.play.available import is_bluff
from uno_client.play.draft import Draft
from uno_protocol.cards import Card, sort_cards


class Held(NamedTuple):
    card: Card
    playable: bool  # while a set is being gathered: it can join
    new: bool
    bluff: bool
    no_finish: bool
    order: int  # its place in the half-made play, from 1; 0 if it is not in it


def held_cards(state: State, draft: Draft | None = None) -> list[Held]:
    if not (hand := state.hand):
        return []
    new, laid = Counter(state.new_cards), list(enumerate(draft.cards if draft else (), 1))
    playable = draft.joinable if draft and draft.gathering else hand.playable
    held = []
    for card in sort_cards(hand.cards):
        order = next((place for place, each in laid if each == card), 0)
        laid = [entry for entry in laid if entry[0] != order]
        marks = new[card] > 0, is_bluff(state, card), card in hand.no_finish
        held.append(Held(card, card in playable and not order, *marks, order))
        new[card] -= 1
    return held
