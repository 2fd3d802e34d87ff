from typing import get_args

import pytest

from uno_client.text.i18n import set_language
from uno_client.text.move_narration import narrate, narrate_events
from uno_protocol import events

NAMES = ["Me", "Mei", "%s{0}"]
SENTENCES = {
    events.Dealt(0, "GS"): "The cards are dealt. Green Skip is turned up",
    events.Played(0, "R5"): "You played Red 5",
    events.Played(2, "W+4", "B"): "%s{0} played Wild +4 (Blue)",
    events.Played(1, "WR+4", "G"): "Mei played Wild Reverse +4 (Green)",
    events.Played(1, "W+C", "V"): "Mei played Draw Colour (Violet)",
    events.Played(1, "R5", jumped=True): "Mei jumped in with Red 5",
    events.Drew(1, 1, "turn"): "Mei drew 1 card",
    events.Drew(1, 0, "turn"): "Mei found nothing to draw",
    events.Drew(1, 2, "penalty"): "Mei drew 2 and lost the turn",
    events.Drew(1, 3, "penalty", "T"): "Mei drew 3, looking for Teal, and lost the turn",
    events.Drew(1, 2, "roulette", "R", ("W+6", "R1")): "Mei drew 2 face up: Wild +6, Red 1",
    events.Drew(1, 0, "roulette", "R"): "Mei found nothing to draw",
    events.Discarded(1, ("R1", "RE")): "With it went Red 1, Red Skip Everyone",
    events.Named(0, "O"): "You named Orange",
    events.Flipped(1, "dark", "P+5"): "Flip! The dark side is up, with Pink +5 on top",
    events.Passed(0): "You kept the card and passed",
    events.Skipped(0): "You got skipped",
    events.SkippedAll(0): "Everyone else got skipped",
    events.Reversed(-1): "Play changed direction",
    events.Challenged(1, 0, False, False): "Mei challenged you, but it was no bluff",
    events.Challenged(0, 1, True, True): "You challenged Mei: a bluff! The card goes back",
    events.Deflected(1, 0, 4): "Mei sent the +4 on to you",
    events.Called(1): "Mei called UNO!",
    events.Caught(0, by=1): "Mei caught you!",
    events.Swapped(1, 0): "Mei swapped hands with you",
    events.Rotated(1): "Every hand moved on to the next player",
    events.Redealt(1): "All hands were shuffled and dealt again",
    events.Refilled(30): "The discards were shuffled into a new draw pile",
    events.WentOut(1, 2): "Mei went out in place 2",
    events.KnockedOut(0, 25): "You got knocked out with 25 cards!",
    events.Stalled(): "Nobody could finish, so the round goes by the points in each hand",
    events.TimedOut(0): "You ran out of time",
}


def test_every_kind_of_event_has_its_sentence():
    assert {type(event) for event in SENTENCES} == set(get_args(events.Event))
    assert {event: narrate(event, NAMES, 0) for event in SENTENCES} == SENTENCES


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("en", "Mei played Red 5 and called UNO!"),
        ("zh", "Mei出了红5并喊了 UNO！"),
        ("ja", "Meiが赤5を出してUNOを宣言！"),
    ],
)
def test_a_play_and_its_call_are_one_line(code, line):
    set_language(code)
    assert narrate_events([events.Played(1, "R5"), events.Called(1)], NAMES, 0) == [line]


@pytest.mark.parametrize(
    ("happened", "lines"),
    [
        (
            [events.Played(0, "R2"), events.Played(0, "B2"), events.Called(0)],
            ["A bot in your seat played Red 2, Blue 2 and called UNO!"],
        ),
        (
            [events.Played(1, "R+2"), events.Drew(0, 2, "penalty")],
            ["A bot for Mei played Red +2", "You drew 2 and lost the turn"],
        ),
        (
            [events.Refilled(9), events.Drew(0, 1, "turn")],
            [SENTENCES[events.Refilled(30)], "A bot in your seat drew 1 card"],
        ),
        ([events.Caught(0, by=1)], ["A bot for Mei caught you!"]),
    ],
)
def test_a_bots_move_for_a_person_is_not_told_as_theirs(happened, lines):
    assert narrate_events(happened, NAMES, 0, by_bot=True) == lines
