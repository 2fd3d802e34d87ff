"""What holds in every position of random games.

Each combination of the family rules that bear on a move is played with an old deck and both new
ones, and with all other settings random.
"""

from collections import Counter
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from tests.engine.positions import all_cards, clone
from tests.engine.referee import first_reason
from tests.support.random_rules import random_rules
from uno_protocol.cards import KNOWN_COLORS, face_of
from uno_protocol.codec import encode
from uno_protocol.events import Challenged, Played
from uno_protocol.refusals import Refusal
from uno_protocol.requests import CallUno, Catch, Challenge, Draw, NameColor, Pass, Play
from uno_protocol.settings import MOST_REFILLS
from uno_server.engine import (
    apply,
    deal,
    hand_of,
    pack_round,
    table_of,
    take_shown,
    unpack_round,
)

NAMED = {"draw": Draw(0), "pass": Pass(0), "challenge": Challenge(0)}
OLD_DECKS = ["numbers", "classic", "shuffle", "swap"]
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
    rules = replace(rules, hand_size=min(rules.hand_size, (rules.cards.size - 10) // players))
    return deal(rules, players, rng.randrange(players), rng.shuffle)[0]


def rounds(family, count):
    """A third have nearly no piles, and a third start close to their last cards."""
    rng = Random(str(family))
    decks = ["no_mercy", "flip", rng.choice(OLD_DECKS)] * (count // 3)
    for number, deck in enumerate(rng.sample(decks, count)):
        settings = {"hand_size": rng.randint(1, 2)} if number % 3 == 1 else {}
        round, left = (
            start(rng, rng.randint(2, 10), deck=deck, **family, **settings),
            rng.randrange(4),
        )
        while number % 3 == 2 and len(round.draw_pile) > left:
            hand = rng.choice(round.hands)
            if len(hand) + 1 == round.rules.knockout:
                break
            hand.append(round.draw_pile.pop())
        yield round, rng


def other_actions(round, hand):
    actions = [NAMED[name] for name in hand.actions if name in NAMED]
    if "name_color" in hand.actions:
        actions += [NameColor(0, color) for color in table_of(round, 0).colors]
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
    if round.rules.kinds[card].asks_color and action.color not in table_of(round, 0).colors:
        return False
    if len(more) + 1 == len(hand.cards):
        return not more or card not in hand.no_finish
    unnamed = action.target is None and len(hand.targets) == 1
    return card not in hand.swaps or unnamed or action.target in hand.targets


def random_play(round, hand, rng):
    card = rng.choice(hand.playable)
    mates = hand.sets.get(card, [])
    most = min(len(mates), len(hand.cards) - 1 - (card in hand.no_finish))
    more = tuple(rng.sample(mates, rng.randint(0, most)))
    target = rng.choice(hand.targets or [None])
    return Play(0, card, rng.choice(round.colors), target, rng.random() < 0.5, more)


def random_move(round, rng):
    """Mostly a play, as hands that only grow would never empty."""
    hand = hand_of(round, rng.randrange(len(round.hands)))
    if not (hand.playable or other_actions(round, hand)):
        hand = hand_of(round, round.turn)
    others = other_actions(round, hand)
    if hand.playable and (not others or rng.random() < 0.9):
        return hand.seat, random_play(round, hand, rng)
    return hand.seat, rng.choice(others)


def attempts(round, seat, rng):
    """Every action but a play, and plays that are right or nearly so."""
    yield from (*NAMED.values(), CallUno(0), Catch(0), NameColor(0, rng.choice(KNOWN_COLORS)))
    held = round.hands[seat]
    for card in sorted(
        {*rng.sample(held, min(len(held), 6)), *round.pile[-1:], *round.deck.bluff_cards}
    ):
        mates = [other for other in held if face_of(other) == face_of(card)]
        rest = mates.copy()
        if card in rest:
            rest.remove(card)
        stray = rng.choice(held or round.deck.faces)
        for more in dict.fromkeys([(), tuple(rest[-1:]), tuple(rest), tuple(mates), (stray,)]):
            target = rng.choice([None, *range(-1, len(round.hands) + 1)])
            yield Play(0, card, rng.choice([*round.colors, *"RP", None]), target, more=more)


@family_rules
def test_games_keep_every_card_always_offer_a_move_and_end(family):
    for round, rng in rounds(family, 3):
        deck, players = all_cards(round), len(round.hands)
        for _ in range(MOST_MOVES):
            on_turn = hand_of(round, round.turn)
            assert on_turn.playable or on_turn.actions, "nobody can move"
            apply(round, *random_move(round, rng))
            assert all_cards(round) == deck
            if round.over:
                break
            gone = {seat for seat, hand in enumerate(round.hands) if not hand}
            assert gone == {*round.out, *round.knocked_out} and round.turn not in gone
            assert max(map(len, round.hands)) < (round.rules.knockout or len(deck))
            assert round.penalty or not round.deflected
            assert round.exposed is None or len(round.hands[round.exposed]) == 1
        assert round.over
        assert round.out and not set(round.out) & set(round.knocked_out)
        if round.rules.goal != "places":
            assert len(round.out) == 1
        elif round.refills < MOST_REFILLS:
            assert len(round.seats_in()) <= 1
        assert not (round.penalty or round.until or round.naming)
        hands = [hand_of(round, seat) for seat in range(players)]
        assert not any(hand.playable or other_actions(round, hand) for hand in hands)


@family_rules
def test_hints_are_what_is_accepted_and_a_refusal_gives_the_first_reason_and_changes_nothing(
    family,
):
    for round, rng in rounds(family, 3):
        for _ in range(25):
            check_sent_and_saved(round, apply(round, *random_move(round, rng)))
            twins = [seat for seat, hand in enumerate(round.hands) if round.top in hand]
            for seat in {round.turn, rng.choice(twins or range(len(round.hands)))}:
                check_attempts(round, seat, rng)
            if round.over:
                break


def check_sent_and_saved(round, events):
    """A card that knew its back could not be encoded."""
    for message in (table_of(round, 0, events), hand_of(round, round.turn), take_shown(round)):
        assert message is None or encode(message)
    saved = pack_round(round, 7)
    move, restored = unpack_round(saved, round.rules, round.shuffle)
    assert (move, restored, pack_round(restored, 7)) == (7, round, saved)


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
    for seed in range(60):
        rng, played = Random(seed), None
        round = start(rng, players=3, deck=["classic", "flip"][seed % 2])
        while not round.over:
            seat, action = random_move(round, rng)
            if isinstance(action, Play):
                played_from = hand_of(round, seat)
            events = apply(round, seat, action)
            played = next((event.card for event in events if isinstance(event, Played)), played)
            shown = take_shown(round)
            assert bool(shown) == isinstance(action, Challenge)
            if shown:
                (verdict,) = (event for event in events if isinstance(event, Challenged))
                assert (verdict.target, verdict.bluff) == (played_from.seat, played_from.bluff)
                assert (shown.bluff, shown.returned) == (verdict.bluff, verdict.returned)
                assert sorted([*shown.cards, played]) == sorted(played_from.cards)
                verdicts.add((played, verdict.bluff))
    assert verdicts == set(product(["W+4", "W+2", "W+C"], [False, True]))
