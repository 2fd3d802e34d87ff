"""The engine alone beside RLCard's bare game loop, both under random legal play."""

import random
import time
from functools import partial

from tests.bench.measuring import alternate, report
from uno_protocol.requests import Draw, Pass, Play
from uno_protocol.settings import PRESETS
from uno_server import engine

GAMES = 3000
HANDS = 5000


def ours():
    source = random.Random(7)
    shuffle, choice, moves = source.shuffle, source.choice, 0
    draw, keep = Draw(0), Pass(0)
    began = time.process_time()
    for _ in range(GAMES):
        round, _ = engine.deal(PRESETS["classic"], 4, 0, shuffle)
        while not round.over:
            hand = engine.hand_of(round, round.turn)
            if hand.playable:
                action = Play(0, choice(hand.playable), "RYGB"[moves & 3], None, True)
            else:
                action = draw if "draw" in hand.actions else keep
            engine.apply(round, round.turn, action)
            moves += 1
    return moves / (time.process_time() - began)


def rlcard():
    from rlcard.games.uno.game import UnoGame

    game, choice, moves = UnoGame(num_players=4), random.Random(7).choice, 0
    began = time.process_time()
    for _ in range(GAMES):
        state, _ = game.init_game()
        while not game.is_over():
            state, _ = game.step(choice(state["legal_actions"]))
            moves += 1
    return moves / (time.process_time() - began)


def engine_alone():
    own, theirs = alternate(ours=ours, rlcard=rlcard).values()
    figure = f"{own:,.0f} moves a second: {own / theirs:.2f}× RLCard's {theirs:,.0f}"
    report("Engine alone, hints included", figure)


def hints_and_a_set(size):
    """CPU microseconds for a hand's hints and for laying its longest set, under `family`."""
    source, rules, spent = random.Random(7), PRESETS["family"], 0
    for _ in range(HANDS):
        deck = source.sample(rules.cards.sides[0].cards, size + 20)
        # Nothing is on the pile, so every card can lead: the most hints that a hand can have.
        round = engine.Round(rules, source.shuffle, [deck[:size], deck[-3:]], deck[size:-3])
        began = time.process_time()
        hand = engine.hand_of(round, 0)
        lead = max(hand.playable, key=lambda card: len(hand.sets.get(card, ())))
        engine.apply(round, 0, Play(0, lead, "R", more=tuple(hand.sets.get(lead, ()))))
        spent += time.process_time() - began
    return spent / HANDS * 1e6


def large_hands():
    sizes = {"small": partial(hints_and_a_set, 7), "large": partial(hints_and_a_set, 40)}
    small, large = alternate(**sizes).values()
    report("Sets and hints with 40 cards", f"{large:.0f} µs: {large / small:.1f}× that of 7 cards")
