import pytest

from tests.client.text.positions import room
from uno_client.text import settings
from uno_client.text.card_help import card_effect, card_help
from uno_client.text.cards import card_name, color_name
from uno_client.text.narration import narrate_left, narrate_notice
from uno_client.text.parse.settings import read_settings
from uno_client.text.parse.spelling import NotUnderstood
from uno_client.text.phrases import phrase_text
from uno_client.text.scores import sheet_grid
from uno_protocol.messages import Left, Notice, Sheet, SheetRow
from uno_protocol.requests import Configure
from uno_protocol.settings import PRESETS, Options, Rules, changed


def test_every_value_offered_is_legal_explained_and_can_be_typed_as_shown(each_language):
    for kind in (Rules, Options):
        for name in kind.__struct_fields__:
            values = settings.setting_choices(name)
            assert getattr(kind(), name) in values
            assert len({settings.setting_sentence(name, value) for value in values}) == len(values)
            for value in values:
                assert getattr(changed(kind(), {name: value}), name) == value
                for line in (settings.setting_line(name, value), f"{name}={value}"):
                    read = read_settings(line)
                    assert (read.rules if kind is Rules else read.options) == {name: value}, line


def test_every_preset_can_be_typed_as_shown(each_language):
    for preset in PRESETS:
        assert read_settings(settings.preset_title(preset)) == Configure(preset)


def test_one_line_takes_a_preset_and_several_changes():
    read = read_settings("Classic, jump-in, hand size 5, 叠加 任意, timer ３０")
    rules = {"jump_in": True, "hand_size": 5, "stacking": "any"}
    assert read == Configure("classic", rules, {"turn_seconds": 30})


@pytest.mark.parametrize(
    "line", ["stacking", "stacking on", "hand_size lots", "hand_size 16", "timer -5", "teams maybe"]
)
def test_a_wrong_value_is_told_the_choices(line):
    with pytest.raises(NotUnderstood, match="can be"):
        read_settings(line)


def test_an_unknown_setting_is_quoted_without_those_before_it():
    with pytest.raises(NotUnderstood, match=r'^"Wobble on" is no preset'):
        read_settings("party hand size 5, Wobble on")


def test_the_help_describes_only_the_rules_in_force():
    def text(preset):
        return " ".join(settings.rules_help(PRESETS[preset]))

    assert "+4" not in text("numbers") and "UNO" not in text("numbers")
    assert "draws 6" in text("standard") and "Stack" not in text("standard")
    assert "reaches 500" in text("classic") and "Shuffle Wild" not in text("classic")
    assert "out of turn" in text("party") and "draws 6" not in text("party")


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ("goal round stacking any", {"goal": "round", "stacking": "any"}),
        ("goal rounds rounds 3 scoring own", {"goal": "rounds", "rounds": 3, "scoring": "own"}),
        ("hand size 5 seven zero", {"hand_size": 5, "seven_zero": True}),
        ("points to win 200", {"target_points": 200}),
        ("重ね出し すべて", {"stacking": "any"}),
        ("重ね出し　同じ数字。", {"multi_play": "numbers"}),
    ],
)
def test_a_word_that_could_be_read_two_ways_is_read_the_way_that_fits(line, rules):
    assert read_settings(line).rules == rules


def test_the_groups_hold_each_setting_that_applies_once_with_the_changes_first():
    rules = Rules(goal="rounds", deflect=True)
    groups = settings.setting_groups("standard", rules, Options())
    assert groups[0] == ("Changed from Standard", ["goal", "deflect"])
    everything = {*Rules.__struct_fields__, *Options.__struct_fields__}
    shown = [name for group in groups for name in group.names]
    assert sorted(shown) == sorted(everything - {"target_points"})
    simplest = settings.setting_groups("numbers", PRESETS["numbers"])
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


def test_the_sheet_has_a_row_a_round_and_a_column_for_everyone_who_played():
    rows = [
        SheetRow(1, 1, ["Bo"], ["Al", "Bo"], [0, 12], ["Bo"]),
        SheetRow(2, 1, ["Cy"], ["Bo", "Cy"], [-5, 5], []),
    ]
    assert sheet_grid(Sheet(rows, [])) == (
        ["Round", "Won by", "Al", "Bo", "Cy"],
        [["1", "Bo", "0", "+12", ""], ["2.1", "Cy", "", "-5", "+5"]],
    )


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
