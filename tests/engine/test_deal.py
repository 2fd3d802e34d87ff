from collections import Counter
from random import Random

import pytest

from tests.engine.positions import all_cards
from uno_protocol.refusals import Refusal
from uno_protocol.settings import PRESETS, Rules, changed
from uno_server.engine import deal

NUMBERS = {color + str(n): 2 if n else 1 for color in "RYGB" for n in range(10)}
ACTIONS = {color + face: 2 for color in "RYGB" for face in ("S", "R", "+2")}
CLASSIC = {**NUMBERS, **ACTIONS, "W": 4, "W+4": 4}


def each_color(colors, copies, faces):
    return {color + face: copies for color in colors for face in faces.split()}


NO_MERCY = {
    **each_color("RYGB", 2, "0 1 2 3 4 5 6 7 8 9 +4 E"),
    **each_color("RYGB", 3, "S R +2 D"),
    **{"WR+4": 8, "W+6": 4, "W+10": 4, "WC": 8},
}
LIGHT = {**each_color("RYGB", 2, "1 2 3 4 5 6 7 8 9 +1 S R F"), "W": 4, "W+2": 4}
DARK = {**each_color("PTOV", 2, "1 2 3 4 5 6 7 8 9 +5 E R F"), "W": 4, "W+C": 4}


def dealt(players, first=0, seed=0, **settings):
    return deal(Rules(**settings), players, first, Random(seed).shuffle)[0]


@pytest.mark.parametrize(
    ("deck", "size", "cards"),
    [
        ("numbers", 76, NUMBERS),
        ("classic", 108, CLASSIC),
        ("shuffle", 109, {**CLASSIC, "WS": 1}),
        ("swap", 109, {**CLASSIC, "WH": 1}),
        ("no_mercy", 168, NO_MERCY),
    ],
)
def test_each_deck_holds_its_cards(deck, size, cards):
    found = all_cards(dealt(4, deck=deck))
    assert (len(found), Counter(found)) == (size, cards)


def test_flip_pairs_its_light_and_dark_faces_anew_at_each_deal():
    first, second = (all_cards(dealt(4, seed=seed, deck="flip")) for seed in (1, 2))
    light, dark = zip(*(card.split("/") for card in first), strict=True)
    assert (len(first), Counter(light), Counter(dark)) == (112, LIGHT, DARK)
    assert len(set(first) & set(second)) < 20


@pytest.mark.parametrize(
    ("deck", "points"),
    [
        ("no_mercy", {0: "R0", 20: "RS RR R+2 R+4 RE RD", 50: "WR+4 W+6 W+10 WC"}),
        ("flip", {10: "R+1", 20: "RS RR RF P+5 PR PF", 30: "PE", 40: "W", 50: "W+2", 60: "W+C"}),
    ],
)
def test_the_new_decks_have_their_own_points(deck, points):
    for worth, cards in points.items():
        assert {Rules(deck=deck).cards.points[card] for card in cards.split()} == {worth}


@pytest.mark.parametrize("limit", [-1, 1, 19, 51])
def test_a_knockout_is_off_or_from_20_to_50(limit):
    assert [changed(Rules(), {"knockout": good}).knockout for good in (0, 20, 50)] == [0, 20, 50]
    with pytest.raises(Refusal, match="knockout"):
        changed(Rules(), {"knockout": limit})


def test_rules_say_which_features_a_client_needs():
    needs = {name: rules.features for name, rules in PRESETS.items() if rules.features}
    assert needs == {"no_mercy": ("no_mercy",), "flip": ("flip",)}
    assert Rules(deck="flip", knockout=20).features == ("flip", "no_mercy")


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
        (4, {"teams": True, "knockout": 25}, "teams_with_knockout"),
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
