from random import Random

import pytest

from tests.bots.game import Game
from tests.support.random_rules import random_rules
from uno_server.bots import Bot
from uno_server.bots.memory import Memory
from uno_server.engine import hand_of


@pytest.mark.parametrize("players", [2, 3, 6])
def test_the_unseen_cards_are_counted_right_and_no_held_card_is_ruled_out(players):
    """Easy bots draw only when they must, so whatever is concluded from a draw is true."""
    for seed in range(15):
        rng = Random(seed)
        rules = random_rules(rng, players)
        game = Game(rules, [Bot("easy", rules, rng) for _ in range(players)], rng)
        round, memory = game.round, Memory(rules)
        while not round.over and game.move < 200:
            memory.watch(game.table)
            memory.look_at(hand_of(round, 0), game.table)
            memory.know(0, round.hands[0])
            odds, unseen = memory.odds(round.hands[0]), sum(round.hands[1:], round.draw_pile)
            for seat in range(1, players):
                for card in round.hands[seat]:
                    assert odds.holds(seat, frozenset({card})) > 0
                    if not round.deck.two_sided:  # a Flip hides the discards
                        assert odds.share(frozenset({card})) == unseen.count(card) / len(unseen)
            game.step()
