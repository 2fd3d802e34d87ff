import pytest

from uno_protocol.requests import (
    AddBot,
    Join,
    Leave,
    ListRooms,
    Pause,
    Ready,
    Remove,
    SetScore,
    Start,
)

MATCH = {"goal": "points", "target_points": 5000, "hand_size": 3}


def between_rounds(world, *names, rules=MATCH, **settings):
    players = world.game(*names, rules=rules, **settings)
    world.play_round(players)
    assert players[0].state.room.phase == "between"
    return players


def test_a_match_is_played_to_its_target_across_restarts(world):
    players = world.game("mei", "ravi", "kim", rules={**MATCH, "target_points": 150})
    mei, scores, firsts = players[0], [0, 0, 0], []
    while max(scores) < 150:
        firsts.append(mei.state.table.events[0].first)
        world.play_round(players)
        result = mei.state.result
        scores[result.winners[0]] += sum(row.worth for row in result.placings)
        assert (result.scores, result.final) == (scores, max(scores) >= 150)
        world.restart()
        assert [player.connect().state.result for player in players] == [result] * 3
        mei.do(Start())
    assert len(firsts) > 1
    assert firsts == [(firsts[0] + number) % 3 for number in range(len(firsts))]
    assert [seat.score for seat in mei.state.room.seats] == [0, 0, 0]
    assert sum(seat.wins for seat in mei.state.room.seats) == 1


def test_partners_score_together(world):
    mei, *_ = between_rounds(world, "mei", "ravi", "kim", "jo", rules={**MATCH, "teams": True})
    result = mei.state.result
    assert [seat.team for seat in mei.state.room.seats] == [0, 1, 0, 1]
    assert result.scores in ([result.points, 0] * 2, [0, result.points] * 2)


def test_between_rounds_a_latecomer_takes_a_free_seat_and_then_a_bots(world):
    (mei,) = between_rounds(world, "mei", bots=1, options={"max_players": 3})
    mei.do(SetScore("Ada", 99))
    assert mei.send(AddBot()) == "game_running"
    codes = [world.client(name).send(Join("den")) for name in ("ravi", "kim", "jo")]
    assert codes == [None, None, "room_full"]
    seats = [(seat.name, seat.score) for seat in mei.state.room.seats[1:]]
    assert seats == [("kim", 0), ("ravi", 0)]


def test_a_seat_kept_for_an_absent_player_is_not_for_the_taking(world):
    mei, ravi = world.game("mei", "ravi", rules=MATCH, options={"max_players": 2})
    ravi.drop()
    world.play_round([mei])
    assert mei.state.room.seats[1].away
    kim = world.client("kim")
    assert kim.send(Join("den")) == "room_full"
    assert kim.send(Join("den", seat=1)) == "seat_taken"


def test_a_latecomer_never_makes_the_teams_uneven(world):
    (mei,) = between_rounds(world, "mei", bots=3, rules={**MATCH, "teams": True})
    world.client("ravi").do(Join("den"))
    mei.do(Start())
    assert [seat.bot is None for seat in mei.state.room.seats] == [True, True, False, False]


@pytest.mark.parametrize(("teams", "listed"), [(True, 4), (False, 8)])
def test_the_lobby_lists_no_place_that_a_match_could_not_give(world, teams, listed):
    between_rounds(world, "mei", bots=3, rules={**MATCH, "teams": teams})
    (ravi := world.client("ravi")).do(ListRooms())
    assert ravi.state.lobby.rooms[0].max_players == listed


def test_someone_who_left_a_match_can_have_their_seat_again(world):
    mei, ravi = between_rounds(world, "mei", "ravi")
    seats = mei.state.room.seats
    ravi.do(Leave())
    ravi.do(Join("den"))
    assert mei.state.room.seats == seats


def scores(client):
    return [(seat.name, seat.score) for seat in client.state.room.seats]


def test_two_who_leave_between_rounds_each_come_back_to_their_own_score_and_name(world):
    mei, ravi, kim = between_rounds(world, "mei", "ravi", "kim")
    mei.do(SetScore("ravi", 141))
    mei.do(SetScore("kim", 57))
    ravi.do(Leave())
    kim.do(Leave())
    world.restart()
    kim.connect().do(Join("den"))
    assert (kim.state.room.you, scores(kim)[1:]) == (2, [("ravi", 0), ("kim", 57)])
    ravi.connect().do(Join("den"))
    assert scores(kim)[1:] == [("ravi", 141), ("kim", 57)]


def test_a_loser_cannot_leave_and_take_the_leading_bots_score(world):
    mei, ravi = between_rounds(world, "mei", "ravi", bots=1, options={"max_players": 3})
    mei.do(SetScore("ravi", 5))
    mei.do(SetScore("Ada", 400))
    ravi.do(Leave())
    ravi.do(Join("den", seat=2))
    assert scores(mei)[1:] == [("ravi", 5), ("Ada", 400)]


def test_a_score_waits_for_its_player_even_if_their_seat_was_taken(world):
    mei, ravi = between_rounds(world, "mei", "ravi")
    mei.do(SetScore("ravi", 141))
    ravi.do(Leave())
    world.client("kim").do(Join("den", seat=1))
    ravi.do(Join("den"))
    assert scores(mei)[1:] == [("kim", 0), ("ravi", 141)]


def test_wins_wait_for_a_player_who_leaves_the_room(world):
    players = world.game("mei", "ravi")
    world.play_round(players)
    winner = players[players[0].state.result.winners[0]]
    winner.do(Leave())
    winner.do(Join("den"))
    assert [seat.wins for seat in winner.state.room.seats] == [0, 1]


@pytest.mark.parametrize("most", [2, 3], ids=["in a bot's seat", "in a new seat"])
def test_a_passer_by_leaves_the_match_as_they_found_it(world, most):
    (mei,) = between_rounds(world, "mei", bots=1, options={"max_players": most})
    mei.do(SetScore("Ada", 99))
    before, kim = mei.state.room.seats, world.client("kim")
    kim.do(Join("den"))
    kim.do(Leave())
    assert mei.state.room.seats == before


def test_between_rounds_the_host_removes_a_bot_unless_the_match_needs_it(world):
    mei, ravi = between_rounds(world, "mei", "ravi", bots=1)
    ravi.do(Leave())
    mei.do(Remove("ravi"))
    assert mei.send(Remove("Ada")) == "game_running"
    mei.do(Start())
    assert len(mei.state.table.counts) == 2


def test_where_the_lowest_score_wins_a_latecomer_starts_level_with_the_last(world):
    mei, _ = between_rounds(world, "mei", "ravi", rules={**MATCH, "scoring": "own"})
    mei.do(SetScore("ravi", 300))
    world.client("kim").do(Join("den"))
    assert scores(mei)[2] == ("kim", 300)


def test_where_the_lowest_score_wins_nobody_gains_by_missing_a_round(world):
    mei, ravi, kim = between_rounds(world, "mei", "ravi", "kim", rules={**MATCH, "scoring": "own"})
    mei.do(SetScore("ravi", 300))
    mei.do(SetScore("kim", 10))
    kim.do(Leave())
    kim.do(Join("den"))
    assert scores(mei)[2] == ("kim", 10)
    kim.do(Leave())
    mei.do(Remove("kim"))  # the bot that stands in
    mei.do(Start())
    world.play_round([mei, ravi])
    kim.do(Join("den"))
    assert scores(mei)[2] == ("kim", scores(mei)[1][1])


def test_a_latecomer_shares_their_teams_total(world):
    (mei,) = between_rounds(world, "mei", bots=3, rules={**MATCH, "teams": True})
    mei.do(SetScore("Ada", 77))
    world.client("kim").do(Join("den"))
    assert scores(mei)[1::2] == [("kim", 77), ("Cleo", 77)]


def test_a_pause_between_rounds_holds_back_the_deal(world):
    mei, ravi = between_rounds(world, "mei", "ravi")
    mei.do(Pause(True))
    for player in (mei, ravi):
        player.do(Ready(True))
    assert mei.state.room.phase == "between"
    mei.do(Pause(False))
    assert mei.state.room.phase == "playing"
