"""The server's randomness: the operating system's, unless a test passes its own."""

import random

from uno_protocol.cards import Card


class Chance:
    def __init__(self, source: random.Random | None = None) -> None:
        self.source = source or random.SystemRandom()

    def shuffle(self, cards: list[Card]) -> None:
        """Sorts by 64-bit random keys, which takes one system call instead of one a card."""
        keys = memoryview(self.source.randbytes(8 * len(cards))).cast("Q").tolist()
        cards.sort(key=lambda _: keys.pop())

    def code(self, length: int) -> str:
        """Easy to read aloud and to type: no 0 and o, no 1, i and l. About 5 bits a character."""
        return "".join(self.source.choices("23456789abcdefghjkmnpqrstuvwxyz", k=length))
