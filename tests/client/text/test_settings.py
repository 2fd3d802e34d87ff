import pytest

from tests.client.text.positions import room
from uno_client.text import settings
from uno_client.text.card_help import card_effect, card_help
from uno_client.text.cards import card_name, color_name
from uno_client.text.narration import narrate_left, narrate_notice, phrase_text
from uno_protocol.messages import Left, Listing, Notice
from uno_protocol.settings import PRESETS, Options, Rules, changed


def test_the_help_describes_only_the_rules_in_force():
    def text(preset):
        return " ".join(settings.rules_help(PRESETS[preset]))

    assert "+4" not in text("numbers") and "UNO" not in text("numbers")
    assert "challenge" in text("standard") and "Stack" not in text("standard")
    assert "reaches 500" in text("classic") and "Shuffle Wild" not in text("classic")
    assert "out of turn" in text("party") and "wrong" not in text("party")


def test_the_groups_hold_each_setting_that_applies_once_and_no_row_moves():
    rules = Rules(goal="rounds", deflect=True)
    groups = settings.setting_groups(rules, Options())
    assert groups == settings.setting_groups(Rules(goal="rounds"), Options())
    everything = {*Rules.__struct_fields__, *Options.__struct_fields__}
    shown = [name for group in groups for name in group.names]
    assert sorted(shown) == sorted(everything - {"target_points"})
    simplest = settings.setting_groups(PRESETS["numbers"])
    hidden = {"stacking", "catch_penalty", "draw_four_test", "scoring", "turn_seconds"}
    assert hidden.isdisjoint(name for group in simplest for name in group.names)


def test_a_cards_line_follows_the_rules_of_the_room():
    assert card_effect("R7", Rules()) == card_effect("R5", Rules())
    assert "Swap hands" in card_effect("R7", PRESETS["party"])
    assert "stacks" not in card_effect("W+4", Rules(stacking="twos"))
    assert "stacks" in card_effect("R+2", Rules(stacking="twos"))
    assert "penalty" in card_effect("RS", Rules(deflect=True))
    assert [card for card, _line in card_help(PRESETS["numbers"])] == ["R5"]
    assert {"WH", "WS"} & dict(card_help(Rules(deck="swap"))).keys() == {"WH"}


def test_what_only_a_newer_server_knows_is_shown_as_its_text(each_language):
    new, rules = "x\x1bz", Rules(deck="xz", goal="xz", stacking="xz")
    shown = [
        *(words(new) for words in (card_name, color_name, phrase_text, settings.preset_title)),
        *(words(new) for words in (settings.level_label, settings.phase_label)),
        settings.value_label("deck", new),
        settings.setting_title(new),
        narrate_notice(Notice(new)),
        narrate_left(Left(new)),
    ]
    assert shown == ["xz"] * len(shown)
    assert card_name("WX") == "WX" and card_effect("WX", rules) == ""
    assert "[1]" in settings.setting_line("deck", [1])
    assert " ".join(settings.rules_help(rules)).count("xz") == 2


def test_a_match_says_how_far_it_has_got():
    def line(**rules):
        return settings.goal_line(room("Me", round=2, rules=Rules(**rules)))

    assert line(goal="points") == "Round 2, to 500"
    assert line(goal="rounds", scoring="own") == "Round 2 of 5, lowest wins"
    assert line(scoring="own") == ""


def test_a_summary_counts_the_changes():
    assert settings.rules_summary("standard", Rules()) == "Standard"
    assert (
        settings.rules_summary("standard", Rules(teams=True, hand_size=3)) == "Standard + 2 changes"
    )


def test_a_room_is_described_by_its_rules_and_not_by_the_preset_that_they_came_from():
    def said(preset, seats=8, **changes):
        rules, options = changed(PRESETS[preset], changes), Options(max_players=seats)
        return settings.room_sentence(room("Me", preset=preset, rules=rules, options=options))

    assert "tacking" in said("party") and "tacking" not in said("party", stacking="off")
    assert "200" in said("classic", target_points=200) and "500" in said("classic")
    assert "One round" not in said("standard", goal="rounds", rounds=3)
    assert said("standard", seats=3).endswith("Up to 3 can play in this room.")


@pytest.mark.parametrize(
    ("names", "phase", "more", "tag", "is_open"),
    [
        ("A", "waiting", {}, "Waiting", True),
        ("AB", "waiting", {}, "Full", False),
        ("A", "playing", {}, "Playing", False),
        ("A", "waiting", {"locked": True}, "Locked", False),
        ("A", "playing", {"tournament": True, "players": 1}, "Tournament", True),
    ],
)
def test_a_listing_says_whether_there_is_a_place(names, phase, more, tag, is_open):
    listing = Listing("42", list(names), 2, "standard", {}, phase, **{"locked": False} | more)
    assert (settings.listing_tag(listing), settings.listing_is_open(listing)) == (tag, is_open)
