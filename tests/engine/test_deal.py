from collections import Counter
from random import Random

import pytest

from tests.engine.positions import all_cards
from uno_protocol.refusals import Refusal
from uno_protocol.settings import Rules
from uno_server.engine import deal

NUMBERS = {color + str(n): 2 if n else 1 for color in "RYGB" for n in range(10)}
ACTIONS = {color + face: 2 for color in "RYGB" for face in ("S", "R", "+2")}
CLASSIC = {**NUMBERS, **ACTIONS, "W": 4, "W+4": 4}


def dealt(players, first=0, seed=0, **settings):
    return deal(Rules(**settings), players, first, Random(seed).shuffle)[0]


@pytest.mark.parametrize(
    ("deck", "size", "cards"),
    [
        ("numbers", 76, NUMBERS),
        ("classic", 108, CLASSIC),
        ("shuffle", 109, {**CLASSIC, "WS": 1}),
        ("swap", 109, {**CLASSIC, "WH": 1}),
    ],
)
def test_each_deck_holds_its_cards(deck, size, cards):
    found = all_cards(dealt(4, deck=deck))
    assert (len(found), Counter(found)) == (size, cards)


def test_each_card_has_its_points():
    numbers = {card: int(card[1]) for card in NUMBERS}
    wilds = {"WS": 40, "WH": 40, "W": 50, "W+4": 50}
    points = Rules(deck="shuffle").cards.points | Rules(deck="swap").cards.points
    assert points == {**numbers, **dict.fromkeys(ACTIONS, 20), **wilds}


@pytest.mark.parametrize("size", [1, 7, 15])
def test_everyone_is_dealt_the_hand_size_and_the_first_player_starts(size):
    round = dealt(5, first=3, hand_size=size, opening="lead")
    assert [len(hand) for hand in round.hands] == [size] * 5
    assert (round.turn, round.direction) == (3, 1)


def test_the_deal_depends_on_the_given_shuffle_alone():
    assert dealt(4, seed=1).hands == dealt(4, seed=1).hands != dealt(4, seed=2).hands


@pytest.mark.parametrize(
    ("players", "settings", "code"),
    [
        (1, {}, "too_few_players"),
        (2, {"teams": True}, "teams_uneven"),
        (5, {"teams": True}, "teams_uneven"),
        (4, {"teams": True, "goal": "places"}, "teams_with_places"),
        (10, {"deck": "numbers"}, "deck_too_small"),
        (10, {"hand_size": 10}, "deck_too_small"),
        (9, {"deck": "classic", "hand_size": 11}, "deck_too_small"),
    ],
)
def test_an_impossible_start_is_refused_with_its_reason(players, settings, code):
    with pytest.raises(Refusal) as refused:
        dealt(players, **settings)
    assert refused.value.code == code


def test_a_deal_may_leave_just_ten_cards():
    assert len(dealt(9, hand_size=11, opening="lead").draw_pile) == 10
