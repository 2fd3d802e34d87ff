"""What the table is told of an action, in order."""

import pytest

from tests.engine.case_files import Case, parse_step
from uno_protocol import events as e
from uno_server.engine import apply

DRAW = "Y1 Y2 Y3 Y4 Y6 Y7 Y8 Y9"


def events_of(hand, steps, draw=DRAW, **rules):
    """Those of the last step. A holds `hand`, and a red 5 is on top."""
    round = Case(
        "", [hand, "G8 G9", "R5 B8 B9"], pile="B1 B2 R5", draw=draw, rules=rules
    ).position()
    return [apply(round, *parse_step(step)[:2]) for step in steps.split("; ")][-1]


@pytest.mark.parametrize(
    ("hand", "steps", "events"),
    [
        ("R1 B1 B2", "A play R1 G uno", [e.Played(0, "R1")]),
        ("W B1", "A play W G uno", [e.Played(0, "W", "G"), e.Called(0)]),
        ("RS B1 B2", "A play RS", [e.Played(0, "RS"), e.Skipped(1)]),
        ("RR B1 B2", "A play RR", [e.Played(0, "RR"), e.Reversed(-1)]),
        ("R+2 B1 B2", "A play R+2", [e.Played(0, "R+2"), e.Drew(1, 2, "penalty")]),
        ("WS B1 B2", "A play WS G", [e.Played(0, "WS", "G"), e.Redealt(0)]),
        ("R7 B1 B2", "A play R7 @C", [e.Played(0, "R7"), e.Swapped(0, 2)]),
        ("R0 B1 B2", "A play R0", [e.Played(0, "R0"), e.Rotated(1)]),
        ("B1 B2", "C play R5", [e.Played(2, "R5", jumped=True)]),
        ("RS", "A play RS", [e.Played(0, "RS"), e.WentOut(0, 1)]),
        ("B1 B2", "A draw", [e.Drew(0, 1, "turn")]),
        ("R1 B1", "A play R1; A uno", [e.Called(0)]),
        ("R1 B1", "A play R1; C catch", [e.Caught(0, by=2), e.Drew(0, 2, "caught")]),
        (
            "W+4 B1 B2",
            "A play W+4 G; B challenge",
            [e.Challenged(1, 0, bluff=False, returned=False), e.Drew(1, 6, "lost_challenge")],
        ),
        (
            "W+4 R1 B2",
            "A play W+4 G; B challenge",
            [e.Challenged(1, 0, bluff=True, returned=True), e.Drew(0, 4, "bluff")],
        ),
    ],
)
def test_an_action_tells_what_it_did(hand, steps, events):
    assert events_of(hand, steps, seven_zero=True, jump_in=True) == events


@pytest.mark.parametrize(
    ("hand", "steps", "events"),
    [
        ("R3 G3 B1", "A play R3 G3 uno", [e.Played(0, "R3"), e.Played(0, "G3"), e.Called(0)]),
        (
            "RS GS BS B1 B2",
            "A play RS GS BS",
            [e.Played(0, "RS"), e.Played(0, "GS"), e.Played(0, "BS"), e.Skipped(1), e.Skipped(2)],
        ),
        (
            "RR GR B1 B2",
            "A play RR GR",
            [e.Played(0, "RR"), e.Played(0, "GR"), e.Reversed(-1), e.Reversed(1)],
        ),
    ],
)
def test_a_set_tells_of_each_card_and_then_of_what_they_did(hand, steps, events):
    assert events_of(hand, steps, multi_play="faces") == events


@pytest.mark.parametrize(
    ("card", "events"),
    [("RS", [e.Deflected(1, 2, 2)]), ("RR", [e.Reversed(-1), e.Deflected(1, 0, 2)])],
)
def test_a_deflection_tells_where_the_penalty_went_and_skips_nobody(card, events):
    hands = ["R+2 B1 B2", f"{card} G8 G9", "B8 B9"]
    round = Case("", hands, pile="R5", rules={"deflect": True}).position()
    apply(round, *parse_step("A play R+2")[:2])
    assert apply(round, *parse_step(f"B play {card}")[:2]) == [e.Played(1, card), *events]


def test_keeping_a_drawn_card_does_not_name_it():
    assert events_of("B1", "A draw; A pass", draw="R9") == [e.Passed(0)]


def test_a_penalty_tells_of_the_refill_and_of_the_cards_really_drawn():
    events = events_of("W+4 B1", "A play W+4 G; B draw", draw="")
    assert events == [e.Refilled(3), e.Drew(1, 3, "penalty")]
