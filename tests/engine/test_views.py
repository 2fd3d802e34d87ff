"""The fields of `Hand` and `Table`. That hints agree with the rules is in test_random_games.py."""

import pytest
from msgspec import msgpack

from tests.engine.case_files import Case, parse_step
from uno_protocol.messages import Table
from uno_server.engine import apply, hand_of, table_of


def after(hands, *steps, **rules):
    round = Case("", hands, pile="B1 R5", draw="R9 Y1 Y2 Y3", rules=rules).position()
    for step in steps:
        apply(round, *parse_step(step)[:2])
    return round


def test_the_table_shows_the_position():
    round = after(["R+2 B1", "G8 G9", "B8"], "A play R+2", stacking="twos")
    assert table_of(round, 7, turn_ms=900) == Table(
        move=7,
        turn=1,
        direction=1,
        top="R+2",
        color="R",
        counts=[1, 2, 1],
        penalty=2,
        exposed=0,
        draw_count=4,
        pile_count=3,
        over=False,
        events=(),
        out=(),
        turn_ms=900,
    )


def test_only_the_player_who_drew_is_told_the_card():
    round = after(["B1", "R5 G9"], "A draw", jump_in=True)
    assert [hand_of(round, seat).drawn for seat in (0, 1)] == ["R9", None]


def test_cards_that_cannot_finish_are_marked_on_turn_and_off_it():
    round = after(["RS W B1", "G+2 G9"], last_card="number")
    assert [hand_of(round, seat).no_finish for seat in (0, 1)] == [["RS", "W"], ["G+2"]]


def test_a_last_7_asks_for_no_target():
    hand = hand_of(after(["R7", "G8", "B8"], seven_zero=True), 0)
    assert (hand.playable, hand.swaps, hand.targets) == (["R7"], (), ())


def test_a_set_lists_copies_but_no_pair_that_cannot_finish():
    rules = {"multi_play": "faces", "last_card": "number"}
    assert hand_of(after(["R3 R3 B3 B3 G1", "G8"], **rules), 0).sets == {"R3": ["R3", "B3", "B3"]}
    assert hand_of(after(["RS BS", "G8"], **rules), 0).sets == {}


def test_discard_all_lists_what_would_go_with_it():
    hand = hand_of(after(["RD RS BD R1 B2 RD", "G8"], deck="no_mercy"), 0)
    assert hand.takes == {"RD": ["R1", "RS", "RD"]}


def test_a_discard_all_that_would_be_a_banned_finish_is_not_offered():
    assert hand_of(after(["RD R1", "G8"], deck="no_mercy", last_card="number"), 0).playable == [
        "R1"
    ]


def flip_round():
    hands = ["R1/V9 RF/T2 B1/P3", "G1/O5 G2/P+5"]
    return Case("", hands, preset="flip", pile="R5/W", draw="Y1/T7 Y2/T8").position()


def test_a_player_sees_the_others_backs_sorted_and_everyone_that_of_the_draw_pile():
    round = flip_round()
    assert hand_of(round, 0).backs == [[], ["P+5", "O5"]]
    assert hand_of(round, 1).backs == [["P3", "T2", "V9"], []]
    assert table_of(round, 0).draw_back == "T7"


def test_a_card_that_knows_its_back_cannot_be_sent():
    with pytest.raises(TypeError):
        msgpack.encode(flip_round().hands)


def test_a_colour_that_is_owed_is_the_only_action_and_is_one_of_the_side_in_play():
    apply(round := flip_round(), *parse_step("A play RF")[:2])
    hand, table = hand_of(round, 0), table_of(round, 0)
    assert (hand.actions, hand.playable) == (("name_color",), [])
    assert (table.naming, table.color, table.colors) == (True, None, ("P", "T", "O", "V"))


def test_the_old_decks_tables_carry_no_new_keys():
    assert list(msgpack.decode(msgpack.encode(table_of(after(["R1", "G8"]), 0))))[-1] == "turn_ms"
