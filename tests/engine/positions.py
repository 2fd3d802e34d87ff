"""What the engine's tests ask of any position."""

from copy import copy
from dataclasses import fields

import pytest

from uno_protocol.refusals import Refusal
from uno_server.engine import apply
from uno_server.engine.flipping import spell, turned


def all_cards(round):
    """Two-sided cards are spelt with the light face first."""
    cards = sum(round.hands, round.draw_pile + round.pile)
    return sorted(map(spell, turned(cards) if round.side else cards))


def clone(round):
    twin = copy(round)
    for field in fields(round):
        if isinstance(value := getattr(round, field.name), list):
            setattr(twin, field.name, value.copy())
    twin.hands = [hand.copy() for hand in round.hands]
    return twin


def refusal_of(round, seat, action):
    """The code that the action is refused with, which must leave the round as it was."""
    before = clone(round)
    with pytest.raises(Refusal) as refused:
        apply(round, seat, action)
    assert round == before
    return refused.value.code
