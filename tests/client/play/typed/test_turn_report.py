"""What a player who types is told on their turn."""

import re

from tests.client.play.typed.lines import typed
from tests.client.text.positions import MOVE, position, room
from uno_client.play.typed.turn_report import turn_report
from uno_client.text.cards import card_list
from uno_protocol import requests
from uno_protocol.requests import CallUno, Play
from uno_protocol.settings import Rules


def test_the_commands_offered_on_a_turn_are_understood(each_language):
    state = position("RS", actions=["draw", "pass", "challenge"])
    offered = turn_report(state)[-1].replace("：", ":").partition(":")[2].split("/")
    kinds = [type(typed(state, line)).__name__ for line in offered]
    assert kinds == ["Play", "Draw", "Pass", "Challenge"]


def test_the_turn_offers_a_set_that_can_be_typed_and_marks_what_cannot_finish(each_language):
    state = position("RS BS GS", "RS", sets={"RS": ["BS", "GS"]}, no_finish=["RS", "BS", "GS"])
    report = turn_report(state)
    assert card_list(state.hand.no_finish) in report[2]
    offered = re.findall('["“「](.{8,})["”」]', "\n".join(report))[0]
    assert typed(state, offered) == Play(MOVE, "RS", more=("BS",))


def test_no_call_is_promised_where_the_rules_have_none():
    state = position("R5 B1")
    state.room = room("Me", "Bo", rules=Rules(uno_call=False))
    assert typed(state, "uno") == CallUno(MOVE)  # for the server to refuse
    assert "uno" not in " ".join(turn_report(state)).lower()


def test_no_move_is_offered_during_a_pause():
    state = position("R5")
    state.room = room("Me", "Bo", paused=True)
    assert turn_report(state) == []
    assert typed(state, "resume") == requests.Pause(False)
