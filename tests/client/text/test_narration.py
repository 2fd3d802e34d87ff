from typing import get_args

import pytest

from tests.client.text.positions import room
from uno_client.text.i18n import set_language
from uno_client.text.move_narration import narrate, narrate_events
from uno_client.text.narration import narrate_result
from uno_client.text.room_narration import narrate_room
from uno_protocol import events
from uno_protocol.messages import Result, Seat
from uno_protocol.settings import PRESETS, Rules

NAMES = ["Me", "Mei", "%s{0}"]
SENTENCES = {
    events.Dealt(0, "GS"): "The cards are dealt. Green Skip is turned up",
    events.Played(0, "R5"): "You played Red 5",
    events.Played(2, "W+4", "B"): "%s{0} played Wild +4 (Blue)",
    events.Played(1, "R5", jumped=True): "Mei jumped in with Red 5",
    events.Drew(1, 1, "turn"): "Mei drew 1 card",
    events.Drew(1, 0, "turn"): "Mei found nothing to draw",
    events.Drew(1, 2, "penalty"): "Mei drew 2 and lost the turn",
    events.Passed(0): "You kept the card and passed",
    events.Skipped(0): "You got skipped",
    events.Reversed(-1): "Play changed direction",
    events.Challenged(1, 0, False, False): "Mei challenged you, but the +4 was honest",
    events.Challenged(0, 1, True, True): "You challenged Mei: a bluff! The +4 goes back",
    events.Deflected(1, 0, 4): "Mei sent the +4 on to you",
    events.Called(1): "Mei called UNO!",
    events.Caught(0, by=1): "Mei caught you!",
    events.Swapped(1, 0): "Mei swapped hands with you",
    events.Rotated(1): "Every hand moved on to the next player",
    events.Redealt(1): "All hands were shuffled and dealt again",
    events.Refilled(30): "The discards were shuffled into a new draw pile",
    events.WentOut(1, 2): "Mei went out in place 2",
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
    ("after", "lines"),
    [
        (room("Me", "Mei", "Ravi"), []),
        (room("Me", "Ravi"), ["Mei left"]),
        (room("Me", "Mei", "Ravi", Seat("Ada", "easy")), ["Ada joined as a bot"]),
        (room("Me", Seat("Mei", ready=True), "Ravi"), ["Mei is ready"]),
        (room("Me", "Ravi", "Mei"), ["The seats are now: Me, Ravi, Mei"]),
        (room("Me", "Mei", "Ravi", paused=True, paused_by="Me"), ["You paused the game"]),
        (room("Me", "Mei", "Ravi", unattended=True), ["Everyone is away, so the game waits"]),
        (room(Seat("Me", away=True), "Mei", "Ravi"), ["A bot is playing for you"]),
        (room("Me", Seat("Mei", "normal"), "Ravi"), ["Mei left, and a bot took the seat"]),
        (
            room("Me", "Mei", "Ravi", host=2, locked=True),
            ["Ravi is now host", "The room is locked"],
        ),
        (room("Me", "Mei", "Ravi", rules=Rules(jump_in=True)), ["Jump-in: On"]),
        (
            room("Me", "Mei", "Ravi", preset="party", rules=PRESETS["party"]),
            ["The rules are now Party"],
        ),
        (room("Me", "Mei", "Ravi", room="k7m2"), ["The room's id is now k7m2"]),
    ],
)
def test_a_rooms_changes_are_told(after, lines):
    assert narrate_room(room("Me", "Mei", "Ravi"), after) == lines


def test_a_result_names_the_reader_first():
    result = Result([1], [0, 1], NAMES, [[], [], []], 31, [31, 31, 0], 2, final=False)
    assert narrate_result(result, 1) == "You and Me won round 2 and scored 31 points"


@pytest.mark.parametrize(
    ("gains", "champions", "sentence"),
    [
        ([0, 31, 0], [], "Mei won round 2 and scored 31 points"),
        ([-20, 31, -11], [], "Mei won round 2 and scored 31 points"),
        ([20, 0, 11], [], "Mei won round 2"),
        ([20, 0, 11], [2, 0], "You and %s{0} won the match!"),
    ],
)
def test_a_result_is_told_by_what_was_gained_and_who_took_the_match(gains, champions, sentence):
    result = Result([1], [1], NAMES, [[], [], []], 31, gains, 2, bool(champions), gains, champions)
    assert narrate_result(result, 0) == sentence
