"""After a crash, a restore or a stall the same heat goes on, and none is scored twice."""

import contextlib
from random import Random

import pytest

from tests.support.world import World
from tests.tournament.cups import Cup
from uno_protocol.requests import GiveSeat, Join, Leave, Pause, Remove, Rename, Start, StepAway
from uno_protocol.tournaments import Bell
from uno_server.storage.backup import backup, restore


def all_that_is_seen(cup):
    hands = [(p.state.tournament.table, p.state.hand and p.state.hand.cards) for p in cup.players]
    points = [(row.name, row.points, row.rounds) for row in cup.seen.ranking]
    return cup.seen.phase, cup.seen.heat, cup.seen.overtime, cup.seen.tables, points, hands


def test_a_crash_at_any_moment_changes_no_hand_and_no_points(world):
    cup = Cup(world, 5, table_size=3, heats=2, heat_seconds=10)
    while cup.seen.phase != "over":
        if cup.seen.phase != "playing":
            cup.start()
        cup.play(1)
        world.wait(0.5)
        before = all_that_is_seen(cup)
        cup.restart()
        assert all_that_is_seen(cup) == before
    assert sum(row.points for row in cup.seen.ranking) == 6 * 5 * 2


def test_a_heats_end_that_never_reached_the_disk_is_scored_once(world):
    cup = Cup(world, 2, start=True, options={"turn_seconds": 0})
    world.wait(24.6)
    world.disk.seconds = 2
    world.wait(1)
    assert world.hub.directory.find("cup").state.phase == "between"
    cup.restart()
    assert (cup.seen.phase, cup.seen.overtime) == ("playing", True)
    world.wait(2)
    assert [list(row.heats) for row in cup.seen.ranking] == [[6], [6]]
    assert world.store.load() == []


def test_the_clock_stands_still_until_someone_is_back(world):
    cup = Cup(world, 2, start=True)
    world.wait(7)
    world.restart()
    world.wait(3000)
    assert cup.players[0].connect().state.tournament.ms_left == 13_000


def test_a_pause_outlasts_a_restart(world):
    cup = Cup(world, 2, start=True)
    cup.organiser.do(Pause(True))
    cup.restart()
    world.wait(50)
    assert cup.seen.paused and cup.players[0].state.room.paused


@pytest.mark.parametrize("stall", ["a suspended process", "a full disk"])
def test_time_that_nobody_could_use_is_not_counted(world, stall):
    cup = Cup(world, 2, start=True)
    if stall == "a full disk":
        world.store.sql.execute("PRAGMA query_only = ON")
        world.wait(300)
        world.store.sql.execute("PRAGMA query_only = OFF")
    else:
        world.sleep(15, loop_clock_runs=True)
    world.wait(1)
    assert cup.seen.phase == "playing" and cup.seen.ms_left >= 16_000


def test_a_backup_goes_on_with_the_same_heat_elsewhere(world, tmp_path):
    cup = Cup(world, 4)
    cup.play_heat()
    cup.start()
    cup.play(5)
    world.wait(0.5)
    before = all_that_is_seen(cup)
    backup(world.folder, tmp_path / "backup")
    restore(tmp_path / "laptop", tmp_path / "backup")
    with contextlib.closing(World(tmp_path / "laptop")) as cup.world:
        for client in (cup.organiser, *cup.players):
            client.world = cup.world
            client.connect()
        assert all_that_is_seen(cup) == before
        cup.finish_heat()


def test_a_table_that_cannot_be_read_sits_the_heat_out(world):
    cup = Cup(world, 4, table_size=2, start=True)
    world.store.sql.execute("UPDATE rooms SET state = x'c1' WHERE key = 2")
    cup.restart()
    cup.finish_heat()
    assert [row.heats[0] for row in cup.seen.ranking].count(None) == 2


def run_a_rough_tournament(world, seed):
    """Everyone does anything at any time. Each screen must still agree with the server."""
    rng = Random(seed)
    preset = rng.choice(["numbers", "party", "flip", "no_mercy"])
    settings = {"table_size": rng.randint(2, 6), "heat_seconds": 10, "preset": preset}
    cup = Cup(world, rng.randint(2, 9), **settings)
    scored = {}
    for step in range(2000):
        if cup.seen.phase == "over":
            break
        player, other = rng.choice(cup.players), rng.choice(cup.players)
        name, to = player.state.my_name or "nobody", other.state.my_name or "nobody"
        by_player = [Leave(), Join("cup"), Join("cup"), Join("cup", watch=True), StepAway()]
        by_organiser = [Start(), Start(), Pause(rng.random() < 0.2), GiveSeat(name, to)]
        by_organiser += [rng.choice([Bell(), Remove(name), Rename(f"n{step}", name)])]
        roll = rng.random()
        if roll < 0.02:
            cup.restart()
        elif roll < 0.08:
            cup.add(player.name)
        elif roll < 0.3:
            player.connect() if player.transport.ended else player.drop()
        elif roll < 0.6 and not player.transport.ended:
            assert player.send(rng.choice(by_player)) != "server_error"
        else:
            assert cup.organiser.send(rng.choice(by_organiser)) != "server_error"
        cup.play(0.5)
        check_screens(cup)
        for number, heat in enumerate(world.hub.directory.find("cup").state.scored):
            assert scored.setdefault(number, heat) == heat
    assert (cup.seen.phase, len(scored), world.store.load()) == ("over", 3, [])


def check_screens(cup):
    for player in cup.players:
        if (seen := player.state.tournament) and not player.transport.ended:
            room, hand = player.state.room, player.state.hand
            assert (seen.phase, seen.heat) == (cup.seen.phase, cup.seen.heat)
            assert bool(room) == bool(seen.table)
            if room:
                assert room.seats[room.you].name == seen.your_name
                assert [seat.name for seat in room.seats] == cup.seen.tables[seen.table - 1]
            if room and room.phase == "playing":
                assert (hand.seat, len(hand.cards)) == (
                    room.you,
                    player.state.table.counts[room.you],
                )


@pytest.mark.parametrize("seed", range(4))
def test_a_rough_tournament_reaches_its_podium(world, seed):
    run_a_rough_tournament(world, seed)
