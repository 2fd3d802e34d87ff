"""Bots at every level, under random rules. The engine refuses any move that is not legal."""

from collections import Counter
from random import Random

import pytest

from tests.bots.game import Game
from tests.engine.positions import clone
from tests.support.random_rules import random_rules
from uno_protocol.events import Called, Caught, Challenged, Played, Swapped
from uno_protocol.settings import Rules
from uno_server.bots import Bot
from uno_server.bots.habits import HABITS
from uno_server.engine import apply

LEVELS = list(HABITS)
MOST_MOVES = 20_000


def emptied(game, rng):
    """The game with its whole draw pile shared out."""
    while game.round.draw_pile:
        rng.choice(game.round.hands).append(game.round.draw_pile.pop())
    game.show(events=())
    return game


def steps(game):
    """What each seat wished to do at each step, up to the end, which must come."""
    while not game.round.over:
        assert game.move < MOST_MOVES
        yield game.step()


@pytest.mark.parametrize("players", range(2, 11))
@pytest.mark.parametrize("levels", [LEVELS, ["normal"], ["hard"]], ids=" ".join)
def test_games_between_bots_end_even_with_nearly_no_piles(players, levels):
    for seed in range(6):
        rng = Random(f"{seed} {players} {levels}")
        rules = random_rules(rng, players)
        game = Game(rules, [Bot(rng.choice(levels), rules, rng) for _ in range(players)], rng)
        assert list(steps(emptied(game, rng) if seed % 2 else game))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("stacking", ["off", "any"])
def test_draw_cards_do_not_go_round_for_ever_when_two_bots_hold_the_deck(level, stacking):
    rules = Rules(deck="classic", draw_four_bluff="free", stacking=stacking)
    for seed in range(5):
        rng = Random(seed)
        assert list(steps(emptied(Game(rules, [Bot(level, rules, rng) for _ in "AB"], rng), rng)))


def test_every_wish_is_legal_even_from_a_bot_that_has_just_taken_over():
    for seed in range(40):
        rng = Random(seed)
        players = rng.randint(2, 6)
        rules = random_rules(rng, players)
        game = Game(rules, [Bot("hard", rules, rng) for _ in range(players)], rng)
        while not game.round.over and game.move < 150:
            seat = rng.randrange(players)
            if rng.random() < 0.3:
                game.players[seat] = Bot(rng.choice(LEVELS), rules, rng)
            before = clone(game.round)
            for seat, action in game.step().items():
                assert apply(clone(before), seat, action)


@pytest.mark.parametrize("level", LEVELS)
def test_each_level_uses_every_rule(level):
    rules = Rules(stacking="any", seven_zero=True, jump_in=True)
    done = Counter()
    for seed in range(100):
        rng = Random(seed)
        game = Game(rules, [Bot(who, rules, rng) for who in (level, "easy", "easy")], rng)
        for _ in steps(game):
            for event in game.table.events:
                match event:
                    case Played(0, jumped=True):
                        done["jump in"] += 1
                    case Played(0, card) if card.endswith("+2") and game.table.penalty > 2:
                        done["stack"] += 1
                    case Swapped(0) | Challenged(0) | Called(0) | Caught(by=0):
                        done[type(event)] += 1
    assert set(done) == {"jump in", "stack", Swapped, Challenged, Called, Caught}
