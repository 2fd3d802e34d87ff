"""The engine alone beside RLCard's bare game loop, both under random legal play."""

import random
import time

from tests.bench.measuring import alternate, report
from uno_protocol.requests import Draw, Pass, Play
from uno_protocol.settings import PRESETS
from uno_server import engine

GAMES = 3000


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
