"""How often each level does the things that take attention or nerve."""

from typing import Final, NamedTuple

from uno_protocol.settings import Level


class Habits(NamedTuple):
    calls: float  # says UNO with the play
    notices: float  # takes a chance to catch, to call late or to jump in
    bluffs: float  # risks a W+4 on an opponent who is nearly out
    challenges: float  # with no memory of the hand to go by


HABITS: Final[dict[Level, Habits]] = {
    "easy": Habits(calls=0.7, notices=0.35, bluffs=0.1, challenges=0.2),
    "normal": Habits(calls=1, notices=0.75, bluffs=0.2, challenges=0.15),
    "hard": Habits(calls=1, notices=1, bluffs=0.35, challenges=0.15),
}
