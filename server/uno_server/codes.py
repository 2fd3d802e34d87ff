"""Random codes that people read aloud and type."""

from random import Random

_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # no 0 and o, no 1, i and l: about 5 bits each


def random_code(rng: Random, length: int) -> str:
    return "".join(rng.choices(_LETTERS, k=length))
