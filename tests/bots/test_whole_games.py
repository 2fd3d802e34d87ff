"""Bots at every level in the arena, under random rules. The engine refuses any illegal move."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from tests.engine.positions import clone
from tests.support.random_rules import random_rules
from uno_arena.contestants import Contestant
from uno_arena.game import ArenaGame
from uno_client.text.suggestions import reason_text
from uno_protocol.requests import Catch, Play
from uno_protocol.settings import MOST_REFILLS, PRESETS, Rules
from uno_server.bots import Bot, timeout_move
from uno_server.bots.bot import HABITS
from uno_server.engine import apply, hand_of, table_of

LEVELS = list(HABITS)


def play(rules, levels, seed, on_move=None):
    """One round."""
    rules = replace(rules, goal="round") if rules.is_match else rules
    return ArenaGame(
        rules, [Contestant(level, level=level) for level in levels], str(seed), 0, on_move
    )


def share_out_the_draw_pile(game, _events):
    round, limit = game.round, game.rules.knockout or game.rules.cards.size
    while not game.moves and round.draw_pile and len(min(round.hands, key=len)) < limit - 1:
        min(round.hands, key=len).append(round.draw_pile.pop())


class Onlookers:
    """A second bot for each seat, which is asked at every move, in turn and out of it."""

    def __init__(self, rules, levels, rng, ask):
        self.bots, self.ask = [Bot(level, rules, rng) for level in levels], ask

    def __call__(self, game, events):
        table = table_of(game.round, game.moves, events)
        for seat, bot in enumerate(self.bots if game.moves < 100 and not table.over else ()):
            bot.watch(table)
            self.ask(bot, game.round, hand_of(game.round, seat), table)


@pytest.mark.parametrize("players", range(2, 11))
@pytest.mark.parametrize("levels", [LEVELS, ["hard"]], ids=" ".join)
def test_games_between_bots_end_even_with_nearly_no_piles(players, levels):
    for seed in range(2):
        rng = Random(f"{seed} {players} {levels}")
        rules, seats = random_rules(rng, players), rng.choices(levels, k=players)
        game = play(rules, seats, rng.random(), share_out_the_draw_pile if seed else None)
        assert game.winners
        assert game.round.refills < MOST_REFILLS or rules.deck == "no_mercy"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("stacking", ["off", "any"])
def test_draw_cards_do_not_go_round_for_ever_when_two_bots_hold_the_deck(level, stacking):
    rules = Rules(deck="classic", draw_four_bluff="free", stacking=stacking)
    for seed in range(3):
        assert [] in play(rules, [level] * 2, seed, share_out_the_draw_pile).round.hands


def test_every_wish_is_legal_even_from_a_bot_that_has_just_taken_over():
    def ask(bot, round, hand, table):
        if rng.random() < 0.2:
            bot = Bot(rng.choice(LEVELS), round.rules, rng)
        wishes = [bot.choose(hand, table)]
        if hand.seat == round.turn:
            assert wishes[0]
            wishes.append(timeout_move(round.rules, hand, table, rng))
        for action in filter(None, wishes):
            assert action.move == table.move and apply(clone(round), hand.seat, action)

    for seed in range(25):
        rng = Random(seed)
        players = rng.randint(2, 6)
        rules = random_rules(rng, players)
        play(rules, ["easy"] * players, seed, Onlookers(rules, ["hard"] * players, rng, ask))


def test_every_suggestion_is_legal_is_given_twice_alike_and_has_its_reason_in_words():
    reasons = Counter()

    def ask(bot, round, hand, table):
        if hand.seat == round.turn:
            said = bot.suggest(hand, table)
            assert said == bot.suggest(hand, table) and reason_text(said.reason)
            assert said.cards[0] in hand.playable if said.cards else said.action in hand.actions
            reasons[said.reason] += 1
            if said.reason == "keeps_wild":
                assert round.deck.wilds.isdisjoint(said.cards) and round.deck.wilds & {*hand.cards}

    for seed, rules in enumerate([*PRESETS.values()] * 3):
        levels = ["hard"] * (2 + seed % 3)
        play(rules, ["easy"] * len(levels), seed, Onlookers(rules, levels, Random(seed), ask))
    assert len(reasons) > 15 and reasons["as_good"] < reasons.total() / 10


@pytest.mark.parametrize("level", LEVELS)
def test_each_level_uses_every_rule(level):
    rules, done = Rules(stacking="any", seven_zero=True, jump_in=True), set()

    def ask(bot, _round, hand, table):
        match action := bot.choose(hand, table):
            case Play() if hand.seat != table.turn:
                done.add("jump in")
            case Play():
                done.update(["stack"] * bool(table.penalty), ["call"] * action.uno)
                done.update(["swap"] * (action.target is not None))
        if hand.seat == 0 and hand.cards:
            caught = isinstance(bot.choose(hand, replace(table, exposed=1)), Catch)
            done.update(["catch"] * caught)

    for seed in range(10):
        play(rules, ["easy"] * 3, seed, Onlookers(rules, [level] * 3, Random(seed), ask))
    assert done == {"jump in", "stack", "swap", "call", "catch"}


@pytest.mark.parametrize(
    ("preset", "level", "against", "least"),
    [
        ("flip", "hard", "random", 0.65),
        ("no_mercy", "hard", "random", 0.55),
        ("classic", "hard", "normal", 0.53),
        ("party", "normal", "easy", 0.55),
    ],
)
def test_a_level_beats_a_weaker_one(preset, level, against, least):
    """A few rounds only catch a large loss. docs/performance.md has the full figures."""
    seatings = [[level, against], [against, level]]
    games = [play(PRESETS[preset], seats, seed) for seed in range(150) for seats in seatings]
    assert sum(game.seats[game.winners[0]].level == level for game in games) > least * len(games)
