"""The rules: a position and an action give events. No I/O, no clock, no randomness of its own.

`legal` says what may be done; `apply` checks against it before changing anything, so a refused
action leaves the round as it was, and hints cannot disagree with the rules.
"""

from uno_server.engine.actions import apply
from uno_server.engine.challenge import take_shown
from uno_server.engine.opening import check_rules, deal
from uno_server.engine.round import Round, Shuffle
from uno_server.engine.saving import pack_round, unpack_round
from uno_server.engine.scoring import (
    champions,
    gains,
    leaders,
    points,
    side,
    winners,
)
from uno_server.engine.views import cards_of, hand_of, may_act, table_of

worth = Round.worth

__all__ = [
    "Round",
    "Shuffle",
    "apply",
    "cards_of",
    "champions",
    "check_rules",
    "deal",
    "gains",
    "hand_of",
    "leaders",
    "may_act",
    "pack_round",
    "points",
    "side",
    "table_of",
    "take_shown",
    "unpack_round",
    "winners",
    "worth",
]
