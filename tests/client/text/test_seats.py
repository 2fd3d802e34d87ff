import pytest

from tests.client.text.positions import room, table
from uno_client.net.state import State
from uno_client.play.moments import Moment
from uno_client.text.prompts import what_now
from uno_client.text.seats import seat_status
from uno_protocol import events
from uno_protocol.messages import History, PastMove, Result, Seat, Sheet, SheetRow
from uno_protocol.settings import Rules

CALL = [events.Played(1, "R5"), events.Called(1)]
ONE_LEFT = [7, 1]


def status(*updates, seat="Bo", **rules):
    state = State()
    for update in (room("Me", seat, rules=Rules(**rules)), *updates):
        state.absorb(update, 0)
    return " ".join(fact.id for fact in seat_status(state, 1))


def test_only_someone_who_called_wears_uno():
    def after(*moves):
        return status(*(table(counts=ONE_LEFT, events=each) for each in moves))

    assert after(CALL) == after(CALL, [events.Passed(0)]) == "cards uno"
    assert after(CALL[:1], [events.Passed(0)]) == after(CALL, [events.Swapped(0, 1)]) == "cards"
    assert status(History([PastMove(1, ["Me", "Bo"], CALL)]), table(counts=ONE_LEFT)) == "cards uno"


@pytest.mark.parametrize(
    ("fields", "facts"),
    [
        ({"counts": [7, 7]}, "cards offline away"),
        ({"counts": [7, 24]}, "cards danger offline away"),
        ({"counts": [7, 0], "knocked_out": [1]}, "knocked_out offline away"),
        ({"counts": [7, 1], "exposed": 1}, "cards exposed offline away"),
    ],
)
def test_a_seats_status(fields, facts):
    assert status(table(**fields), seat=Seat("Bo", online=False, away=True), knockout=25) == facts


@pytest.mark.parametrize(
    ("happened", "penalty", "headline"),
    [
        ([events.Played(0, "W+6")], 6, None),
        ([events.Played(0, "W+6")], 10, "STACK +10"),
        ([events.Played(0, "WR+4"), events.Reversed(-1)], 8, "STACK +8"),
        ([events.Played(0, "RF"), events.Flipped(0, "dark", "P3")], 0, "FLIP"),
        ([events.Drew(1, 2, "roulette", "G", ["R1", "G2"])], 0, "ROULETTE +2"),
        ([events.Drew(1, 9, "penalty"), events.KnockedOut(1, 25)], 0, "KNOCKED OUT"),
    ],
)
def test_a_moments_headline(happened, penalty, headline):
    moment = Moment(table(events=happened, penalty=penalty))
    assert (moment.headline and moment.headline.text) == headline


def test_a_vacated_seat_has_no_points():
    assert status(seat=Seat("Bo", "normal"), goal="points") == "bot points"
    assert status(seat=Seat("Bo", "normal", vacated=True), goal="points") == "bot"


def test_a_single_rounds_points_are_no_head_start_in_the_match_chosen_next():
    won = Result([1], [1], ["Me", "Bo"], [[], []], 201, [0, 201], 1, True, game=1)
    rows = [SheetRow(1, 1, ["Bo"], ["Bo"], [201], ["Bo"])]
    assert status(won, Sheet(rows, []), goal="points") == ""
    rows.append(SheetRow(2, 0, [], ["Bo"], [50], [], "handicap"))
    assert status(won, Sheet(rows, []), goal="points") == "points"


def test_a_host_is_told_who_is_offline_before_dealing_again():
    state = State(online=True, room=room("Me", "Bo", Seat("Mum", online=False), phase="over"))
    assert what_now(state) == "Start when everyone is here. Offline: Mum."
