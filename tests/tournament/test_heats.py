"""From the first deal to the podium: the tables, the clock, the points and the board."""

import pytest

from tests.tournament.cups import Cup
from uno_protocol.codec import encode
from uno_protocol.messages import Hand, Left, Result, Room, Table
from uno_protocol.requests import Configure, Draw, End, Join, ListRooms, ListStandings, Pause, Start
from uno_protocol.tournaments import Bell, CreateTournament, Tournament


@pytest.mark.parametrize(("players", "size"), [(2, 4), (7, 4), (13, 6), (5, 2)])
def test_heats_are_played_to_a_podium(world, players, size):
    cup = Cup(world, players, table_size=size, heat_seconds=10)
    for heat in (1, 2, 3):
        before = cup.seen.ranking
        cup.start()
        assert (cup.seen.phase, cup.seen.heat, cup.seen.ms_left) == ("playing", heat, 10_000)
        for player in cup.players:
            seen, room = player.state.tournament, player.state.room
            assert [seat.name for seat in room.seats] == seen.tables[seen.table - 1]
            assert (room.host, len(player.state.hand.cards)) == (None, 2)
        final = cup.seen.tables[0]
        cup.finish_heat()
        assert sum(row.points for row in cup.seen.ranking) == pytest.approx(6 * players * heat)
    ranks = [row.rank for row in before]
    assert sorted(row.rank for row in before if row.name in final) == ranks[: len(final)]
    assert (cup.seen.phase, cup.organiser.send(Start())) == ("over", "no_game")
    for player in cup.players:
        seen = player.state.tournament
        assert (seen.ranking, seen.own.name) == (cup.seen.ranking, player.name)
        assert (player.state.room, player.all(Left)) == (None, [])
        own = [row for result in seen.results for row in result.rows if row.name == player.name]
        assert [row.points for row in own] == list(seen.own.heats)


def test_a_table_is_ranked_by_its_rounds_under_exchange_scoring(world):
    cup = Cup(world, 4)
    cup.play_heat()
    results, rows = cup.players[0].all(Result), cup.players[0].state.tournament.results[0].rows
    assert len(results) > 1 and all(sum(r.gains) == 0 and not r.final for r in results)
    scores = dict(zip(results[-1].names, results[-1].scores, strict=True))
    assert {row.name: row.score for row in rows} == scores
    assert sum(row.rounds for row in rows) == len(results)


def test_a_table_plays_on_past_any_target(world):
    cup = Cup(world, 2, start=True, preset="classic", rules={"target_points": 50}, heat_seconds=99)
    cup.play(98)
    assert max(max(result.scores) for result in cup.players[0].all(Result)) > 50
    assert not any(result.final for result in cup.players[0].all(Result))


@pytest.mark.parametrize("preset", ["no_mercy", "flip", "party"])
def test_any_deck_can_be_played(world, preset):
    cup = Cup(world, 3, preset=preset, heats=1, heat_seconds=40)
    projector = cup.watch()
    cup.play_heat()
    assert cup.players[0].all(Result) and projector.state.tournament.winners


def test_a_round_that_never_ends_is_cut_off_after_a_quarter_more_and_does_not_count(world):
    cup = Cup(world, 2, start=True, options={"turn_seconds": 0})
    world.wait(20.1)
    assert (cup.seen.overtime, cup.players[0].state.tournament.overtime) == (True, True)
    assert cup.players[0].state.tournament.ms_left == pytest.approx(5000, abs=10)
    world.wait(4.8)
    assert cup.seen.phase == "playing"
    world.wait(0.2)
    assert [(row.points, row.rounds) for row in cup.seen.ranking] == [(6, 0), (6, 0)]


def test_after_an_early_bell_the_round_under_way_counts_and_no_other_is_dealt(world):
    cup = Cup(world, 2, start=True, heat_seconds=480)
    began = world.clock.now
    cup.organiser.do(Bell())
    world.wait(1)
    cup.organiser.do(Bell())
    assert cup.seen.ms_left == 60_000
    cup.finish_heat()
    assert [row.points for row in cup.seen.ranking] == [12, 0]
    assert len(cup.players[0].all(Result)) == 1 and world.clock.now - began < 60
    assert cup.organiser.send(Bell()) == "no_game"


def test_a_pause_stops_the_clock_and_every_table(world):
    cup = Cup(world, 8, start=True)
    world.wait(3)
    assert cup.players[0].send(Pause(True)) == "not_host"
    cup.organiser.do(Pause(True))
    world.wait(600)
    for player in cup.players:
        assert player.state.tournament.paused and player.state.room.paused
        assert player.send(Draw(player.state.table.move)) == "paused"
    cup.organiser.do(Pause(False))
    assert (cup.seen.paused, cup.seen.ms_left) == (False, 17_000)
    cup.finish_heat()


def test_ending_it_scores_the_heat_as_it_stands(world):
    cup = Cup(world, 2, start=True, heat_seconds=480)
    while not cup.players[0].state.result:
        cup.play(0.25)
    cup.organiser.do(End())
    assert (cup.seen.phase, [row.points for row in cup.seen.ranking]) == ("over", [12, 0])
    assert cup.organiser.send(End()) == "no_game"


def test_the_projector_sees_counts_and_the_live_ranking_and_never_a_hand(world):
    cup = Cup(world, 8)
    projector = cup.watch()
    cup.start()
    while not cup.players[0].state.result:
        cup.play(0.25)
    world.wait(0.5)
    seen, own = projector.state.tournament, cup.players[0].state
    glance = seen.glances[own.tournament.table - 1]
    assert (glance.counts, glance.top) == (own.table.counts, own.table.top)
    assert (glance.scores, seen.ranking[0].points) == (own.result.scores, 12)
    assert (seen.you, seen.watchers, own.tournament.glances) == (None, 1, [])
    cup.finish_heat()
    assert not any(isinstance(m, Hand | Result | Room | Table) for m in projector.heard)


def test_it_is_one_line_in_the_lobby_and_stays_out_of_the_standings(world):
    cup = Cup(world, 9, start=True, heats=1)
    (looker := world.client("looker")).do(ListRooms())
    (line,) = looker.state.lobby.rooms
    assert (line.room, line.tournament, line.players) == ("cup", True, 9)
    assert looker.send(Join(cup.players[0].state.room.room)) == "no_such_room"
    cup.finish_heat()
    looker.do(ListStandings())
    assert (looker.state.standings.people, looker.state.standings.recent) == ([], [])


def test_rules_may_change_between_heats_and_earlier_points_stay(world):
    cup = Cup(world, 2, start=True)
    assert cup.organiser.send(Configure(rules={"scoring": "own"})) == "game_running"
    cup.finish_heat()
    ranking = cup.seen.ranking
    cup.organiser.do(Configure(rules={"scoring": "own"}))
    assert (cup.seen.rules.lowest_wins, cup.seen.ranking) == (True, ranking)


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"rules": {"teams": True}}, "bad_setting"),
        ({"preset": "numbers", "rules": {"hand_size": 15}}, "deck_too_small"),
        ({"heats": 11}, "bad_field"),
        ({"heat_seconds": 9}, "bad_field"),
        ({"table_size": 7}, "bad_field"),
    ],
)
def test_what_no_table_could_play_is_refused_at_once(world, settings, code):
    assert world.client("teacher").send(CreateTournament(**settings)) == code


def test_two_hundred_behind_one_address_play_and_are_told_a_few_at_a_time(world):
    cup = Cup(world, 200, address="192.0.2.1", heats=1)
    assert world.client("late").send(Join("cup")) == "tournament_full"
    cup.start()
    assert all(player.state.hand for player in cup.players)
    for player in cup.players:
        player.heard.clear()
    cup.play(4)
    assert 0 < sum(len(player.all(Tournament)) for player in cup.players) <= 4 * 40
    cup.organiser.do(End())
    assert all(player.state.tournament.phase == "over" for player in cup.players)
    assert len(encode(cup.seen)) < 20_000
