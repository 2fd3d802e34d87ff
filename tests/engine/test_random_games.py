"""What holds in every position of random games.

Each combination of the family rules that bear on a move is played, with all other settings random.
"""

from collections import Counter
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from tests.engine.positions import all_cards, clone
from tests.engine.referee import first_reason
from tests.support.random_rules import random_rules
from uno_protocol.cards import face_of
from uno_protocol.events import Challenged
from uno_protocol.refusals import Refusal
from uno_protocol.requests import CallUno, Catch, Challenge, Draw, Pass, Play
from uno_server.engine import apply, deal, hand_of

NAMED = {"draw": Draw(0), "pass": Pass(0), "challenge": Challenge(0)}
MOST_MOVES = 20_000
FAMILY = {
    "multi_play": ["off", "identical", "numbers", "faces"],
    "last_card": ["any", "no_wild", "number"],
    "deflect": [False, True],
    "forced_play": [False, True],
}

family_rules = pytest.mark.parametrize(
    "family",
    [dict(zip(FAMILY, values, strict=True)) for values in product(*FAMILY.values())],
    ids=lambda family: " ".join(map(str, family.values())),
)


def start(rng, players, **settings):
    rules = replace(random_rules(rng, players), **settings)
    round, _ = deal(rules, players, rng.randrange(players), rng.shuffle)
    assert all_cards(round) == sorted(rules.cards.sides[0].cards)
    return round


def rounds(family, count):
    """Every third has nearly no piles, and every third starts close to its last cards."""
    rng = Random(str(family))
    for number in range(count):
        settings = {"hand_size": rng.randint(1, 2)} if number % 3 == 1 else {}
        round, left = start(rng, rng.randint(2, 10), **family, **settings), rng.randrange(4)
        while number % 3 == 2 and len(round.draw_pile) > left:
            rng.choice(round.hands).append(round.draw_pile.pop())
        yield round, rng


def other_actions(round, hand):
    actions = [NAMED[name] for name in hand.actions]
    if round.exposed is not None and hand.cards:
        actions.append(CallUno(0) if hand.seat == round.exposed else Catch(0))
    return actions


def is_hinted(round, hand, action):
    """What a client concludes from its hints."""
    if not isinstance(action, Play):
        return action in other_actions(round, hand)
    card, more = action.card, action.more
    if card not in hand.playable or not Counter(more) <= Counter(hand.sets.get(card, ())):
        return False
    if face_of(card) == card and action.color is None:
        return False
    if len(more) + 1 == len(hand.cards):
        return not more or card not in hand.no_finish
    unnamed = action.target is None and len(hand.targets) == 1
    return card not in hand.swaps or unnamed or action.target in hand.targets


def random_play(hand, rng):
    card = rng.choice(hand.playable)
    mates = hand.sets.get(card, [])
    most = min(len(mates), len(hand.cards) - 1 - (card in hand.no_finish))
    more = tuple(rng.sample(mates, rng.randint(0, most)))
    target = rng.choice(hand.targets or [None])
    return Play(0, card, rng.choice("RYGB"), target, rng.random() < 0.5, more)


def random_move(round, rng):
    """Mostly a play, as hands that only grow would never empty."""
    hand = hand_of(round, rng.randrange(len(round.hands)))
    if not (hand.playable or other_actions(round, hand)):
        hand = hand_of(round, round.turn)
    others = other_actions(round, hand)
    if hand.playable and (not others or rng.random() < 0.9):
        return hand.seat, random_play(hand, rng)
    return hand.seat, rng.choice(others)


def attempts(round, seat, rng):
    """Every action but a play, and plays that are right or nearly so."""
    yield from (*NAMED.values(), CallUno(0), Catch(0))
    held = round.hands[seat]
    for card in sorted({*rng.sample(held, min(len(held), 6)), *round.pile[-1:], "W+4"}):
        mates = [other for other in held if face_of(other) == face_of(card)]
        rest = mates.copy()
        if card in rest:
            rest.remove(card)
        stray = rng.choice(held or round.deck.faces)
        for more in dict.fromkeys([(), tuple(rest[-1:]), tuple(rest), tuple(mates), (stray,)]):
            target = rng.choice([None, *range(-1, len(round.hands) + 1)])
            yield Play(0, card, rng.choice([*"RYGB", None]), target, more=more)


@family_rules
def test_games_keep_every_card_always_offer_a_move_and_end(family):
    for round, rng in rounds(family, 6):
        deck, players = all_cards(round), len(round.hands)
        for _ in range(MOST_MOVES):
            on_turn = hand_of(round, round.turn)
            assert on_turn.playable or on_turn.actions, "nobody can move"
            apply(round, *random_move(round, rng))
            assert all_cards(round) == deck
            assert {seat for seat, hand in enumerate(round.hands) if not hand} == set(round.out)
            if round.over:
                break
            assert round.penalty or not round.deflected
            assert round.exposed is None or len(round.hands[round.exposed]) == 1
        assert round.over
        assert len(round.out) == (players - 1 if round.rules.goal == "places" else 1)
        assert not round.penalty
        hands = [hand_of(round, seat) for seat in range(players)]
        assert not any(hand.playable or other_actions(round, hand) for hand in hands)


@family_rules
def test_hints_are_what_is_accepted_and_a_refusal_gives_the_first_reason_and_changes_nothing(
    family,
):
    for round, rng in rounds(family, 3):
        for _ in range(40):
            apply(round, *random_move(round, rng))
            twins = [seat for seat, hand in enumerate(round.hands) if round.top in hand]
            for seat in {round.turn, rng.choice(twins or range(len(round.hands)))}:
                check_attempts(round, seat, rng)
            if round.over:
                break


def check_attempts(round, seat, rng):
    hand, trial = hand_of(round, seat), clone(round)
    for action in attempts(round, seat, rng):
        try:
            apply(trial, seat, action)
        except Refusal as refusal:
            code = refusal.code
            assert trial == round
        else:
            code, trial = None, clone(round)
        assert code == first_reason(round, seat, action), action
        assert is_hinted(round, hand, action) == (code is None), action


def test_the_bluff_hint_is_the_verdict_and_only_the_challenge_shows_a_hand():
    verdicts = set()
    for seed in range(100):
        rng = Random(seed)
        round = start(rng, players=3)
        while not round.over:
            seat, action = random_move(round, rng)
            if isinstance(action, Play):
                played_from = hand_of(round, seat)
            events = apply(round, seat, action)
            assert bool(round.shown) == isinstance(action, Challenge)
            if round.shown:
                (verdict,) = (event for event in events if isinstance(event, Challenged))
                assert (verdict.target, verdict.bluff) == (played_from.seat, played_from.bluff)
                assert sorted([*round.shown.rest_of_hand, "W+4"]) == sorted(played_from.cards)
                verdicts.add(verdict.bluff)
                round.shown = None  # as the room does, having sent it
    assert verdicts == {False, True}
