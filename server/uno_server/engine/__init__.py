"""The rules: a position and an action give events. No I/O, no clock, no randomness of its own.

`legal` says what may be done; `apply` checks against it before changing anything, so a refused
action leaves the round as it was, and hints cannot disagree with the rules.
"""

from uno_server.engine.actions import apply
from uno_server.engine.legal import hand_of
from uno_server.engine.opening import check_rules, deal
from uno_server.engine.round import Round, Shuffle
from uno_server.engine.scoring import points, winners

__all__ = ["Round", "Shuffle", "apply", "check_rules", "deal", "hand_of", "points", "winners"]
