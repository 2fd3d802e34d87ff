import pytest

from tests.engine.case_files import Case
from uno_protocol.requests import Draw, Play
from uno_server.bots.view import View
from uno_server.engine import apply, hand_of, table_of


def position(hands, **rules):
    return Case("", hands, pile="R5", draw="Y1 " * 9, rules=rules).position()


def view_of(round):
    return View(round.rules, hand_of(round, 0), table_of(round, 1))


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("facing_penalty", [False, True])
def test_a_bot_foresees_who_lays_the_next_card(players, facing_penalty):
    hands = ["R1 RS GS BS RR GR R+2 G+2", *["R+2 G8 G9"] * (players - 1)]

    def start():
        round = position(hands, multi_play="faces", deflect=True, stacking="twos")
        if facing_penalty:
            round.turn = players - 1
            apply(round, round.turn, Play(0, "R+2"))
        return round

    view = view_of(start())
    plays = list(view.plays())
    assert len(plays) >= 5
    for laid in plays:
        apply(round := start(), 0, Play(0, laid[0], more=laid[1:]))
        if round.penalty:
            assert round.turn == view.next_after(laid), laid
            apply(round, round.turn, Draw(0))
        assert round.turn == view.plays_after(laid), laid


def test_a_set_that_cannot_finish_keeps_one_card_back():
    view = view_of(position(["RS GS BS", "G8"], multi_play="faces", last_card="number"))
    assert set(view.plays()) == {("RS",), ("RS", "GS"), ("RS", "BS")}
