"""The picture at the end of a round, and of a match."""

import re

import pytest

from tests.client.tui.table.stage import ASCII, NAMES, SIZES, Stage
from uno_protocol.messages import Chat, Seat, Sheet, Total
from uno_protocol.settings import Rules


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
    text = stage.finish([[], ["R9"]], gains=[9, -9], scores=[-3, 3], final=False).text()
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
    stage.finish([[], ["R1"], ["W"], ["G2"]], scores=scores, round=5, champions=[champion])
    stage.tell(Chat("Mei", "again!", 1))
    text = stage.text()
    assert f"{NAMES[champion]} won the match!" in text and "█████" in text
    assert stage.find(f"{best} points")[0] in range(size[0] // 3, size[0] // 2)
    assert re.search(rf"4 \w+ {last}\b", text) and "Ada ★3" in text and "Mei: again!" in text
    assert "You won round 5" in stage.press("down").text()
    assert stage.press("up").text() == text


def test_partners_share_a_step_and_the_other_team_is_second():
    stage = Stage(look=ASCII, rules=Rules(goal="points", teams=True))
    text = stage.finish([[], [], [], []], scores=[512, 300, 512, 300], champions=[0, 2]).text()
    assert stage.find("Sam")[1] + 1 == stage.find("  Ravi  ")[1] and "  2  " in text
