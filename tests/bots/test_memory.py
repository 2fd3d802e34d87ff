from random import Random

import pytest

from tests.engine.case_files import Case
from tests.support.random_rules import random_rules
from uno_protocol.requests import Draw, NameColor, Play
from uno_server.bots.memory import Memory
from uno_server.engine import apply, deal, hand_of, table_of


def plain_move(round):
    """Draws only when it must and saves its wilds, so whatever is concluded from that is true."""
    hand, color = hand_of(round, round.turn), round.colors[len(round.pile) % 4]
    if not hand.playable:
        return NameColor(0, color) if round.naming else Draw(0)
    card = min(hand.playable, key=round.deck.wilds.__contains__)
    return Play(0, card, color, hand.targets[0] if hand.targets else None)


@pytest.mark.parametrize("players", [2, 3, 6])
def test_the_unseen_cards_are_counted_right_and_no_held_card_is_ruled_out(players):
    for seed in range(15):
        rng = Random(seed)
        round, events = deal(random_rules(rng, players), players, 0, rng.shuffle)
        memory = Memory(round.rules)
        for _ in range(100):
            hand, table = hand_of(round, 0), table_of(round, 0, events)
            memory.watch(table)
            memory.look_at(hand, table)
            odds, unseen = memory.odds(hand.cards), sum(round.hands[1:], round.draw_pile)
            for seat in range(1, players):
                for card in round.hands[seat]:
                    assert odds.holds(seat, frozenset({card})) > 0
                    if not round.deck.two_sided:  # a Flip hides the discards
                        assert odds.share(frozenset({card})) == unseen.count(card) / len(unseen)
            events = apply(round, round.turn, plain_move(round))
            if round.over:
                break


def test_a_wild_is_taken_as_a_sign_that_nothing_else_fitted():
    round = Case("", ["W B1 B2", "G8"], pile="R5").position()
    memory = Memory(round.rules)
    memory.watch(table_of(round, 0))
    memory.watch(table_of(round, 1, apply(round, 0, Play(0, "W", "B"))))
    odds = memory.odds(["G8"])
    assert [odds.holds(0, frozenset({card})) > 0 for card in ("R1", "G5", "G1")] == [0, 0, 1]
