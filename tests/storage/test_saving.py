import collections
import random
import sqlite3

import pytest

from tests.support.world import on_turn, simple_move
from uno_protocol.codec import encode
from uno_protocol.messages import Notice, Pong, Table
from uno_protocol.requests import Draw, Join, Leave, ListStandings, Ping, Start
from uno_server.rooms.room.state import pack_round
from uno_server.storage import standings


def count(world, table):
    return world.store.sql.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


@pytest.mark.parametrize("preset", ["standard", "party", "family", "no_mercy", "flip"])
def test_after_every_move_a_restart_gives_back_the_very_position(world, preset):
    players = world.game("mei", "ravi", "kim", preset=preset, rules={"deflect": True})
    while mover := on_turn(players):
        mover.do(simple_move(mover.state, uno=False))
        before = world.hub.directory.find("den").state
        world.restart()
        after = world.hub.directory.find("den").state
        assert (after, pack_round(after.match)) == (before, pack_round(before.match))
        assert (after.match.round, after.match.result) == (before.match.round, before.match.result)
        for player in players:
            player.connect()


def test_nobody_hears_of_a_move_before_it_is_committed(world):
    players = world.game("mei", "ravi")
    mover, heard = on_turn(players), [len(player.heard) for player in players]
    move = mover.state.table.move
    mover.connection.data_received(encode(Draw(move)))
    assert [len(player.heard) for player in players] == heard
    world.restart()
    assert mover.connect().state.table.move == move


def test_the_moves_of_one_loop_turn_share_a_commit(world):
    movers = [on_turn(world.game("mei", "ravi", id=str(number))) for number in range(5)]
    statements = []
    world.store.sql.set_trace_callback(statements.append)
    for mover in movers:
        mover.connection.data_received(encode(Draw(mover.state.table.move)))
    world.wait(0)
    assert [statement.split()[:3] for statement in statements] == [["INSERT", "INTO", "rounds"]]


def test_while_saving_fails_play_pauses_and_then_goes_on(world):
    players = world.game("mei", "ravi", preset="numbers")
    mover = on_turn(players)
    move = mover.state.table.move
    world.store.sql.execute("PRAGMA query_only = ON")
    mover.do(Draw(move))
    world.wait(300)
    assert [player.last(Notice).code for player in players] == ["saving_paused"] * 2
    assert mover.state.table.move == move
    assert mover.send(Draw(move)) == "saving_paused"
    world.store.sql.execute("PRAGMA query_only = OFF")
    world.wait(30)
    assert (mover.last(Notice).code, mover.state.table.move) == ("saving_resumed", move + 1)
    world.play_round(players)


def test_an_endless_round_does_not_grow_the_file(world):
    players = world.game("mei", "ravi", preset="numbers")
    pages = world.store.sql.execute("PRAGMA page_count").fetchone()
    for _ in range(2000):
        mover = on_turn(players)
        hoarding = len(mover.state.hand.cards) < 10
        mover.do(Draw(mover.state.table.move) if hoarding else simple_move(mover.state))
    assert world.store.sql.execute("PRAGMA page_count").fetchone() == pages


def test_finished_games_and_passers_by_leave_only_standings(world):
    world.client("passer-by").drop()
    players = world.room("mei", "ravi", rules={"hand_size": 1})
    for _ in range(25):
        players[0].do(Start())
        world.play_round(players)
    for player in players:
        player.do(Leave())
    tables = ("rooms", "rounds", "results", "standings")
    assert [count(world, table) for table in tables] == [0, 0, 20, 4]  # two kinds of game each


def test_standings_drop_those_who_played_longest_ago(world, monkeypatch):
    monkeypatch.setattr(standings, "_MOST_PLAYERS", 3)
    for name in "abcde":
        world.play_round(world.game(name, bots=1, id=name, rules={"hand_size": 4}))
    for _ in range(2):
        assert sorted(row.name for row in world.store.standings(b"", 0).bots) == ["c", "d", "e"]
        world.restart()


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE rooms SET state = x'c1' WHERE key = 2",
        "UPDATE rounds SET state = substr(state, 1, 40) WHERE key = 2",
        "UPDATE rounds SET state = replace(state, 'R5', 'R6') WHERE key = 2",
        "DELETE FROM rounds WHERE key = 2",
    ],
)
def test_one_unreadable_room_takes_no_other_with_it(world, damage, caplog):
    players = world.game("mei", "ravi", id="sound")
    world.game("kim", "jo", id="damaged")
    world.store.sql.execute(damage)
    world.restart()
    assert "room #2 cannot be read" in caplog.text
    assert world.client("kim").send(Join("damaged")) == "no_such_room"
    world.play_round([player.connect() for player in players])
    world.room("kim", id="new")
    assert count(world, "rooms") == 3


def test_each_commit_is_synced(world):
    asked = [
        world.store.sql.execute(f"PRAGMA {p}").fetchone() for p in ("synchronous", "fullfsync")
    ]
    assert asked == [(2,), (1,)]


def test_on_a_slow_disk_moves_wait_for_their_own_sync_and_gather_for_the_next(world):
    first, *others = [on_turn(world.game("mei", "ravi", id=str(number))) for number in range(5)]
    looker, pongs = world.client("looker"), []
    looker.transport.write = pongs.append
    world.disk.seconds = 0.03
    movers = {mover: mover.state.table.move for mover in (first, *others)}

    def told():
        return [mover.state.table.move > move for mover, move in movers.items()]

    for mover, move in movers.items():
        mover.send(Draw(move))
        world.wait(0.005)
    looker.send(Ping())
    assert (told(), pongs) == ([False] * 5, [encode(Pong())])
    world.wait(0.01)
    assert told() == [True] + [False] * 4
    world.wait(0.03)
    assert told() == [True] * 5


def test_a_disk_that_hangs_pauses_play_and_costs_nobody_a_turn(world):
    players = world.game("mei", "ravi", preset="numbers")
    mover, world.disk.seconds = on_turn(players), 300
    move = mover.state.table.move
    mover.send(Draw(move))
    world.wait(299)
    assert (mover.last(Notice).code, mover.state.table.move) == ("saving_paused", move)
    world.disk.seconds = 0
    world.wait(59)
    assert (mover.last(Notice).code, mover.state.table.move) == ("saving_resumed", move + 1)


def test_a_commit_that_fails_half_way_is_undone_and_tried_again(world):
    players = world.game("mei", "ravi", rules={"hand_size": 1})
    world.store.sql.execute("ALTER TABLE results RENAME TO hidden")
    world.play_until(players, lambda: players[0].all(Notice))
    assert count(world, "standings") == 0
    world.store.sql.execute("ALTER TABLE hidden RENAME TO results")
    assert players[0].state.result is None
    world.wait(2)
    assert players[0].state.result.final
    assert count(world, "results") == 1


@pytest.mark.parametrize("disk_is_full", [False, True])
def test_stopping_tells_the_truth_about_what_was_saved(world, disk_is_full):
    mover, world.disk.seconds = on_turn(world.game("mei", "ravi")), 0.03
    move = mover.state.table.move
    world.store.sql.execute(f"PRAGMA query_only = {disk_is_full}")
    mover.send(Draw(move))
    assert world.hub.shut_down() is not disk_is_full
    world.restart()
    assert mover.connect().state.table.move == move + (not disk_is_full)


def test_a_move_made_during_a_commit_that_fails_is_saved_and_told_after_the_first(world):
    def fail_once(_job):
        del world.disk.run
        raise sqlite3.OperationalError

    players = world.game("mei", "ravi", preset="numbers")
    first = on_turn(players)
    second, move = players[players.index(first) - 1], first.state.table.move
    world.disk.seconds, world.disk.run = 0.5, fail_once
    first.do(Draw(move))
    second.do(Draw(move + 1))
    world.wait(3)
    assert [table.move for table in first.all(Table)] == [move, move + 1, move + 2]
    world.restart()
    assert first.connect().state.table.move == move + 2


def test_standings_that_were_read_before_a_game_show_it_afterwards(world):
    players = world.game("mei", "ravi")
    assert world.store.standings(b"", 0).people == []
    world.play_round(players)
    assert [row.wins for row in world.store.standings(b"", 0).people] == [1, 0]


def test_only_the_worker_touches_the_file_so_a_frozen_disk_stops_nothing_else(world):
    players = world.game("mei", "ravi")
    world.play_round(players)
    statements, world.disk.seconds = [], 300
    world.store.sql.set_trace_callback(statements.append)
    players[0].send(Start())
    world.client("stranger", token="00" * 16).send(ListStandings())
    world.wait(10)
    assert (statements, players[1].last(Notice).code) == ([], "saving_paused")


def test_the_best_are_those_of_all_players_however_they_came_to_it(monkeypatch):
    monkeypatch.setattr(standings, "_RANKED", 3)
    careers, rng, wins = standings.Careers([], []), random.Random(1), collections.Counter()
    for game in range(300):
        name = str(rng.randrange(20))
        wins[name] += 1
        careers.record(
            standings.FinishedGame(None, [standings.Share(name.encode(), name, True, 0)])
        )
        if game % 25 == 0:
            best = [row.wins for row in careers.page(0, b"").bots]
            assert best == [count for _, count in wins.most_common(3)]
