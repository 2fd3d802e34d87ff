"""Makes every server that a test starts deal the same cards, so that no test passes by luck.

Python imports this at start-up, since conftest.py puts its folder on PYTHONPATH. That also reaches
the servers that clients start. `pytest --deal N` picks another deal.
"""

import os
import random
import sys


class FixedDeal(random.SystemRandom):
    """Tokens and room ids stay random. A deal does not depend on which tests ran before it."""

    def shuffle(self, cards):
        self._seeded().shuffle(cards)

    def randrange(self, start, stop=None):
        picks_a_seat = stop is None
        return (self._seeded() if picks_a_seat else super()).randrange(start, stop)

    def _seeded(self):
        return random.Random(int(os.environ["UNO_TEST_DEAL"]))


if "uno_server" in sys.orig_argv:
    random.SystemRandom = FixedDeal
