"""A word typed at the table by someone who forgot `t`."""

import pytest

from tests.client.tui.table.stage import BLUES, Stage
from uno_client.tui.table.input.keys import Gesture, Intent
from uno_protocol.messages import Refused
from uno_protocol.requests import CallUno, Draw, Play, Suggest

WORDS = ["damn", "good luck", "red", "gg", "please", "just wait", "x D", "k", "666", "u suck", ":)"]


@pytest.mark.parametrize("word", WORDS)
@pytest.mark.parametrize("gap", [0, 0.4])
@pytest.mark.parametrize(
    "first", [[], ["end", "enter"]], ids=["on turn", "long after being asked for a colour"]
)
def test_a_word_typed_without_t_becomes_chat_and_costs_no_move(word, gap, first):
    actions = {"actions": ["draw", "pass", "challenge"]}
    stage = Stage().table(playable=["R7", "GR", *BLUES], hand=actions).press(*first)
    stage.now += 10
    for key in [*word, "enter"]:
        if not stage.chat:  # from then on the chat line has the keys
            stage.press(key, gap=gap)
    stage.now += 5
    stage.canvas()
    assert all(isinstance(request, CallUno | Suggest) for request in stage.sent)
    assert len(stage.chat) == 1 and word.startswith(stage.chat[0])


def test_a_late_colour_is_ticked_at_once_and_named_when_no_word_follows():
    stage = Stage().table(playable=BLUES).press("end", "enter")
    stage.now += 10
    assert "✓ r Red ✓" in stage.press("r", gap=0).text() and not stage.sent
    stage.now += stage.presenter.redraw_in
    stage.canvas()
    assert stage.sent == [Play(1, "W", "R")]


@pytest.mark.parametrize(
    ("hand", "answer", "play"),
    [
        ({}, "g", Play(1, "W", "G")),
        ({"playable": ["B7"], "swaps": ["B7"], "targets": [1, 2]}, "2", Play(1, "B7", target=2)),
    ],
)
def test_an_answer_that_was_just_asked_for_acts_at_once_and_begins_no_word(hand, answer, play):
    stage = Stage().table(["B7", "W"], ["W"], hand=hand).press("enter").press(answer, gap=0)
    assert stage.sent == [play]
    assert not stage.press("u", gap=0).chat


def test_a_late_refusal_of_a_words_first_letter_is_not_shown_but_one_of_the_chat_is():
    stage = Stage().table(turn=1).press("d", "a", gap=0)
    stage.tell(Refused("not_your_turn", ""))
    assert stage.presenter.controls.complaint is None
    stage.tell(Refused("chat_too_fast", ""))
    assert stage.presenter.controls.complaint
    stage.press("d").tell(Refused("not_your_turn", ""))
    assert "not your turn" in stage.text()


@pytest.mark.parametrize(("actions", "sent"), [(["draw"], [Draw(1)]), (["draw", "challenge"], [])])
def test_the_only_possible_move_does_not_wait(actions, sent):
    assert Stage().table(hand={"actions": actions}).press("d", gap=0).sent == sent


def test_q_waits_only_where_it_would_leave_without_asking_and_so_does_v():
    assert Stage().table().press("q", gap=0).handed_over == [Gesture(Intent.LEAVE)]
    for word in ("quite", "very"):
        stage = Stage(2).finish([[], ["R1"]]).press(*word[:2], gap=0.1)
        assert (stage.handed_over, stage.chat) == ([], [word[:2]])


def test_a_slow_word_is_known_by_a_letter_that_is_no_key():
    stage = Stage().table(playable=BLUES).press("h", "d", gap=1.5)
    assert (stage.sent, stage.chat) == ([], ["hd"])


def test_a_letter_that_moves_is_answered_at_once_and_acts_by_itself():
    stage = Stage().table(playable=BLUES)
    assert "d  draw" not in stage.text()
    assert "d  draw" in stage.press("d", gap=0).text() and not stage.sent
    stage.now += stage.presenter.redraw_in
    stage.canvas()
    assert stage.sent == [Draw(1)]


@pytest.mark.parametrize(("key", "sent"), [("enter", [Draw(1)]), ("escape", [])])
def test_enter_hurries_a_letter_and_esc_takes_it_back(key, sent):
    stage = Stage().table(playable=BLUES).press("d", key, gap=0.01)
    assert stage.sent == sent
    assert stage.press("left").press("left").sent == sent


def test_a_waiting_letter_does_not_act_on_a_later_table():
    stage = Stage().table(playable=BLUES).press("d", gap=0)
    assert "The table changed" in stage.table(playable=BLUES).text()
    assert not stage.sent


@pytest.mark.parametrize(
    ("keys", "play"),
    [(["b", "enter"], Play(1, "B3")), (["w", "enter", "u", "g"], Play(1, "W", "G", uno=True))],
)
def test_quick_keys_that_are_meant_are_no_word(keys, play):
    stage = Stage().table(["B3", "W"], ["B3", "W"]).press("end").press(*keys, gap=0.05)
    stage.now += 1
    stage.canvas()
    assert (stage.sent, stage.chat) == ([play], [])
