import pytest

from uno_client.text import settings
from uno_client.text.parse.settings import read_settings
from uno_client.text.parse.spelling import NotUnderstood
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


def test_the_help_describes_only_the_rules_in_force():
    def text(preset):
        return " ".join(settings.rules_help(PRESETS[preset]))

    assert "+4" not in text("numbers") and "UNO" not in text("numbers")
    assert "draws 6" in text("standard") and "Stack" not in text("standard")
    assert "reaches 500" in text("classic") and "Shuffle Wild" not in text("classic")
    assert "out of turn" in text("party") and "draws 6" not in text("party")


def test_a_summary_counts_the_changes():
    assert settings.rules_summary("standard", Rules()) == "Standard"
    assert (
        settings.rules_summary("standard", Rules(teams=True, hand_size=3)) == "Standard + 2 changes"
    )
