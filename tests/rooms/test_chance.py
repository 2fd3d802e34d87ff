import random
from collections import Counter

from uno_server.rooms.chance import Chance


def test_a_shuffle_makes_every_order_equally_likely():
    chance, orders = Chance(random.Random(1)), Counter()
    for _ in range(24_000):
        cards = ["R1", "R2", "R3", "R4"]
        chance.shuffle(cards)
        orders[tuple(cards)] += 1
    assert len(orders) == 24
    assert all(880 < count < 1120 for count in orders.values())  # four standard deviations


def test_the_server_shuffles_with_the_operating_systems_randomness():
    assert isinstance(Chance().source, random.SystemRandom)
