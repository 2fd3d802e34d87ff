"""Typing at the tables of No Mercy and Flip."""

import pytest

from tests.client.play.typed.lines import typed
from tests.client.text.positions import MOVE, position, room, table
from uno_client.play.typed.turn_report import turn_report
from uno_client.text.cards import card_name, color_name
from uno_client.text.parse.spelling import NotUnderstood
from uno_protocol.cards import DARK_COLORS, kind_of
from uno_protocol.refusals import Refusal
from uno_protocol.requests import Draw, NameColor, Play
from uno_protocol.settings import PRESETS

SIDES = {"mercy": ("no_mercy", 0), "light": ("flip", 0), "dark": ("flip", 1)}


def at(side, cards=None, playable=None, on=None, **hints):
    """With every card of that side in the hand, unless `cards` are given."""
    preset, index = SIDES[side]
    faces = PRESETS[preset].cards.sides[index]
    on = table(f"{faces.colors[0]}3", colors=faces.colors, **on or {})
    state = position(cards or " ".join(faces.points), playable, on=on, **hints)
    state.room = room("Me", "Olga", "Tom", "Bot 2", preset=preset, rules=PRESETS[preset])
    return state


@pytest.mark.parametrize("side", SIDES)
def test_every_card_can_be_typed_as_it_is_shown_and_as_it_is_sent(side, each_language):
    state = at(side)
    for card in state.hand.cards:
        for color in state.table.colors if kind_of(card).asks_color else [None]:
            for line in (
                f"{card_name(card)} {color_name(color) if color else ''}",
                f"{card} {color or ''}",
            ):
                assert typed(state, line) == Play(MOVE, card, color), line


@pytest.mark.parametrize(
    ("side", "card", "color", "lines"),
    [
        (
            "dark",
            "V5",
            None,
            "purple 5|violet five|紫5|出紫五|紫の５|むらさき5|Ｖ５|p v5|p 5 purple",
        ),
        ("dark", "P5", None, "p5|P 5|Ｐ５|p p5|play p5|pink 5|粉红5|ピンク5"),
        ("dark", "T5", None, "青5|ティール5|t5"),
        ("light", "B5", None, "青5|p b5"),
        ("dark", "PR", None, "pr|p r|pink reverse"),
        ("dark", "P+5", None, "p+5|pink draw five|draw 5 pink|粉加五"),
        ("dark", "OE", None, "oe|orange skip all|橙全跳|オレンジ 全員スキップ"),
        ("dark", "W+C", "P", "+c p|draw color pink|wild draw colour pink|カラードロー ピンク"),
        ("dark", "W", "T", "p w t|p wild teal|万能青"),
        ("light", "RF", None, "rf|flip red|红翻转|赤フリップ"),
        ("light", "W+2", "G", "+2 green|g+2|wild draw two green|加二 绿"),
        ("mercy", "RR", None, "红翻转"),
        ("mercy", "B+4", None, "b+4|+4 blue|draw 4 blue|蓝加四"),
        ("mercy", "WR+4", "B", "wr+4 b|wild +4 blue|reverse +4 blue|wild reverse draw 4 blue|w4b"),
        ("mercy", "W+10", "R", "+10 red|draw ten red|＋１０ 赤|加十红"),
        ("mercy", "WC", None, "roulette|wild roulette|ルーレット|るーれっと|轮盘|roulette red"),
        ("mercy", "GD", None, "gd|green discard|绿全弃|緑 全捨て"),
    ],
)
def test_a_word_means_the_card_that_is_in_play(side, card, color, lines):
    for line in lines.split("|"):
        assert typed(at(side), line) == Play(MOVE, card, color), line


def test_p_is_still_short_for_play_where_it_cannot_be_pink():
    assert typed(at("light", "R5 B1", "R5"), "p 5") == Play(MOVE, "R5")
    assert typed(at("dark", "T5 O1", "T5", drawn="T5"), "p") == Play(MOVE, "T5")
    assert typed(at("dark", "W O1"), "p wild", "p") == Play(MOVE, "W", "P")
    assert typed(at("dark", "P3 T3 O1"), "p3 t3") == Play(MOVE, "P3", more=("T3",))
    with pytest.raises(NotUnderstood, match="do not hold Pink 5"):
        typed(at("dark", "T5 O1"), "p5")


def test_a_letter_that_is_no_colour_here_can_begin_a_name():
    state = at("mercy", "R7 B1", swaps=["R7"], targets=[1, 2, 3])
    assert typed(state, "7 o") == Play(MOVE, "R7", target=1)


def test_a_card_or_colour_of_the_other_side_is_not_played():
    with pytest.raises(NotUnderstood, match="do not hold Red 5"):
        typed(at("dark"), "red 5")
    with pytest.raises(NotUnderstood, match="pink, teal, orange or violet"):
        typed(at("dark"), "wild red")


def test_plus_four_is_the_wild_one_for_a_player_who_holds_no_other():
    assert typed(at("mercy", "WR+4 R1"), "+4 blue") == Play(MOVE, "WR+4", "B")
    assert typed(at("mercy", "WR+4 R1"), "+4", "blue") == Play(MOVE, "WR+4", "B")
    with pytest.raises(NotUnderstood, match=r"Which card: Red \+4, Wild Reverse \+4"):
        typed(at("mercy", "WR+4 R+4"), "+4")


def test_drawing_is_not_taken_for_a_card():
    assert typed(at("light", "R+1 R2"), "draw 1") == Draw(MOVE)
    with pytest.raises(NotUnderstood):
        typed(at("mercy"), "d red")


@pytest.mark.parametrize("line", ["p", "pink", "colour pink", "color p", "选粉色", "色　ピンク"])
def test_an_owed_colour_is_named(line):
    state = at("dark", "T5 O1", "", on={"naming": True}, actions=["name_color"])
    assert typed(state, line) == NameColor(MOVE, "P")


def test_whoever_owes_a_colour_is_offered_each_and_asked_again_after_a_card(each_language):
    state = at("dark", "T5 T1 O1", "", on={"naming": True}, actions=["name_color"])
    offered = turn_report(state)[-1].replace("：", ":").partition(":")[2].split("/")
    assert [typed(state, line).color for line in offered] == ["T", "O", "P", "V"]
    with pytest.raises(NotUnderstood, match=f"(?i){color_name(DARK_COLORS[-1])}"):
        typed(state, "t5")


def test_a_colour_that_nobody_asked_for_plays_nothing():
    with pytest.raises(Refusal, match="no colour to name"):
        typed(at("mercy", "R5", drawn="R5"), "colour red")


def test_the_turn_tells_what_a_discard_all_takes_and_what_a_stack_comes_to():
    report = turn_report(at("mercy", "RD R1 R2 B3", "RD", takes={"RD": ["R1", "R2"]}))
    assert "Red Discard All: These go with it: Red 1, Red 2." in report
    report = turn_report(at("mercy", "W+6 B3", "W+6", on={"penalty": 8}))
    assert "Wild +6: Name a colour; the next player draws 14, or stacks." in report


def test_the_backs_are_read_out_by_name():
    state = at("light", "R5", on={"draw_back": "O2"}, backs=[[], ["P1", "W+C"], [], ["T9"]])
    assert turn_report(state)[-1].endswith("/ backs")
    assert typed(state, "backs")[1:] == [
        "Olga: Pink 1, Draw Colour",
        "Bot 2: Teal 9",
        "The back of the next card to draw: Orange 2.",
    ]


def test_a_card_is_explained_as_this_deck_has_it():
    assert "draws 2" in typed(at("light"), "explain +2")[0]
    assert typed(at("light"), "explain +5")[0].startswith("+5: The next player draws 5")
    assert typed(at("light"), "解释 翻转")[0].startswith("Flip: ")
