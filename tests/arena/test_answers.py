"""What a bot may return, and what is filled in for it."""

import pytest
from msgspec.structs import replace

from uno_client.bot.turn import Turn, move_for, turn_fields
from uno_protocol.messages import Hand, Table
from uno_protocol.requests import Challenge, Draw, NameColor, Pass, Play
from uno_protocol.settings import Rules

HAND = Hand(
    0, ["R3", "G3", "G7", "W"], ["R3", "G7", "W"], ["draw"], swaps=["G7"], targets=[1, 2, 3]
)
TABLE = Table(1, 0, 1, "R7", "R", [4, 5, 1, 2], 0, None, 50, 9, False, (), (), None)
TURN = Turn(*turn_fields(HAND, TABLE, [0] * 4, []))


def play(card, color=None, target=None, more=()):
    return Play(0, card, color, target, True, list(more))


@pytest.mark.parametrize(
    ("answer", "move"),
    [
        ("R3", play("R3")),
        (" ｒ３ ", play("R3")),
        ("W", play("W", "G")),
        (("W", "B"), play("W", "B")),
        (["w", "Blue"], play("W", "B")),
        ("W purple", play("W", "V")),
        (("W", None), play("W", "G")),
        ("G7", play("G7", target=2)),
        (("G7", 1), play("G7", target=1)),
        (["R3", "G3"], play("R3", more=["G3"])),
        (("R3", ["G3"]), play("R3", more=["G3"])),
        ("draw", Draw(0)),
        ("Draw", Draw(0)),
        ("challenge", Challenge(0)),
        ("T", NameColor(0, "T")),
    ],
)
def test_an_answer_stands_for_a_move(answer, move):
    assert move_for(answer, TURN) == move


@pytest.mark.parametrize(
    "answer", [3, True, 1.5, "", [], {"R3"}, "anything", ("W", "R", "B"), ("G7", -1), "\ud800"]
)
def test_anything_else_is_no_move(answer):
    assert move_for(answer, TURN) is None


def test_draw_means_whichever_of_draw_keep_and_name_is_open():
    assert move_for("draw", replace(TURN, drawn="R3", actions=["pass"])) == Pass(0)
    assert move_for("draw", replace(TURN, actions=["name_color"])) == NameColor(0, "G")


def test_a_swap_is_not_filled_in_with_a_partner():
    assert move_for("G7", replace(TURN, rules=Rules(teams=True))).target == 3


def test_the_next_seat_passes_over_whoever_is_out():
    assert replace(TURN, counts=[4, 5, 1, 0], direction=-1).next_seat == 2
