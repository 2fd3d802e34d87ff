import pytest

from tests.client.tui.table.stage import BLUES, Stage
from uno_client.net.connection import LineDown
from uno_client.tui.table.input.keys import Gesture, Intent
from uno_protocol.events import Challenged, Dealt, Drew, Played
from uno_protocol.messages import Refused, Result, Seat, Shown, Suggestion
from uno_protocol.requests import (
    Back,
    CallUno,
    Catch,
    Challenge,
    Draw,
    Join,
    Pass,
    Pause,
    Play,
    Ready,
    Start,
    Suggest,
)
from uno_protocol.settings import Rules

WON = Result([1], [1], ["Sam", "Mei"], [["R7"], []], 7, [0, 7], 1, True)


def test_enter_plays_the_first_playable_card():
    stage = Stage().table(playable=BLUES)
    stage.press("enter")
    assert stage.sent == [Play(1, "B3")]


def test_the_cursor_leaves_a_wild_unless_the_player_put_it_there():
    stage = Stage().table(["R1", "W"], ["W"]).table(["R1", "W"], turn=1)
    stage.table(["R1", "W"], ["R1", "W"])
    assert stage.cursor.card == "R1"
    stage.table(["R1", "W"], turn=1).press("right")
    stage.table(["R1", "W"], ["R1", "W"])
    assert stage.cursor.card == "W"


@pytest.mark.parametrize(
    ("key", "action"),
    [("d", Draw), ("p", Pass), ("x", Challenge), ("c", Catch)],
)
def test_a_letter_makes_its_move(key, action):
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


def test_a_seat_pointed_at_is_forgotten_at_a_smaller_table_with_the_same_move_number():
    stage = Stage().table(["B7", "R1"], ["B7"], hand={"swaps": ["B7"], "targets": [1, 2, 3]})
    stage.press("enter", "right")
    stage.change_room(seats=stage.room.seats[:3])
    stage.table(["B7", "R1"], ["B7"], hand={"swaps": ["B7"], "targets": [1, 2]}, move=1)
    assert stage.press("enter", "enter").sent == [Play(1, "B7", target=2)]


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
    stage.press("r", "left", "d", "enter", gap=0.01)
    assert not stage.sent
    assert "The table changed" in stage.text()


def test_a_turn_that_simply_arrives_holds_up_no_card():
    stage = Stage().table(turn=3)
    stage.table(playable=BLUES, events=[Played(3, "B5")], wait=0).press("enter")
    assert stage.sent == [Play(2, "B3")]


def test_enter_after_a_forced_draw_plays_no_card_that_is_still_unread():
    stage = Stage().table(["R1"]).press("d", gap=0)
    drawn = {"hand": {"drawn": "B9", "actions": ["pass"]}, "events": [Drew(0, 1, "turn")]}
    stage.table(["R1", "B9"], ["B9"], wait=0.35, **drawn).press("enter")
    assert stage.sent == [Draw(1)]
    assert stage.press("enter").sent == [Draw(1), Play(2, "B9")]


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


@pytest.mark.parametrize("idle", [False, True])
def test_a_guest_says_ready_with_enter_and_is_offered_the_start_only_when_the_host_is_idle(idle):
    stage = Stage(2, host=1, host_idle=idle, phase="over")
    stage.tell(WON)
    stage.now += 1
    assert ("s  Play again" in stage.text()) == idle
    assert stage.press("enter", "s").sent == [Ready(True), Start()]


@pytest.mark.parametrize("key", ["enter", "k", "d"])
def test_any_key_takes_the_seat_back_from_a_bot_and_does_nothing_else(key):
    stage = Stage(2, seats=[Seat("Sam", away=True), Seat("Mei")]).table(playable=BLUES)
    assert "A bot is playing your seat" in stage.text()
    stage.press(key)
    assert stage.sent == [Back()]


def test_a_spectator_can_only_ask_to_play_next_round():
    stage = Stage(you=None).table()
    assert "You are only watching" in stage.press("enter", "left", "u", "c", "d").text()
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


@pytest.mark.parametrize("key", ["k", "v", "7", "g", " ", "f5", "delete"])
def test_a_key_that_does_nothing_says_so(key):
    stage = Stage().table(["R1", "B3"], ["B3"]).press(key)
    assert "That key does nothing now" in stage.text() and not stage.sent


THREES = ["R3", "Y3", "G8", "B3", "B4"]


def with_threes(partners=("R3", "Y3"), cards=THREES, **hand):
    return Stage(preset="family").table(
        cards, ["B3", "B4"], hand={"sets": {"B3": list(partners)}, **hand}
    )


@pytest.mark.parametrize(
    ("keys", "more"),
    [
        ([], ()),
        ([" ", " "], ("R3",)),
        ([" ", " ", " "], ("R3", "Y3")),
        ([" ", "y", " ", " "], ("Y3", "R3")),
        ([" ", " ", " ", "r", " "], ("Y3",)),
        ([" ", " ", "escape", "b"], ()),
    ],
)
def test_space_adds_or_drops_each_card_of_a_set_and_enter_plays_it(keys, more):
    assert with_threes().press(*keys, "enter", gap=0.2).sent == [Play(1, "B3", more=more)]


def test_a_pair_takes_one_more_key_and_the_top_card_is_named():
    stage = with_threes(["R3"])
    assert "R 3  +" in stage.text() and "Y 3  +" not in stage.text() and "add Red 3" in stage.text()
    assert "Red 3 will lie on top" in stage.press(" ").text() and "R 3  2" in stage.text()
    assert stage.press("enter").sent == [Play(1, "B3", more=("R3",))]


def test_clicks_gather_a_set_and_a_second_click_plays_its_lead_alone():
    stage = with_threes()
    for words in ["B 3", "Y 3", "R 3", "Y 3", "play 2 cards", "B 3", "B 3"]:
        stage.click(words)
        stage.now += 0.5
    assert stage.sent == [Play(1, "B3", more=("R3",)), Play(1, "B3")]


def test_a_call_made_for_a_set_does_not_carry_over_when_one_card_goes_instead():
    stage = with_threes(["R3"], ["R3", "B3", "B4"]).press("u", "enter")
    stage.table(["R3", "B4"], turn=1, events=[Played(0, "B3")])
    assert stage.table(["R3", "B4"], ["B4"]).press("enter").sent[-1] == Play(3, "B4")


def test_two_copies_make_a_set_from_either_of_them():
    for keys in ([], ["right"]):
        stage = with_threes(["B3"], ["B3", "B3", "B4", "B9"]).press(*keys, " ", "enter")
        assert stage.sent == [Play(1, "B3", more=("B3",))]


def test_swap_hands_asks_for_a_colour_and_then_a_player_numbered_from_the_left():
    seats = [Seat(name) for name in ("Mei", "Ravi", "Sam", "Ada")]
    hand = {"seat": 2, "swaps": ["WH"], "targets": [0, 1, 3]}
    stage = Stage(seats=seats, you=2).table(["WH", "R1"], ["WH"], turn=2, hand=hand)
    text = stage.press("enter", "g").text()
    assert "1  Ada" in stage.plate(1) and "3  Ravi" in stage.plate(3)
    assert text.count("╔") == 1 and "┏" in stage.plate(0)  # the target's frame is not the turn's
    assert stage.press("2").sent == [Play(1, "WH", "G", target=0)]


def test_a_suggestion_is_shown_and_enter_follows_it():
    stage = Stage(2, seats=[Seat("Sam"), Seat("Ada", bot="easy")]).table(playable=BLUES).press("s")
    stage.tell(Suggestion(1, "play", ["W"], "Y"))
    assert "Suggestion: play Wild (Yellow)." in stage.text()
    assert stage.press("enter", "enter").sent == [Suggest(), Play(1, "W", "Y")]


def test_z_pauses_and_resumes_and_the_table_says_who_paused():
    stage = Stage(may_pause=True).table(turn_ms=30_000).press("z")
    stage.change_room(paused=True, paused_by="Mei", turn_ms=20_000)
    assert "Mei paused the game." in stage.text() and "20 s" not in stage.text()
    stage.now += 1
    assert stage.press("z").sent == [Pause(True), Pause(False)]
    stage.tell(Refused("paused", ""))
    stage.change_room(paused=False)
    assert "is paused" not in stage.text()


def test_a_second_enter_does_not_take_ready_back_but_r_does():
    stage = Stage(2, host=1, seats=[Seat("Sam", ready=True), Seat("Mei")]).finish([[], ["R1"]])
    assert "Sam ✓" in stage.text() and "Waiting for Mei" in stage.text()
    assert stage.press("enter", "r").sent == [Ready(True), Ready(False)]


def test_the_last_to_be_ready_is_told_so():
    stage = Stage(2, host=1, seats=[Seat("Sam"), Seat("Mei", ready=True)]).finish([[], ["R1"]])
    assert "Everyone else is ready." in stage.text()


def test_forced_play_and_a_last_card_that_cannot_finish_are_explained():
    stage = Stage(rules=Rules(forced_play=True, last_card="number"))
    assert "You can play, so you must." in stage.table(playable=BLUES, hand={"actions": []}).text()
    assert "d draw" not in stage.text()
    text = stage.table(["BS"], hand={"no_finish": ["BS"]}).text()
    assert "You cannot finish on Blue Skip: draw." in text


def test_the_sheet_the_log_and_the_phrases_open_from_the_result():
    stage = Stage(2).finish([[], ["R1"]]).press(*"flev")
    verbs = [Intent.SCORES, Intent.LOG, Intent.PHRASES, Intent.SEATS]
    assert stage.handed_over == list(map(Gesture, verbs))


def test_p_keeps_a_drawn_card_that_has_been_in_view_for_half_a_second():
    drawn = {"hand": {"drawn": "B9", "actions": ["pass"]}, "events": [Drew(0, 1, "turn")]}
    stage = Stage().table(["R1"], []).table(["R1", "B9"], ["B9"], wait=0.5, **drawn)
    stage.press("p", gap=0)
    stage.now += 0.5
    stage.canvas()
    assert [type(request) for request in stage.sent] == [Pass]
