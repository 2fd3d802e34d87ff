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


def test_keeping_a_drawn_card_does_not_name_it():
    assert events_of("B1", "A draw; A pass", draw="R9") == [e.Passed(0)]


def test_a_penalty_tells_of_the_refill_and_of_the_cards_really_drawn():
    events = events_of("W+4 B1", "A play W+4 G; B draw", draw="")
    assert events == [e.Refilled(3), e.Drew(1, 3, "penalty")]
