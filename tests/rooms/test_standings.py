"""For whom a game counts, who has won it, and whether it was against people."""

import pytest
from msgspec.structs import replace

from tests.support.world import simple_move
from uno_protocol.messages import Standing
from uno_protocol.requests import Draw, End, Leave, ListStandings, Remove, Rename, Start, StepAway

NUMBERS = {"preset": "numbers", "rules": {"hand_size": 4}}


def standings(client):
    client.do(ListStandings())
    return client.state.standings


def records(rows):
    return {row.name: (row.games, row.wins) for row in rows}


def move_once_each(world, players):
    """Each of them draws, so the round stays as far from its end as it was."""
    waiting = list(players)
    while waiting:
        mover = next((player for player in waiting if player.state.my_turn), None)
        if mover:
            waiting.remove(mover)
            mover.do(Draw(mover.state.table.move))
        else:
            world.wait(1)


def lose(world, loser):
    while loser.state.result is None:
        state = loser.state
        if state.my_turn:
            can_draw = "draw" in state.hand.actions
            loser.do(Draw(state.table.move) if can_draw else simple_move(state))
        world.wait(1)


def test_standings_add_up_and_outlast_the_room_and_a_restart(world):
    players = world.room("mei", "ravi", id=None, options={"private": True})
    wins, points = [0, 0], [0, 0]
    for _ in range(3):
        players[0].do(Start())
        world.play_round(players)
        result = players[0].state.result
        wins[result.winners[0]] += 1
        points[result.winners[0]] += result.points
    for player in players:
        player.do(Leave())
    world.restart()
    seen = standings(players[0].connect())
    rows = [Standing(name, 3, wins[n], points[n]) for n, name in enumerate(["mei", "ravi"])]
    rows = [replace(row, rank=1 if row.wins > 1 else 2) for row in rows]
    assert seen.people == sorted(rows, key=lambda row: -row.wins)
    assert (seen.own_people, seen.bots) == (rows[0], [])
    assert [game.room for game in seen.recent] == [None] * 3


def test_someone_who_never_moves_has_no_game_and_makes_it_one_against_bots(world):
    mei, idler = world.game("mei", "idler", **NUMBERS)
    idler.do(StepAway())
    lose(world, mei)
    assert mei.state.result.champions == [1]
    seen = standings(mei)
    assert (seen.people, records(seen.bots)) == ([], {"mei": (1, 0)})
    assert (seen.recent[0].winners, seen.recent[0].against_bots) == ([], True)


def test_a_game_that_a_bot_played_most_of_counts_but_is_no_win(world):
    mei, ravi = players = world.game("mei", "ravi", **NUMBERS)
    move_once_each(world, players)
    world.restart()
    mei.connect()
    ravi.connect().do(StepAway())
    lose(world, mei)
    assert mei.state.result.champions == [1]
    assert records(standings(mei).people) == {"mei": (1, 0), "ravi": (1, 0)}


def test_a_bots_help_with_a_few_moves_costs_no_win_also_over_a_restart(world):
    mei, ravi = players = world.game("mei", "ravi", **NUMBERS)
    for _ in range(20):
        move_once_each(world, players)
    world.restart()
    match = world.hub.directory.find("den").state.match
    assert (match.moves.own, match.moves.covered) == ([20, 20], [0, 0])
    match.round.draw_pile += match.round.hands[1][1:]
    del match.round.hands[1][1:]
    mei.connect()
    ravi.connect().do(StepAway())
    lose(world, mei)
    assert records(standings(mei).people) == {"mei": (1, 0), "ravi": (1, 1)}


def test_leaving_erases_no_loss_and_the_stand_ins_win_is_nobodys(world):
    mei, ravi = players = world.game("mei", "ravi", **NUMBERS)
    move_once_each(world, players)
    ravi.do(Leave())
    lose(world, mei)
    assert (mei.state.result.winners, mei.state.result.champions) == ([1], [])
    seen = standings(mei)
    assert records(seen.people) == {"mei": (1, 0), "ravi": (1, 0)}
    assert seen.recent[0].winners == []


def test_someone_removed_before_their_first_move_was_no_opponent(world):
    mei, _ = world.game("mei", "ravi")
    mei.do(Remove("ravi"))
    world.play_round([mei])
    seen = standings(mei)
    assert (seen.people, seen.own_bots.games, seen.recent[0].against_bots) == ([], 1, True)


@pytest.mark.parametrize(("last_word", "counted"), [(Leave(), {"mei": (1, 0)}), (End(), {})])
def test_a_game_that_all_leave_counts_as_played_and_one_that_is_ended_does_not(
    world, last_word, counted
):
    (mei,) = world.game("mei", bots=1, preset="numbers")
    move_once_each(world, [mei])
    mei.do(last_word)
    mei.send(Leave())
    world.restart()
    seen = standings(mei.connect())
    assert (records(seen.bots), seen.recent) == (counted, [])


def test_a_bots_own_win_is_listed(world):
    (mei,) = world.game("mei", bots=1, **NUMBERS)
    lose(world, mei)
    assert standings(mei).recent[0].winners == ["Ada"]


def test_a_result_that_is_sent_again_counts_once(world):
    mei, _ = players = world.game("mei", "ravi")
    world.play_round(players)
    mei.do(Rename("May"))
    assert mei.state.result.names == ["May", "ravi"]
    world.restart()
    assert len(standings(mei.connect()).recent) == 1
