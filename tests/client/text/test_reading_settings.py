import pytest

from uno_client.text import settings
from uno_client.text.parse.settings import read_new_room, read_settings
from uno_client.text.parse.spelling import NotUnderstood
from uno_client.text.parse.tournament import read_new_tournament
from uno_protocol.requests import Configure, Create
from uno_protocol.settings import PRESETS, Options, Rules, changed
from uno_protocol.tournaments import CreateTournament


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
    "line",
    [
        "stacking",
        "stacking on",
        "hand_size lots",
        "hand_size 16",
        "timer -5",
        "teams maybe",
        "knockout 5",
    ],
)
def test_a_wrong_value_is_told_the_choices(line):
    with pytest.raises(NotUnderstood, match="can be"):
        read_settings(line)


def test_an_unknown_setting_is_quoted_without_those_before_it():
    with pytest.raises(NotUnderstood, match=r'^"Wobble on" is no preset'):
        read_settings("party hand size 5, Wobble on")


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


@pytest.mark.parametrize(
    ("rest", "create"),
    [
        ("", Create()),
        ("42", Create("42")),
        ("派对", Create(None, "party")),
        ("Party Time", Create("Party Time")),
        ("My Room classic teams", Create("My Room", "classic", {"teams": True})),
        ("numbers private", Create(None, "numbers", None, {"private": True})),
    ],
)
def test_a_new_rooms_id_is_what_comes_before_its_rules(rest, create):
    assert read_new_room(rest) == create


@pytest.mark.parametrize(
    ("lines", "wanted"),
    [
        ("", {}),
        (
            "2 heats 10 minutes tables of 5|heats 2, minutes 10, table size 5"
            "|2 heats of 10 min 5 a table|heats=2 heat_seconds=600 table_size=5"
            "|2场 每场10分钟 每桌5人|２回戦　１０分　５人卓|2回戦 各10分 1テーブル5人",
            {"heats": 2, "heat_seconds": 600, "table_size": 5},
        ),
        ("42 heats 2|42 2 heats", {"room": "42", "heats": 2}),
        ("3B party 90 s", {"room": "3B", "preset": "party", "heat_seconds": 90}),
        ("hand size 5 heats 2", {"rules": {"hand_size": 5}, "heats": 2}),
        ("timer 2 min|限时2分钟", {"options": {"turn_seconds": 120}}),
    ],
)
def test_a_tournaments_numbers_are_read_from_among_its_rules(lines, wanted):
    for line in lines.split("|"):
        assert read_new_tournament(line) == CreateTournament(**wanted), line


def test_a_tournaments_number_past_its_limit_is_told_the_limit():
    with pytest.raises(NotUnderstood, match="1 to 10 heats"):
        read_new_tournament("11 heats")


@pytest.mark.parametrize("line", ["5 mın", "mınutes 5", "TABLE SİZE 4"])
def test_a_turkish_i_makes_no_word_of_a_tournaments_numbers(line):
    assert read_new_tournament(line) == CreateTournament(room=line)
