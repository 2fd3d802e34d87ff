import json

import pytest

from tests.support.plain_process import run_client
from uno_client.errors import TooManySavedRules
from uno_client.files.folders import config_folder, replace_file
from uno_client.files.preferences import Preferences, load_preferences
from uno_client.options import Launch
from uno_client.play import room_setup
from uno_client.play.room_setup import (
    RoomChoices,
    find_rules,
    forget_rules,
    save_rules,
    saved_rules,
)
from uno_protocol.requests import Configure
from uno_protocol.settings import PRESETS, Options


def launch():
    return Launch("mei", load_preferences())


def test_an_unknown_value_in_the_preferences_loses_no_other():
    rules = {"deck": "tarot", "gravity": 1, "hand_size": 5}
    stored = {"name": "Mei", "theme": "sepia", "bots": 99, "preset": "party", "rules": rules}
    replace_file(config_folder() / "preferences.json", json.dumps(stored).encode())
    assert load_preferences() == Preferences("Mei", preset="party", rules=rules)
    assert RoomChoices.remembered(launch()).rule_changes() == {"hand_size": 5}


def test_rules_are_saved_under_a_name_in_any_case_or_width():
    party = RoomChoices("party", PRESETS["party"], Options())
    save_rules(launch(), "Gran's", party)
    save_rules(launch(), " gran's ", party.after(Configure(rules={"hand_size": 5})))
    assert list(saved_rules(launch())) == ["gran's"]
    assert find_rules(launch(), "ＧＲＡＮ'S") == Configure("party", {"hand_size": 5})
    forget_rules(launch(), "GRAN'S")
    assert find_rules(launch(), "gran's") is None


def test_two_terminals_each_keep_what_they_changed():
    party = RoomChoices("party", PRESETS["party"], Options())
    save_rules(launch(), "Old", party)
    first, second = launch(), launch()
    save_rules(first, "Sunday", party)
    first.rename("Meiling")
    forget_rules(second, "Old")
    save_rules(second, "Monday", party)
    assert list(saved_rules(launch())) == ["Sunday", "Monday"]
    assert load_preferences().name == "Meiling"


def test_saving_rules_undoes_nothing_that_another_terminal_did_to_other_rules():
    party, classic = (RoomChoices(name, PRESETS[name], Options()) for name in ("party", "classic"))
    for name in ("Forgotten", "Replaced"):
        save_rules(launch(), name, party)
    first, second = launch(), launch()
    forget_rules(first, "Forgotten")
    save_rules(first, "Replaced", classic)
    save_rules(second, "New", party)
    presets = {name: change.preset for name, change in saved_rules(launch()).items()}
    assert presets == {"Replaced": "classic", "New": "party"}


def test_two_terminals_each_keep_the_options_that_they_chose():
    first, second = launch(), launch()
    for terminal, options in ((first, {"turn_seconds": 15}), (second, {"max_players": 4})):
        RoomChoices.remembered(terminal).remember(terminal, Configure(options=options))
    assert load_preferences().options == {"turn_seconds": 15, "max_players": 4}


def test_rules_are_remembered_with_the_preset_that_they_were_chosen_over():
    first, second = launch(), launch()
    for terminal, change in (
        (first, Configure("party")),
        (second, Configure(rules={"teams": True})),
    ):
        RoomChoices.remembered(terminal).after(change).remember(terminal, change)
    assert (load_preferences().preset, load_preferences().rules) == ("standard", {"teams": True})


def test_saved_rules_named_on_the_command_line_are_for_that_run_alone():
    save_rules(launch(), "Party", RoomChoices("classic", PRESETS["classic"], Options()))
    assert "Rules: Classic" in run_client("", "--solo", "--rules", "ＰＡＲＴＹ")[1]
    assert load_preferences().preset == "standard"


def test_past_the_limit_rules_can_only_be_replaced(monkeypatch):
    monkeypatch.setattr(room_setup, "MOST_SAVED_RULES", 1)
    setup = RoomChoices.remembered(launch())
    save_rules(launch(), "a", setup)
    save_rules(launch(), "a", setup)
    with pytest.raises(TooManySavedRules):
        save_rules(launch(), "b", setup)


def test_preferences_that_a_windows_editor_saved_open_whole():
    replace_file(config_folder() / "preferences.json", '{"name": "小美"}\r\n'.encode("utf-8-sig"))
    assert load_preferences() == Preferences("小美")
