"""Totals, places, the podium and the sheet all come from one list of entries."""

from collections import Counter

import pytest

from tests.rooms.test_matches import MATCH, between_rounds, scores
from tests.rooms.test_standings import lose
from tests.support.world import on_turn, simple_move
from uno_client.text.narration import narrate_ending
from uno_protocol.messages import Result
from uno_protocol.requests import (
    Arrange,
    Configure,
    Draw,
    End,
    GiveSeat,
    Join,
    Leave,
    Remove,
    SetScore,
    Start,
)
from uno_server.rooms.room import score_book

THREE_ROUNDS = {"goal": "rounds", "rounds": 3, "hand_size": 3}


def play_game(world, players):
    while True:
        players[0].do(Start())
        world.play_round(players)
        if players[0].state.room.phase == "over":
            return players[0].state.result


def summed(rows):
    totals = Counter()
    for row in rows:
        totals.update(dict(zip(row.names, row.gains, strict=True)))
    return totals


def check_screens_agree(client):
    sheet, result = client.state.sheet, client.state.result
    rows = [row for row in sheet.rows if row.game == result.game]
    in_game = summed(rows)
    assert all(row.score in (None, in_game[row.name]) for row in result.placings)
    assert list(rows[-1].scores) == [in_game[name] for name in rows[-1].names]
    assert {total.name: total.points for total in sheet.totals} == dict(summed(sheet.rows))
    held = {row.name: row.score or 0 for row in result.placings}
    assert all(held[name] == score for name, score in scores(client))


@pytest.mark.parametrize("scoring", ["winner", "own", "exchange"])
def test_the_sheet_the_seats_and_the_podium_agree(world, scoring):
    mei, *_ = players = world.room(*"abcde", rules={**THREE_ROUNDS, "scoring": scoring})
    result = play_game(world, players)
    check_screens_agree(mei)
    ranked = [row.score for row in result.placings]
    assert ranked == sorted(ranked, reverse=scoring != "own")
    assert [total.points for total in mei.state.sheet.totals] == ranked
    assert mei.state.sheet.rows[-1].champions == [r.name for r in result.placings if r.rank == 1]
    assert (result.podium, result.lowest_wins) == (True, scoring == "own")


@pytest.mark.parametrize("change", [{"rules": {"scoring": "own"}}, {"preset": "numbers"}])
def test_a_finished_podium_is_not_ranked_again_by_the_next_games_rules(world, change):
    mei, _ = players = world.room("mei", "ravi", rules=THREE_ROUNDS)
    result = play_game(world, players)
    sheet = mei.state.sheet
    mei.do(Configure(**change))
    mei.do(SetScore("ravi", 9000))
    assert mei.state.result == result
    world.restart()
    assert mei.connect().state.result == result
    assert mei.state.sheet.rows[:-1] == sheet.rows


def test_a_correction_is_a_row_and_reaches_the_result(world):
    mei, ravi = between_rounds(world, "mei", "ravi")
    before = ravi.state.result
    mei.do(SetScore("ravi", 777))
    result, row = ravi.state.result, ravi.state.sheet.rows[-1]
    assert (result.game, result.round, result.scores[1]) == (before.game, before.round, 777)
    assert (result.placings[0].name, result.placings[0].score) == ("ravi", 777)
    assert (row.kind, row.names, row.gains) == ("correction", ["ravi"], [777 - before.scores[1]])
    check_screens_agree(ravi)


def test_a_removed_leaders_seat_has_no_score_and_no_title(world):
    mei, _ = between_rounds(world, "mei", "ravi", rules={**THREE_ROUNDS, "rounds": 2})
    mei.do(SetScore("ravi", 3000))
    mei.do(Remove("ravi"))
    assert (scores(mei)[1], mei.state.result.placings[-1].score) == (("ravi", 0), None)
    assert mei.send(SetScore("ravi", 5)) == "no_such_seat"
    result = play_game(world, [mei])
    assert [(row.name, row.champion) for row in result.placings] == [("mei", True), ("ravi", False)]
    assert [(total.name, total.wins) for total in mei.state.sheet.totals] == [
        ("mei", 1),
        ("ravi", 0),
    ]


def test_a_vacated_seat_cannot_end_a_match_by_its_players_score(world):
    mei, ravi = between_rounds(world, "mei", "ravi")
    mei.do(SetScore("ravi", 9000))
    ravi.do(Leave())
    mei.do(Start())
    world.play_round([mei])
    assert mei.state.room.phase == "between"


def test_a_stand_in_earns_its_player_nothing(world):
    mei, ravi = world.game("mei", "ravi", preset="numbers", rules=MATCH)
    ravi.do(Leave())
    lose(world, mei)
    ravi.do(Join("den"))
    assert (mei.state.result.winners, scores(mei)[1]) == ([1], ("ravi", 0))


def test_nobody_escapes_a_loss_by_leaving_and_coming_back(world):
    rules = {**MATCH, "scoring": "exchange"}
    mei, ravi = world.game("mei", "ravi", preset="numbers", rules=rules)
    round = world.hub.directory.find("den").state.match.round
    round.hands[1] += [round.draw_pile.pop() for _ in range(50)]
    ravi.do(Leave())
    world.play_round([mei])
    ravi.do(Join("den"))
    assert scores(mei)[1][1] == -mei.state.result.points < 0


@pytest.mark.parametrize(("goal", "costs"), [("points", False), ("rounds", True)])
def test_losing_to_a_vacated_seat_does_not_put_the_target_further_off(world, goal, costs):
    rules = {**MATCH, "scoring": "exchange", "goal": goal}
    mei, ravi = world.game("mei", "ravi", preset="numbers", rules=rules)
    ravi.do(Leave())
    lose(world, mei)
    result = mei.state.result
    assert result.winners == [1] and result.points > 0
    assert result.gains == [-result.points if costs else 0, 0]


def test_a_teams_handicap_follows_whoever_was_named(world):
    (mei,) = world.room("mei", bots=3, rules={**MATCH, "teams": True})
    mei.do(SetScore("mei", 200))
    mei.do(Arrange(["mei", "Bolt", "Ada", "Cleo"]))
    assert scores(mei) == [("mei", 200), ("Bolt", 0), ("Ada", 200), ("Cleo", 0)]
    mei.do(Start())
    world.play_round([mei])
    result = mei.state.result
    assert result.scores[:2] == result.scores[2:]
    assert [row.rank for row in result.placings] == [1, 1, 2, 2]
    assert [row.kind for row in mei.state.sheet.rows] == ["handicap", "round"]
    check_screens_agree(mei)


def test_a_sheet_that_was_emptied_during_a_drop_is_empty_after_it(world):
    mei, ravi = world.room("mei", "ravi", rules=MATCH)
    mei.do(SetScore("ravi", 77))
    assert mei.state.sheet.rows
    mei.drop()
    ravi.do(Leave())
    assert mei.connect().state.sheet is None


def test_a_latecomer_has_a_row_and_the_winning_card_stays(world):
    mei, _ = between_rounds(world, "mei", "ravi")
    card, kim = mei.state.table.top, world.client("kim")
    kim.do(Join("den"))
    assert kim.state.result == mei.state.result
    row = next(row for row in mei.state.result.placings if row.name == "kim")
    assert (row.seat, row.score, row.rank, mei.state.result.card) == (None, 0, 2, card)
    kim.do(Leave())
    assert len(mei.state.result.placings) == 2


def test_all_who_tie_share_the_podium(world):
    mei, *_ = players = between_rounds(world, *"abcde", rules={**THREE_ROUNDS, "rounds": 2})
    for name in "abcde":
        mei.do(SetScore(name, 0))
    result = play_game(world, players)
    assert [row.rank for row in result.placings] == [1, 2, 2, 2, 2]


def test_a_single_round_is_ranked_by_going_out_and_then_by_the_cards_left(world):
    result = play_game(world, world.room(*"abcd"))
    assert [row.worth for row in result.placings] == sorted(row.worth for row in result.placings)
    assert (result.placings[0].champion, result.match, result.podium) == (True, False, False)
    result = play_game(world, world.room(*"efgh", id="places", rules={"goal": "places"}))
    assert [row.seat for row in result.placings][:3] == result.out[:3]


def test_the_knocked_out_come_last_the_first_of_them_at_the_very_end(world):
    mei, *_ = players = world.game(*"abc", preset="no_mercy")
    while mover := on_turn(players):
        can_draw = "draw" in mover.state.hand.actions
        if not can_draw or mover.send(Draw(mover.state.table.move)):
            mover.do(simple_move(mover.state))
    placings, out = mei.state.result.placings, mei.state.table.knocked_out
    assert [(row.seat, row.knocked_out, row.worth) for row in placings[1:]] == [
        (seat, True, 250) for seat in reversed(out)
    ]
    assert (placings[0].champion, placings[0].gain) == (True, 500)


def test_a_seat_that_is_given_away_keeps_its_own_score(world):
    mei, ravi, kim = between_rounds(world, "mei", "ravi", "kim")
    mei.do(SetScore("ravi", 141))
    mei.do(SetScore("kim", 57))
    ravi.drop()
    mei.do(GiveSeat("ravi", "kim"))
    assert scores(kim)[kim.state.room.you] == ("ravi", 141)
    check_screens_agree(mei)


def test_a_result_is_sent_once_unless_it_changes(world):
    mei, ravi = between_rounds(world, "mei", "ravi")
    ravi.drop()
    ravi.connect()
    world.client("fan").do(Join("den", watch=True))
    assert len(mei.all(Result)) == 1


def test_a_game_that_is_ended_before_a_round_is_finished_leaves_no_row(world):
    mei, _ = world.room("mei", "ravi", rules=MATCH)
    for request in (SetScore("ravi", 50), Start(), End()):
        mei.do(request)
    assert (mei.state.sheet.rows, scores(mei)) == ([], [("mei", 0), ("ravi", 0)])


def test_namesakes_have_a_column_each(world):
    mei, _ = players = world.room("mei", "ravi")
    play_game(world, players)
    players[1].do(Leave())
    players[1] = world.client("ravi")
    players[1].do(Join("den"))
    play_game(world, players)
    assert [row.names for row in mei.state.sheet.rows] == [["mei", "ravi (1)"], ["mei", "ravi"]]


@pytest.mark.parametrize("rules", [MATCH, {"hand_size": 3}])
def test_a_newcomer_does_not_get_the_result_of_a_namesake_who_left(world, rules):
    players = world.game("mei", "ravi", "kim", rules=rules)
    world.play_round(players)
    result = players[0].state.result
    name = result.names[winner := result.winners[0]]
    players[winner].do(Leave())
    if rules is MATCH:  # where the seat stays, with its name, until the host removes it
        players[int(winner == 0)].do(Remove(name))
    newcomer = world.client(name)
    newcomer.do(Join("den"))
    room, result = newcomer.state.room, newcomer.state.result
    assert (room.your_name, result.names[winner]) == (name, f"{name} (1)")
    assert "You" not in " ".join(narrate_ending(result, room))


@pytest.mark.parametrize("rounds", [2, 9])
def test_a_long_evening_is_carried_over_and_loses_no_total(world, monkeypatch, rounds):
    monkeypatch.setattr(score_book, "_MOST_ENTRIES", 6)
    rules = {"goal": "rounds", "rounds": rounds, "hand_size": 1, "scoring": "exchange"}
    mei, _ = players = world.room("mei", "ravi", rules=rules)
    for _ in range(5):
        play_game(world, players)
        check_screens_agree(mei)
    results, sheet = mei.all(Result), mei.state.sheet
    assert len(sheet.rows) <= 6
    assert {total.name: (total.wins, total.rounds, total.points) for total in sheet.totals} == {
        name: (
            sum(seat in result.champions for result in results),
            sum(seat in result.winners for result in results),
            sum(result.gains[seat] for result in results),
        )
        for seat, name in enumerate(["mei", "ravi"])
    }


def test_a_stream_of_guests_does_not_grow_the_book(world, monkeypatch):
    monkeypatch.setattr(score_book, "_MOST_ENTRIES", 4)
    monkeypatch.setattr(score_book, "_MOST_CARRIED", 3)
    (mei,) = world.room("mei", rules={"hand_size": 1})
    for number in range(12):
        (guest := world.client(f"guest {number}")).do(Join("den"))
        play_game(world, [mei, guest])
        guest.do(Leave())
    kept = {"mei", *(f"guest {number}" for number in range(7, 12))}
    assert {total.name for total in mei.state.sheet.totals} == kept
    assert set(world.hub.directory.find("den").state.match.book.names.values()) == kept
