"""What holds in every position of random games, with every setting random."""

from random import Random

import pytest

from tests.engine.positions import all_cards, clone
from tests.support.random_rules import random_rules
from uno_protocol.cards import COLOR_OF, COLORS, DECKS, DRAW_FOUR
from uno_protocol.events import Challenged
from uno_protocol.refusals import MESSAGES, Refusal
from uno_protocol.requests import CallUno, Catch, Challenge, Draw, Pass, Play
from uno_server.engine import apply, deal, hand_of

NAMED = {"draw": Draw(0), "pass": Pass(0), "challenge": Challenge(0)}
MOST_MOVES = 20_000

games = pytest.mark.parametrize("scarce", [False, True], ids=["whole deck", "nearly no piles"])
tables = pytest.mark.parametrize("players", range(2, 11))


def start(seed, players, scarce):
    rng = Random(f"{seed} {players} {scarce}")
    round, _ = deal(random_rules(rng, players), players, rng.randrange(players), rng.shuffle)
    assert all_cards(round) == sorted(DECKS[round.rules.deck])
    while scarce and len(round.draw_pile) > seed % 4:
        rng.choice(round.hands).append(round.draw_pile.pop())
    return round, rng


def hinted(round, seat):
    """Every action that the seat's hints offer, with one colour standing for all four."""
    hand = hand_of(round, seat)
    actions = [NAMED[name] for name in hand.actions]
    for card in hand.playable:
        targets = hand.targets if card in hand.swaps else [None]
        actions += [Play(0, card, None if COLOR_OF[card] else "G", target) for target in targets]
    if round.exposed is not None and seat not in round.out:
        actions.append(CallUno(0) if seat == round.exposed else Catch(0))
    return actions


def random_move(round, rng):
    """Mostly a play, as hands that only grow would never empty."""
    seat = rng.randrange(len(round.hands))
    if seat == round.turn or not (actions := hinted(round, seat)):
        seat, actions = round.turn, hinted(round, round.turn)
        assert any(not isinstance(action, CallUno | Catch) for action in actions), "nobody can move"
    plays = [action for action in actions if isinstance(action, Play)]
    action = rng.choice(plays if plays and rng.random() < 0.9 else actions)
    if isinstance(action, Play):
        action = Play(0, action.card, rng.choice(COLORS), action.target, rng.random() < 0.5)
    return seat, action


@games
@tables
def test_games_keep_every_card_always_offer_a_move_and_end(players, scarce):
    for seed in range(12):
        round, rng = start(seed, players, scarce)
        deck = all_cards(round)
        for _ in range(MOST_MOVES):
            apply(round, *random_move(round, rng))
            assert all_cards(round) == deck
            assert {seat for seat, hand in enumerate(round.hands) if not hand} == set(round.out)
            if round.over:
                break
            assert round.exposed is None or len(round.hands[round.exposed]) == 1
        assert round.over
        assert len(round.out) == (players - 1 if round.rules.goal == "places" else 1)
        assert not round.penalty
        assert not any(hinted(round, seat) for seat in range(players))


@games
@tables
def test_the_hints_are_exactly_what_is_accepted_and_a_refusal_changes_nothing(players, scarce):
    for seed in range(6):
        round, rng = start(seed, players, scarce)
        for _ in range(100):
            apply(round, *random_move(round, rng))
            for seat in {round.turn, rng.randrange(players)}:
                assert accepted(round, seat) == set(hinted(round, seat))
            if round.over:
                break


def accepted(round, seat):
    hand = hand_of(round, seat)
    tries = [*NAMED.values(), CallUno(0), Catch(0)]
    for card in {*hand.cards, *round.pile[-1:], DRAW_FOUR}:
        targets = range(-1, len(round.hands) + 1) if card in hand.swaps else [None]
        tries += [Play(0, card, None if COLOR_OF[card] else "G", target) for target in targets]
    found, trial = set(), clone(round)
    for action in tries:
        try:
            apply(trial, seat, action)
        except Refusal as refusal:
            assert refusal.code in MESSAGES
            assert trial == round
        else:
            found.add(action)
            trial = clone(round)
    return found


def test_the_bluff_hint_is_the_verdict_and_only_the_challenge_shows_a_hand():
    verdicts = set()
    for seed in range(100):
        round, rng = start(seed, players=3, scarce=False)
        while not round.over:
            seat, action = random_move(round, rng)
            if isinstance(action, Play):
                played_from = hand_of(round, seat)
            events = apply(round, seat, action)
            assert bool(round.shown) == isinstance(action, Challenge)
            if round.shown:
                (verdict,) = (event for event in events if isinstance(event, Challenged))
                assert (verdict.target, verdict.bluff) == (played_from.seat, played_from.bluff)
                assert sorted([*round.shown.rest_of_hand, DRAW_FOUR]) == sorted(played_from.cards)
                verdicts.add(verdict.bluff)
                round.shown = None  # as the room does, having sent it
    assert verdicts == {False, True}
