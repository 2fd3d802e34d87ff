import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual.content import Content

from uno_client.text.i18n import LANGUAGES, set_language
from uno_client.text.settings import preset_sentence, setting_choices, setting_sentence
from uno_client.tui.look import Look
from uno_client.tui.palettes import DARK
from uno_client.tui.widgets import drawing
from uno_client.tui.widgets.drawing import wrap
from uno_protocol.settings import PRESETS, Options, Rules


def lines(text, width, most=None):
    return [line.plain for line in wrap(Content(text), width, most)]


@pytest.mark.parametrize(
    ("text", "width", "expected"),
    [
        ("one two three", 8, ["one two", "three"]),
        ("uno --tls --room 7246", 18, ["uno --tls", "--room 7246"]),
        ("abcdefgh", 3, ["abc", "def", "gh"]),
        ("每人起手 7 张牌再开始", 16, ["每人起手 7 张牌", "再开始"]),
        ("例：192.168.1.20、です", 14, ["例：", "192.168.1.20、", "です"]),
        ("ありません。次へ", 10, ["ありませ", "ん。次へ"]),
        ("これは「赤」です", 8, ["これは", "「赤」で", "す"]),
        ("ペナルティ", 8, ["ペナル", "ティ"]),
        ("", 8, [""]),
    ],
)
def test_lines_are_filled_and_break_where_each_script_allows(text, width, expected):
    assert lines(text, width) == expected


@given(st.text("ab 山。「e\u0301", max_size=40), st.integers(2, 12))
def test_wrapping_loses_only_spaces_and_never_overflows(text, width):
    wrapped = wrap(Content(text), width)
    assert max(line.cell_length for line in wrapped) <= width
    assert "".join(line.plain for line in wrapped).replace(" ", "") == text.replace(" ", "")


def test_what_is_left_out_is_marked(monkeypatch):
    monkeypatch.setattr(drawing, "current_look", lambda: Look(DARK))
    assert lines("one two three four five", 9, most=2) == ["one two", "three fo…"]


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_rule_is_explained_within_the_panel_of_a_phone(code):
    set_language(code)
    names = (*Rules.__struct_fields__, *Options.__struct_fields__)
    sentences = [setting_sentence(name, v) for name in names for v in setting_choices(name)]
    sentences += map(preset_sentence, PRESETS)
    assert [sentence for sentence in sentences if len(lines(sentence, 36)) > 3] == []
