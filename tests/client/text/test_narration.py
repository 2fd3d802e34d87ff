import pytest

from tests.client.text.positions import room
from uno_client.text.narration import narrate_result
from uno_client.text.room_narration import narrate_readiness, narrate_room, narrate_settings
from uno_protocol.messages import Result, Seat
from uno_protocol.settings import PRESETS, Rules

NAMES = ["Me", "Mei", "%s{0}"]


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
    before, tellers = room("Me", "Mei", "Ravi"), (narrate_room, narrate_readiness, narrate_settings)
    assert [line for tell in tellers for line in tell(before, after)] == lines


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
    result = Result(
        [1], [1], NAMES, [[], [], []], 31, gains, 2, bool(champions), gains, champions, match=True
    )
    assert narrate_result(result, 0) == sentence
