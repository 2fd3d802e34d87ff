import unicodedata

import pytest

from tests.client.text.positions import position, room, table
from uno_client.net.state import State
from uno_client.text.prompts import what_now
from uno_protocol.messages import Refused, Seat
from uno_protocol.refusals import Code, Refusal

FOUR = table("W+4", color="B", penalty=4)
PROMPTS = [
    (position("R5"), "Play red or any 3, or draw."),
    (position("W"), "Play a wild, or draw."),
    (position("G5", ""), "You have no red and no 3: draw."),
    (position("G5", "", on=table("W", color="B")), "You have no blue: draw."),
    (position("G5", on=table(None)), "Play any card."),
    (position("WS", drawn="WS", actions=["pass"]), "You drew Shuffle Wild: play it, or keep it."),
    (position("R5", drawn="R5", actions=[]), "You drew Red 5, and must play it."),
    (position("W+4", on=FOUR), "Stack a draw card, or take 4."),
    (
        position("R5", "", on=FOUR, actions=["draw", "challenge"]),
        "Take 4, or challenge: they draw 4 if bluffing, else you draw 6.",
    ),
    (
        position("W+4", on=FOUR, actions=["draw", "challenge"]),
        "Stack, take 4, or challenge: they draw 4 if bluffing, else you 6.",
    ),
    (position("R3", on=table(turn=1)), "Quick: you can jump in with Red 3!"),
    (position("R5", "", on=table(turn=1)), "It is Bruno's turn."),
    (position("P5", "", on=table("W+C", until="T")), "Draw until Teal comes."),
    (
        position("P5", "", on=table("W+C", until="T"), actions=["draw", "challenge"]),
        "Draw until Teal, or challenge: they do if bluffing, else you do, +2.",
    ),
    (
        position("R5", "", on=table("WC", naming=True)),
        "Roulette! Name a colour: you draw until it comes.",
    ),
    (
        position("R5", "", on=table("W", naming=True)),
        "The flip turned up a wild: name its colour.",
    ),
    (position("R5", "", on=table("W", naming=True, turn=1)), "Bruno is naming a colour."),
    (
        position("", on=table(turn=1, knocked_out=[0])),
        "You are out of this round. It is Bruno's turn.",
    ),
]


@pytest.mark.parametrize(("state", "sentence"), PROMPTS)
def test_the_prompt_says_what_can_be_done(state, sentence):
    assert what_now(state) == sentence


def test_the_prompt_fits_a_line(each_language):
    for state, _sentence in PROMPTS:
        assert sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in what_now(state)) <= 76


@pytest.mark.parametrize(
    ("bo", "fields", "said"),
    [
        ({}, {"no_deal": Refused.of(Refusal(Code.TEAMS_UNEVEN))}, "Teams need an even number"),
        ({"online": False}, {"deal_ms": 9000}, "a minute for Bo to come back"),
        ({"online": False}, {"no_deal": Refused.of(Refusal(Code.TOO_FEW_PLAYERS))}, "for Bo to"),
        ({}, {"host": 1, "host_idle": True}, "Bo has not started yet"),
        ({"online": False}, {"host": 1, "host_idle": True}, "The host is away"),
    ],
)
def test_the_waiting_room_says_why_nothing_is_dealt(bo, fields, said):
    state = State(online=True)
    state.absorb(room("Me", Seat("Bo", **bo), phase="waiting", **fields), 0)
    assert said in what_now(state)
