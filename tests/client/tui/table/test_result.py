"""The picture at the end of a round, and of a match."""

import re

import pytest

from tests.client.tui.table.stage import ASCII, NAMES, SIZES, Stage
from uno_protocol.events import Played
from uno_protocol.messages import Chat, Seat, Sheet, Total
from uno_protocol.settings import Rules


def ranked(scores, lowest_wins=False):
    order = sorted(set(scores), reverse=not lowest_wins)
    rows = [(seat, {"rank": order.index(s) + 1, "score": s}) for seat, s in enumerate(scores)]
    return sorted(rows, key=lambda row: row[1]["rank"])


@pytest.mark.parametrize("size", SIZES)
def test_the_result_shows_the_winner_the_cards_left_and_the_scores(size):
    seats = [Seat(name, wins=8) for name in NAMES[:10]]
    stage = Stage(10, size=size, preset="classic", seats=seats).table([], turn=None, over=True)
    stage.finish([[], *[["G+2"] * 9] * 9], final=False)
    stage.now += 5
    first = stage.text()
    stage.press(*["down"] * 30)
    assert "You won round 1 and scored 77" in first and "To 500" in first
    assert re.search(r"1 Sam .* 77", first)
    assert re.search(r"2 Zed.* 180 .* 5", stage.text())
    assert stage.text().count("+2") >= 9 * 8


def test_a_round_shows_what_each_gained_or_lost():
    stage = Stage(2, rules=Rules(goal="rounds", scoring="exchange"))
    rows = [(1, {"rank": 1, "gain": -9, "score": 3}), (0, {"rank": 2, "gain": 9, "score": -3})]
    text = stage.finish([[], ["R9"]], rows=rows, final=False).text()
    assert re.search(r"1 Mei .* -9 +3 .*2 Sam .* \+9 +-3 ", text, re.DOTALL)
    assert "Round 1 of 5" in text


@pytest.mark.parametrize(("preset", "shown"), [("standard", True), ("classic", False)])
def test_games_won_are_not_counted_beside_the_rounds_of_a_match(preset, shown):
    assert ("Wins" in Stage(2, preset=preset).finish([[], ["R1"]], final=shown).text()) == shown


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(("scoring", "best", "last"), [("winner", 512, -20), ("own", -20, 512)])
def test_a_match_ends_on_a_podium_with_its_last_round_below(size, scoring, best, last):
    stage = Stage(size=size, rules=Rules(goal="rounds", scoring=scoring))
    scores = [40, 512, -20, 99]
    champion = scores.index(best)
    stage.tell(Sheet([], [Total("Ada", 3, 9, 900)]))
    rows = ranked(scores, lowest_wins=scoring == "own")
    hands = [[], ["R1"], ["W"], ["G2"]]
    stage.finish(hands, rows=rows, scores=scores, round=5, game=2, champions=[champion])
    stage.change_room(rules=Rules(goal="points", scoring="exchange"))  # for the next match
    stage.tell(Chat("Mei", "again!", 1))
    text = stage.text()
    assert f"{NAMES[champion]} won the match!" in text and "█████" in text
    assert stage.find(f"{best} points")[0] in range(size[0] // 3, size[0] // 2)
    assert re.search(rf"4 \w+ {last}\b", text) and "Ada ★3" in text and "Mei: again!" in text
    assert "You won round 5" in stage.press("down").text()
    assert stage.press("up").text() == text


def test_partners_share_a_step_and_the_other_team_is_second():
    stage = Stage(look=ASCII, rules=Rules(goal="points", teams=True))
    text = stage.finish([[], [], [], []], rows=ranked([512, 300] * 2), champions=[0, 2]).text()
    assert stage.find("Sam")[1] + 1 == stage.find("  Ravi  ")[1] and "  2  " in text


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("scores", [[500, 9] * 5, [500] + [9] * 9, [9] * 10])
def test_teams_and_ties_stand_whole_on_the_podium(size, scores):
    stage = Stage(10, size=size, preset="classic")
    stage.finish([[]] * 10, rows=ranked(scores), champions=[1])
    step = stage.find("9 points")[1]
    assert all(stage.find(name)[1] < step for name in NAMES[1:])


@pytest.mark.parametrize("size", SIZES)
def test_a_latecomer_a_vacated_seat_and_a_knock_out_each_have_their_row(size):
    rows = [
        (0, {}),
        (1, {"knocked_out": True, "worth": 250}),
        (2, {"seat": None, "score": 0}),
        (3, {"score": None, "rank": 3}),
    ]
    stage = Stage(size=size, preset="classic").finish([[], [], [], ["R1"]], rows=rows, final=False)
    assert stage.state.table is None and "B 5" in stage.text()
    for words in ("knocked out", "250", "plays next round", "3 Ada"):
        assert words in stage.text()
    assert "None" not in stage.text()


@pytest.mark.parametrize("skip", [None, "enter", "q", "click"])
def test_the_winning_card_stays_a_moment_and_a_key_only_skips_that(skip):
    stage = Stage(2).table(["B1"], ["B1"])
    stage.table([], turn=None, over=True, top="B1", events=[Played(0, "B1")], wait=0)
    stage.finish([[], ["R1"]], champions=[0], wait=1)
    assert "61" in stage.text() and "You won" in stage.text() and "Worth" not in stage.text()
    if skip == "click":
        stage.click("61")
    elif skip:
        stage.press(skip, gap=0)
    else:
        stage.now += stage.presenter.redraw_in
    assert "Worth" in stage.text()
    stage.press("enter", gap=0)  # meant for the winning card, which has just gone
    assert not stage.sent and not stage.handed_over


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(("seats", "you"), [([Seat("Sam")], 0), ([], None)])
def test_a_result_stays_in_view_when_its_players_leave(size, seats, you):
    stage = Stage(2, size=size, preset="flip").finish([[], ["R1"]])
    stage.change_room(seats=seats, you=you, host=you)
    assert "Mei" in stage.text() and "Worth" in stage.text()
