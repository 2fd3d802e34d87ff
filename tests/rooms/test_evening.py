"""Pausing, readiness, seats, the score sheet, phrases and what a returning player is told."""

import pytest

from tests.support.world import on_turn, simple_move
from uno_protocol.events import Dealt
from uno_protocol.messages import (
    Chat,
    History,
    Notice,
    PastMove,
    Reaction,
    Result,
    ScoreSet,
    Suggestion,
    Table,
)
from uno_protocol.requests import (
    AddBot,
    Arrange,
    Configure,
    Draw,
    End,
    Join,
    Leave,
    ListStandings,
    MakeHost,
    Pass,
    Pause,
    Play,
    React,
    Ready,
    Say,
    SetScore,
    Start,
    Suggest,
)

MATCH = {"goal": "points", "target_points": 5000, "hand_size": 3}


def seats(client, *fields):
    return [tuple(getattr(seat, f) for f in fields) for seat in client.state.room.seats]


def test_a_pause_stops_the_timer_and_refuses_moves_until_anyone_seated_resumes(world):
    mei, ravi = players = world.game("mei", "ravi", preset="numbers")
    mover, table = on_turn(players), mei.state.table
    world.wait(25)
    ravi.do(Pause(True))
    assert (mei.state.room.paused, mei.state.room.paused_by) == (True, "ravi")
    assert mei.state.turn_ends_at is None
    world.wait(3600)
    assert mover.send(Draw(table.move)) == "paused"
    assert not ravi.state.room.host_idle
    fan = world.client("fan")
    fan.do(Join("den", watch=True))
    assert fan.send(Pause(False)) == "not_seated"
    mei.do(Pause(False))
    assert ravi.state.room.turn_ms == 35_000
    world.wait(34.9)
    assert mei.state.table is table
    world.wait(0.2)
    assert mei.state.table.move == table.move + 1


def test_a_pause_stops_the_bots_and_survives_a_restart(world):
    (mei,) = world.game("mei", bots=2, preset="numbers")
    world.play_until([mei], lambda: not mei.state.my_turn)
    move = mei.state.table.move
    mei.do(Pause(True))
    world.wait(30)
    world.restart()
    mei.connect()
    world.wait(30)
    assert (mei.state.room.paused_by, mei.state.table.move) == ("mei", move)
    mei.do(Pause(False))
    world.wait(1)
    assert mei.state.table.move == move + 1


def test_a_guest_pauses_once_a_round_and_the_host_at_will(world):
    mei, ravi = players = world.room("mei", "ravi", rules=MATCH)
    assert mei.send(Pause(True)) == "no_game"
    for _ in range(2):
        mei.do(Start())
        for player in (ravi, mei, mei):
            assert player.state.room.may_pause
            player.do(Pause(True))
            ravi.do(Pause(False))
        assert (ravi.state.room.may_pause, ravi.send(Pause(True))) == (False, "pause_used")
        world.play_round(players)


def test_a_new_turn_length_starts_the_timer_again_and_a_new_pace_holds_from_the_next_move(world):
    (mei,) = world.game("mei", bots=1, preset="numbers")
    world.play_until([mei], lambda: mei.state.my_turn)
    table = mei.state.table
    world.wait(40)
    mei.do(Configure(options={"turn_seconds": 30, "bot_delay_ms": 8000}))
    assert mei.state.room.turn_ms == 30_000
    world.wait(29.9)
    assert mei.state.table is table
    world.wait(8)
    assert mei.state.table.move == table.move + 1
    world.wait(0.2)
    assert mei.state.table.move == table.move + 2


def test_the_cards_are_dealt_once_every_player_is_ready(world):
    mei, ravi, kim = world.room("mei", "ravi", "kim", bots=1, rules=MATCH)
    ravi.do(Ready(True))
    mei.do(Ready(True))
    assert seats(kim, "ready") == [(True,), (True,), (False,), (False,)]
    kim.do(Ready(True))
    assert (mei.state.room.phase, seats(mei, "ready")) == ("playing", [(False,)] * 4)
    assert mei.send(Ready(True)) == "game_running"
    world.play_round([mei, ravi, kim])
    for player in (mei, ravi, kim):
        assert player.state.room.phase == "between"
        player.do(Ready(True))
    assert (mei.state.room.phase, mei.state.room.round) == ("playing", 2)


def test_nobody_is_dealt_into_a_game_other_than_the_one_they_were_ready_for(world):
    (mei,) = world.room("mei")
    mei.do(Ready(True))
    mei.do(AddBot())
    ravi = world.client("ravi")
    ravi.do(Join("den"))
    ravi.do(Ready(True))
    mei.do(Configure("party"))
    mei.do(Ready(True))
    assert (mei.state.room.phase, seats(mei, "ready")) == ("waiting", [(True,), (False,), (False,)])


def test_the_host_arranges_the_seats_and_each_player_keeps_their_colour(world):
    mei, ravi, kim = world.room("mei", "ravi", "kim", bots=1, rules={"teams": True})
    assert mei.send(Arrange(["mei", "ravi", "ravi", "Ada"])) == "bad_order"
    assert ravi.send(Arrange(["ravi", "mei", "kim", "Ada"])) == "not_host"
    mei.do(Arrange(["KIM", "mei", "Ada", "ravi"]))
    expected = [("kim", 2, 0), ("mei", 0, 1), ("Ada", 3, 0), ("ravi", 1, 1)]
    assert seats(kim, "name", "tint", "team") == expected
    assert (kim.state.room.you, kim.state.room.host) == (0, 1)
    ravi.do(Leave())
    world.client("jo").do(Join("den"))
    assert seats(kim, "name", "tint")[-1] == ("jo", 1)
    mei.do(Start())
    assert mei.send(Arrange(["mei", "kim", "Ada", "jo"])) == "game_running"


def test_after_a_change_of_seats_nobody_is_sent_the_last_hand_of_another(world):
    mei, ravi = players = world.game("mei", "ravi")
    world.play_round(players)
    mei.do(Arrange(["ravi", "mei"]))
    assert (ravi.connect().state.hand, ravi.state.room.you) == (None, 0)


def test_the_host_hands_the_role_to_a_person(world):
    mei, ravi = world.room("mei", "ravi", bots=1)
    assert mei.send(MakeHost("Ada")) == "no_such_seat"
    mei.do(MakeHost("ravi"))
    assert (ravi.state.room.host, mei.send(Start())) == (1, "not_host")


def test_a_handicap_is_announced_counts_in_the_match_and_stays_out_of_the_standings(world):
    mei, ravi = players = world.room("mei", "ravi", rules={**MATCH, "target_points": 500})
    mei.do(SetScore("ravi", 500))
    assert ravi.last(ScoreSet) == ScoreSet("ravi", 500, "mei")
    mei.do(Start())
    assert mei.send(SetScore("ravi", 0)) == "not_between_rounds"
    world.play_round(players)
    result = mei.state.result
    assert (result.champions, result.scores[1]) == ([1], 500 + result.gains[1])
    ravi.do(ListStandings())
    assert ravi.state.standings.own_people.points == result.gains[1]
    mei.do(Start())
    assert seats(mei, "score") == [(0,), (0,)]


def test_a_score_is_set_for_the_whole_team(world):
    (mei,) = world.room("mei", bots=3, rules={**MATCH, "teams": True})
    mei.do(SetScore("Ada", 40))
    assert seats(mei, "score") == [(0,), (40,), (0,), (40,)]


def test_the_sheet_has_a_row_a_round_and_totals_that_outlast_leaving_and_a_restart(world):
    mei, ravi = players = world.room("mei", "ravi", rules={"goal": "rounds", "rounds": 2})
    for _ in range(4):
        mei.do(Start())
        world.play_round(players)
    results = mei.all(Result)
    ravi.do(Leave())
    world.restart()
    fan = world.client("fan")
    fan.do(Join("den", watch=True))
    rows, totals = fan.state.sheet.rows, fan.state.sheet.totals
    assert [(row.game, row.round) for row in rows] == [(1, 1), (1, 2), (2, 1), (2, 2)]
    assert [row.gains for row in rows] == [result.gains for result in results]
    assert {total.name: (total.wins, total.rounds, total.points) for total in totals} == {
        name: (
            sum(seat in result.champions for result in results),
            sum(seat in result.winners for result in results),
            sum(result.gains[seat] for result in results),
        )
        for seat, name in enumerate(["mei", "ravi"])
    }


@pytest.mark.parametrize(("scoring", "leader"), [("winner", ("ravi", 90)), ("own", ("mei", 30))])
def test_ending_a_match_early_names_the_leader(world, scoring, leader):
    mei, ravi = world.room("mei", "ravi", rules={**MATCH, "scoring": scoring})
    for request in (SetScore("mei", 30), SetScore("ravi", 90), Start(), End()):
        mei.do(request)
    assert ravi.last(Notice) == Notice("game_ended", [leader[0]], leader[1])


def test_a_class_of_thirty_all_find_themselves_in_the_standings(world):
    for number in range(30):
        (pupil,) = world.game(f"p{number}", bots=1, id=str(number), rules={"hand_size": 4})
        world.play_round([pupil])
    rows = []
    for page in (0, 7):
        pupil.do(ListStandings(page))
        rows += pupil.state.standings.bots
    assert (pupil.state.standings.page, pupil.state.standings.pages) == (1, 2)
    assert len({row.name for row in rows}) == 30
    assert pupil.state.standings.own_bots in rows
    for row in rows:
        assert row.rank == 1 + sum((o.wins, o.points) > (row.wins, row.points) for o in rows)


def test_phrases_reach_the_room_and_share_the_limit_of_chat(world):
    mei, ravi = world.room("mei", "ravi")
    assert mei.send(React("<b>")) == "bad_field"
    codes = [mei.send(request) for request in [Say("hi"), React("oops")] * 3]
    assert codes == [None] * 5 + ["chat_too_fast"]
    assert ravi.last(Reaction) == Reaction("mei", "oops", 0)


def test_bots_say_a_phrase_now_and_then_but_never_in_a_persons_name(world):
    mei, ravi = world.room("mei", "ravi", bots=1, rules={**MATCH, "hand_size": 2})
    mei.do(Start())
    ravi.do(Leave())
    began = world.clock.now
    for _ in range(25):
        world.play_round([mei])
        mei.do(Start())
    assert {reaction.name for reaction in mei.all(Reaction)} == {"Ada"}
    assert len(mei.all(Reaction)) <= 1 + (world.clock.now - began) / 45


def test_whoever_comes_in_or_back_is_told_the_latest_moves_and_chat_in_order(world):
    mei, ravi = players = world.room("mei", "ravi", preset="numbers", rules={"hand_size": 15})
    mei.do(Say("ready?"))
    mei.do(Start())
    ravi.do(React("good_game"))
    (mover := on_turn(players)).do(simple_move(mover.state))
    fan = world.client("fan")
    fan.do(Join("den", watch=True))
    chat, deal, phrase, move = fan.last(History).entries
    assert (chat, phrase) == (Chat("mei", "ready?", 0), Reaction("ravi", "good_game", 1))
    assert (type(deal.events[0]), deal.names) == (Dealt, ["mei", "ravi"])
    assert move.events == mei.last(Table).events
    for _ in range(40):
        (mover := on_turn(players)).do(Draw(mover.state.table.move))
    entries = ravi.connect().last(History).entries
    assert [type(entry) for entry in entries] == [Chat, Reaction] + [PastMove] * 30


def test_against_bots_alone_each_suggestion_is_a_move_that_is_accepted(world):
    (mei,) = world.game("mei", bots=2, preset="family")
    while mei.state.room.phase == "playing":
        if not mei.state.my_turn:
            assert mei.send(Suggest()) == "not_your_turn"
            world.wait(1)
            continue
        mei.do(Suggest())
        hint = mei.last(Suggestion)
        if hint.action == "play":
            mei.do(Play(hint.move, hint.cards[0], hint.color, hint.target, True, hint.cards[1:]))
        else:
            mei.do({"draw": Draw, "pass": Pass}[hint.action](hint.move))


def test_nobody_is_given_suggestions_against_people(world):
    assert on_turn(world.game("mei", "ravi")).send(Suggest()) == "not_alone"
