import pytest

from tests.client.tui.table.stage import Stage
from uno_client.net.connection import LineDown
from uno_protocol.events import Challenged, Dealt, Drew, Played
from uno_protocol.messages import Refused, Result, Seat, Shown
from uno_protocol.requests import Back, CallUno, Catch, Challenge, Draw, Join, Pass, Play, Start

BLUES = ["B3", "BS", "W"]
WON = Result([1], [1], ["Sam", "Mei"], [["R7"], []], 7, [0, 7], 1, True)


def test_enter_plays_the_first_playable_card():
    stage = Stage().table(playable=BLUES)
    stage.press("enter")
    assert stage.sent == [Play(1, "B3")]


def test_the_cursor_leaves_a_wild_unless_the_player_put_it_there():
    stage = Stage().table(["R1", "W"], ["W"]).table(["R1", "W"], turn=1)
    stage.table(["R1", "W"], ["R1", "W"])
    assert stage.presenter.controls.cursor.card == "R1"
    stage.table(["R1", "W"], turn=1).press("right")
    stage.table(["R1", "W"], ["R1", "W"])
    assert stage.presenter.controls.cursor.card == "W"


def test_one_click_plays_a_card():
    stage = Stage().table(playable=BLUES)
    stage.click("B ⊘")
    assert stage.sent == [Play(1, "BS")]


@pytest.mark.parametrize(
    ("key", "action"),
    [*((key, Draw) for key in "dDｄＤ"), ("p", Pass), ("x", Challenge), ("c", Catch)],
)
def test_a_letter_works_in_any_case_and_width(key, action):
    stage = Stage().table()
    stage.press(key)
    assert stage.sent == [action(1)]


def test_a_card_that_cannot_be_played_shows_the_servers_reason():
    stage = Stage().table(playable=BLUES)
    stage.press("home", "enter")
    stage.tell(Refused("no_match", ""))
    assert stage.sent == [Play(1, "R7")]
    assert "matches neither" in stage.text()


def test_a_wild_asks_for_its_colour_with_the_hand_in_view():
    stage = Stage().table(playable=BLUES)
    stage.press("end", "enter")
    assert not stage.sent
    assert "Which colour?" in stage.text() and "R +2" in stage.text()
    stage.press("escape", "g")
    assert not stage.sent
    stage.press("end", "enter")
    stage.click("Yellow")
    assert stage.sent == [Play(1, "W", "Y")]


@pytest.mark.parametrize(("keys", "target"), [(["enter"], 2), (["3"], 3), (["left", "enter"], 1)])
def test_a_seven_asks_whom_to_swap_with_and_suggests_the_smallest_hand(keys, target):
    stage = Stage().table(["B7", "R1"], ["B7"], hand={"swaps": ["B7"], "targets": [1, 2, 3]})
    stage.press("enter", *keys)
    assert stage.sent == [Play(1, "B7", target=target)]


def test_a_seven_with_one_other_player_asks_nothing():
    stage = Stage(2).table(["B7", "R1"], ["B7"], hand={"swaps": ["B7"], "targets": [1]})
    stage.press("enter")
    assert stage.sent == [Play(1, "B7", target=1)]


def test_u_before_the_next_to_last_card_goes_with_it_even_if_pressed_twice():
    stage = Stage().table(["B3", "R1"], ["B3"])
    stage.press("u", "u", "enter")
    assert stage.sent == [Play(1, "B3", uno=True)]


def test_u_after_the_card_is_the_late_call():
    stage = Stage().table(["R1"], turn=1, exposed=0)
    stage.press("u")
    assert stage.sent == [CallUno(1)]


def test_u_between_the_card_and_its_table_is_not_lost():
    stage = Stage().table(["B3", "R1"], ["B3"])
    stage.press("enter", "u")
    stage.table(["R1"], turn=1, exposed=0, events=[Played(0, "B3")])
    assert stage.sent == [Play(1, "B3"), CallUno(2)]


def test_a_click_on_an_exposed_player_catches_them():
    stage = Stage().table(turn=2, exposed=1)
    stage.click("CATCH!")
    assert stage.sent == [Catch(1)]


def test_j_jumps_in_wherever_the_cursor_is_and_plays_no_other_card():
    stage = Stage().table(["R1", "B5", "B6"], ["B5"], turn=2)
    stage.press("j")
    stage.table(["R1", "B5", "B6"], ["B5", "B6"], top="B9").press("j")
    assert stage.sent == [Play(1, "B5")]


def test_a_second_enter_does_not_play_the_turn_that_a_skip_gave_back():
    stage = Stage(2).table(playable=BLUES)
    stage.table(["B3", "R1", "R2"], ["B3"], events=[Played(0, "BS")], wait=0.1).press("enter")
    assert not stage.sent
    stage.now += 0.5
    stage.press("enter")
    assert stage.sent == [Play(2, "B3")]


def test_a_key_for_a_turn_that_someone_jumped_into_does_nothing():
    stage = Stage().table(playable=BLUES)
    stage.press("end", "enter")
    stage.table(playable=BLUES, events=[Played(3, "B5", jumped=True)], wait=0.1)
    stage.press("r", "d", "enter")
    assert not stage.sent
    assert "The table changed" in stage.text()


def test_a_turn_that_simply_arrives_and_a_card_just_drawn_are_not_held_up():
    stage = Stage().table(turn=3)
    stage.table(events=[Played(3, "B5")], wait=0).press("d")
    stage.table(["R1", "R2", "B9"], ["B9"], events=[Drew(0, 1, "turn")], wait=0).press("enter")
    assert stage.sent == [Draw(2), Play(3, "B9")]


def test_the_enter_that_ended_a_round_starts_no_other_and_plays_no_card_in_the_next():
    stage = Stage(2).table(turn=None, over=True)
    stage.change_room(phase="over")
    stage.tell(WON)
    stage.press("enter")
    assert not stage.sent
    stage.now += 1
    stage.press("enter")
    stage.change_room(phase="playing")
    stage.table(playable=BLUES, events=[Dealt(0, "B5")], wait=0.1).press("enter")
    assert stage.sent == [Start()]


@pytest.mark.parametrize(("idle", "sent"), [(False, []), (True, [Start()])])
def test_a_guest_starts_the_next_round_only_when_the_host_is_idle(idle, sent):
    stage = Stage(2, host=1, host_idle=idle, phase="over")
    stage.tell(WON)
    stage.now += 1
    stage.press("enter")
    assert stage.sent == sent


@pytest.mark.parametrize("key", ["enter", "z", "d"])
def test_any_key_takes_the_seat_back_from_a_bot_and_does_nothing_else(key):
    stage = Stage(2, seats=[Seat("Sam", away=True), Seat("Mei")]).table(playable=BLUES)
    assert "A bot is playing your seat" in stage.text()
    stage.press(key)
    assert stage.sent == [Back()]


def test_a_spectator_can_only_ask_to_play_next_round():
    stage = Stage(you=None).table()
    stage.press("enter", "d", "u", "c")
    stage.click("Play next round")
    assert stage.sent == [Join("4821", queue=True)]


def test_a_dropped_line_closes_the_colour_choice_and_says_so():
    stage = Stage().table(playable=BLUES)
    stage.press("end", "enter")
    stage.state.online = False
    stage.tell(LineDown())
    assert "The line is down" in stage.text() and "Yellow" not in stage.text()


def test_the_shown_hand_and_verdict_stay_until_the_challenger_moves():
    stage = Stage().table(turn=1, events=[Challenged(0, 3, False, False)])
    stage.tell(Shown(3, ["G4", "Y+2"]))
    stage.table(playable=BLUES)
    assert "NO BLUFF  Ada held:" in stage.text() and " Y+2   G4 " in stage.text()
    stage.press("enter")
    assert "NO BLUFF" not in stage.text()


def test_a_shown_hand_does_not_outlast_its_seat():
    stage = Stage().table()
    stage.tell(Shown(3, ["G4"]))
    stage.change_room(seats=stage.room.seats[:2])
    assert "Dealing" in stage.text()
