"""What is said of cards and rules is true of the room's own deck and table."""

import pytest
from msgspec.structs import replace

from tests.engine.case_files import Case, parse_step
from uno_client.text.card_help import card_help, challenge_help, play_effect, points_help
from uno_client.text.cards import card_name
from uno_client.text.setting_words import applies, rules_blurb
from uno_protocol.cards import color_of, kind_of, sort_cards
from uno_protocol.decks import DECKS
from uno_protocol.settings import PRESETS, Rules
from uno_server.engine import apply, hand_of, table_of


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("seven_zero", [False, True])
def test_the_help_explains_each_kind_of_card_in_the_deck_once(deck, seven_zero):
    rules = Rules(deck=deck, seven_zero=seven_zero)
    cards, effects = zip(*card_help(rules), strict=True)
    assert set(cards) <= set(rules.cards.faces) and all(effects)
    assert len(cards) == len({rules.kinds[card] for card in cards}) == len({*rules.kinds.values()})


@pytest.mark.parametrize("deck", DECKS)
def test_each_card_has_a_name_of_its_own(deck, each_language):
    names = {card: card_name(card) for card in DECKS[deck].faces}
    assert len(set(names.values())) == len(names)
    assert not set(names.values()) & set(names)


def test_a_colour_from_a_newer_server_is_no_wild_and_sorts_before_them():
    assert (color_of("Z5"), kind_of("Z5").wild, kind_of("WZ").wild) == ("Z", False, True)
    assert sort_cards(["WZ", "W", "Z5", "R?", "R1"]) == ["R1", "R?", "Z5", "W", "WZ"]


@pytest.mark.parametrize(
    ("before", "held", "laid", "rules", "said"),
    [
        ("W+4 R", "R+2 G+2 B1", "R+2 G+2", {"stacking": "any"}, "draws 8, or stacks"),
        ("R1", "R+2 G+2 B1", "R+2 G+2", {}, "draws 4 and loses"),
        ("R+2", "RS B1", "RS", {"deflect": True}, "Sends the +2 on."),
        ("R1", "RD R7 R2 B1", "RD", {"deck": "no_mercy"}, "These go with it: Red 2, Red 7"),
        ("R1", "WR+4 B1", "WR+4", {"deck": "no_mercy"}, "comes back: you draw 4."),
        ("R1", "R7", "R7", {"seven_zero": True}, "You go out."),
    ],
)
def test_a_play_is_described_by_what_it_would_do_now(before, held, laid, rules, said):
    hands = [f"{before.split()[0]} G8 G9", held]
    round = Case("", hands, pile="R5", rules={"multi_play": "faces", **rules}).position()
    apply(round, *parse_step(f"A play {before}")[:2])
    assert said in play_effect(laid.split(), round.rules, hand_of(round, 1), table_of(round, 0))


def test_points_and_challenges_are_those_of_the_deck():
    assert "60 points: Draw Colour." in points_help(PRESETS["flip"])
    assert points_help(PRESETS["no_mercy"])[-1] == "A knocked-out hand is worth 250."
    assert "honest Wild +2 / Draw Colour draws 2 more" in challenge_help(PRESETS["flip"])[0]
    assert not challenge_help(PRESETS["no_mercy"])
    assert not applies("draw_four_bluff", PRESETS["no_mercy"])


@pytest.mark.parametrize(
    ("preset", "changes", "blurb"),
    [
        ("party", {"stacking": "off"}, "One round, With Shuffle Wild, Seven-zero, Jump-in."),
        ("classic", {"target_points": 200}, "Rounds to 200 points, Classic."),
        ("flip", {"goal": "rounds", "rounds": 3, "knockout": 20}, "3 rounds, Flip, Knock-out."),
    ],
)
def test_the_blurb_describes_the_rules_and_not_their_preset(preset, changes, blurb):
    assert rules_blurb(replace(PRESETS[preset], **changes)) == blurb
