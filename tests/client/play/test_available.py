import pytest

from tests.client.text.positions import position, room, table
from uno_client.net.state import State
from uno_client.play.available import (
    Tone,
    changeable_settings,
    may_add_bot,
    moves,
    next_steps,
    room_menu,
)
from uno_protocol.messages import Seat
from uno_protocol.settings import Options

BOT = Seat("Ada", bot="easy")


def in_room(*seats, **fields):
    return State(online=True, room=room(*seats or ("Sam", "Mei", BOT), **fields))


def commands(offers):
    return " ".join(offer.command for offer in offers)


@pytest.mark.parametrize(
    ("state", "offered"),
    [
        (position("R1 R2 R3"), "draw"),
        (position("R1 R2"), "uno draw"),
        (position("R3 B3 G9", sets={"R3": ["B3"]}), "uno draw"),
        (position("R1 R2 R3", actions=[]), ""),
        (position("R1 R2 R3", "R3", drawn="R3", actions=["pass"]), "play pass"),
        (position("R1 R2 R3", "R3", actions=[], on=table(turn=1, exposed=2)), "catch jump_in"),
        (position("R1", "", actions=[], on=table(turn=1, exposed=0)), "uno"),
        (position("R1 R2 R3", names=("Sam", BOT)), "draw suggest"),
        (position("R1 R2 R3", names=(Seat("Sam", away=True), "Mei")), "back"),
    ],
)
def test_the_moves_follow_the_hints(state, offered):
    assert commands(moves(state)) == offered


def test_a_paused_table_offers_only_to_resume():
    state = position("R1 R2")
    state.room = room("Sam", "Mei", paused=True, may_pause=True, host=1)
    assert commands([*moves(state), *next_steps(state), *room_menu(state)]) == "resume"


def test_drawing_is_pointed_out_only_with_nothing_to_play():
    tones = [moves(position("R1 R2 R3", playable))[0].tone for playable in ("", "R1")]
    assert tones == [Tone.MAIN, Tone.QUIET]


@pytest.mark.parametrize(
    ("state", "steps", "menu"),
    [
        (in_room(phase="waiting"), "start ready", "shuffle_seats lock"),
        (in_room("Sam", BOT, phase="over", locked=True), "start", "unlock"),
        (in_room(phase="between", host=1), "ready", ""),
        (in_room(phase="over", host=1, host_idle=True), "ready start", "take_host"),
        (in_room(Seat("Sam", ready=True), "Mei", phase="waiting", host=1), "not_ready", ""),
        (in_room(may_pause=True), "", "pause lock end"),
        (in_room(you=None), "queue", ""),
        (in_room(you=None, queued=True), "", ""),
        (in_room(you=None, phase="over"), "sit", ""),
    ],
)
def test_the_room_offers_what_this_player_may_do(state, steps, menu):
    assert (commands(next_steps(state)), commands(room_menu(state))) == (steps, menu)


def test_during_a_game_the_host_can_change_only_the_timer_and_the_pace():
    assert changeable_settings(in_room()) == ("turn_seconds", "bot_delay_ms")
    assert {"deck", "private"} < set(changeable_settings(in_room(phase="over")))
    assert changeable_settings(in_room(phase="over", host=1)) == ()


@pytest.mark.parametrize(
    ("changes", "may"),
    [
        ({}, True),
        ({"host": 1}, False),
        ({"phase": "between"}, False),
        ({"options": Options(max_players=2)}, False),
    ],
)
def test_only_the_host_adds_a_bot_to_a_free_seat_outside_a_game(changes, may):
    assert may_add_bot(State(room=room("Me", "Bo", **{"phase": "waiting"} | changes))) == may
