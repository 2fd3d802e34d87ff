import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from uno_protocol.invitations import readable_url, web_url
from uno_protocol.labels import (
    checked_chat,
    checked_name,
    checked_room_id,
    clean,
    fold,
    looks_private,
)
from uno_protocol.refusals import Refusal

_TRICKY = st.text(
    st.characters() | st.sampled_from(" \n\u200d\u202e\u0301\u0345eßİﬁ\u3000\ud800\u3164")
)


@pytest.mark.parametrize(
    "text",
    ["mei", "芽衣", "Ｍｅｉ", "Zoë", "می\u200cخواهم", "👩\u200d💻", "a[/b]z", "محمد", "山田　太郎"],
)
def test_any_script_is_kept_as_it_was_typed(text):
    assert clean(text) == text


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("\x1b[2Jmei\x07", "[2Jmei"),
        ("m\x9bei\x7f\0", "mei"),
        ("\u202eiem\u2066\u200f\ufeff", "iem"),
        (" two\r\n\tlines\u2028here\u3000", "two lines here"),
        ("\u200d mei\u200c", "mei"),
        ("Zoe\u0308", "Zoë"),
        ("mei\ud800", "mei"),
    ],
)
def test_what_steers_a_terminal_is_removed(typed, kept):
    assert clean(typed) == kept


def test_a_full_width_space_is_kept_once_and_equals_a_plain_one():
    assert checked_name("　山田　　太郎　") == "山田　太郎"
    assert fold("山田　太郎") == fold("山田 太郎")


@pytest.mark.parametrize(
    "blank", "\u3164\uffa0\u115f\u1160\u2800\u034f\u17b4\ufe0f\u180b\U000e0080"
)
def test_a_name_must_hold_something_that_shows(blank):
    with pytest.raises(Refusal, match="1 to 20"):
        checked_name(f"{blank}\u200d {blank}")


def test_a_blank_letter_makes_no_second_mei():
    assert fold("Mei\u3164") == fold("Mei")


@given(_TRICKY)
def test_clean_text_has_no_control_and_stays_as_it_is(text):
    cleaned = clean(text)
    assert clean(cleaned) == cleaned
    categories = {unicodedata.category(c) for c in cleaned if c not in "\u200c\u200d"}
    assert not categories & {"Cc", "Cf", "Cs", "Zl", "Zp"}


@given(_TRICKY)
def test_a_label_is_found_by_what_was_typed_for_it(text):
    assert fold(clean(text)) == fold(text)


@pytest.mark.parametrize("typed", ["DEN 123", " den\u3000１２３ ", "ｄｅｎ  1\u202e23"])
def test_case_width_and_spacing_make_no_difference(typed):
    assert fold(typed) == "den 123"


@pytest.mark.parametrize(
    ("check", "limit", "code"),
    [
        (checked_name, 20, "bad_name"),
        (checked_room_id, 24, "bad_room_id"),
        (checked_chat, 300, "bad_chat"),
    ],
)
def test_length_is_counted_in_characters_after_cleaning(check, limit, code):
    assert check(f" {'芽' * limit}\x07") == "芽" * limit
    for text in ("芽" * (limit + 1), "", " \u202e\u200d\n"):
        with pytest.raises(Refusal, match=f"1 to {limit} characters") as refusal:
            check(text)
        assert refusal.value.code == code


@pytest.mark.parametrize(
    ("typed", "folded"),
    [
        ("🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f", "🏴"),
        ("രാമന്\u200d", "രാമന്"),
        ("大\ufa10", "大\u585a"),
    ],
)
def test_what_a_name_is_spelt_with_is_kept_and_makes_no_second_name(typed, folded):
    assert (checked_name(typed), fold(typed)) == (typed, folded)


def test_a_private_id_is_recognised_after_any_one_slip_and_a_name_is_not_taken_for_one():
    code = "k7m2xq9hpa"
    assert looks_private(code, margin=1) and looks_private("Ｋ7M2X-Q9HPA")
    for at in range(len(code)):
        for slip in ("", "o", "0", code[at] * 2):
            assert looks_private(code[:at] + slip + code[at + 1 :])
    assert not any(map(looks_private, ["gamenight", "class3b2024", "1234567890", "r2d2", "部屋"]))


@pytest.mark.parametrize(
    ("room", "path"), [("部屋 1", "/部屋%201"), ("..", "/?room=.."), ("a/é？", "/a%2Fé%EF%BC%9F")]
)
def test_a_rooms_address_is_shown_as_it_can_be_typed(room, path):
    assert readable_url(web_url("pc", 80, room)) == "http://pc:80" + path
