import random
from collections import defaultdict

import pytest
from msgspec.structs import replace

from tests.support.world import on_turn, simple_move
from uno_protocol.messages import Hand, Room, Shown, Suggestion, Table
from uno_protocol.requests import (
    Arrange,
    CallUno,
    Catch,
    Challenge,
    Draw,
    End,
    Leave,
    Play,
    Start,
    Suggest,
)
from uno_server.bots import Bot
from uno_server.engine import hand_of

SHORT = {"deck": "numbers", "hand_size": 2}


def test_a_move_sent_twice_applies_once(world):
    mover = on_turn(world.game("mei", "ravi"))
    draw = Draw(mover.state.table.move)
    mover.do(draw)
    table = mover.state.table
    assert mover.send(draw) == "stale"
    assert mover.state.table is table


def test_a_deal_sends_the_room_then_the_hand_then_the_table(world):
    mei, _ = world.game("mei", "ravi")
    assert [type(message) for message in mei.heard[-3:]] == [Room, Hand, Table]


def test_a_deal_sends_a_hand_that_happens_to_be_the_same_as_the_last(world, monkeypatch):
    monkeypatch.setattr(random.Random, "shuffle", lambda *_: None)
    monkeypatch.setattr(random.Random, "randrange", lambda *_: 0)
    mei, ravi = world.game("mei", "ravi", preset="numbers")
    mei.do(End())
    mei.do(Start())
    first, second = ravi.all(Hand)
    assert first == second


def test_hands_follow_their_players_to_new_seats(world):
    mei, ravi = world.room("mei", "ravi")
    mei.do(Arrange(["ravi", "mei"]))
    mei.do(Start())
    hands = world.hub.directory.find("den").state.match.round.hands
    assert [ravi.state.hand.cards, mei.state.hand.cards] == hands


def test_everyone_always_holds_the_hints_that_the_engine_would_give(world):
    for preset in ("standard", "party"):
        players = world.game("mei", "ravi", "kim", id=preset, preset=preset)
        round = world.hub.directory.find(preset).state.match.round
        while mover := on_turn(players):
            mover.do(simple_move(mover.state))
            for seat, player in enumerate(players):
                told, true = player.state.hand, hand_of(round, seat)
                assert (told.cards, told.playable) == (true.cards, true.playable)
                assert tuple(told.actions) == true.actions


def test_only_the_challenger_is_shown_the_hand(world):
    players = world.game("mei", "ravi", "kim", preset="classic", rules={"opening": "number"})
    round = world.hub.directory.find("den").state.match.round
    mover = on_turn(players)
    rest = mover.state.hand.cards
    round.hands[round.turn].append("W+4")
    mover.do(Play(mover.state.table.move, "W+4", "R"))
    challenger = on_turn(players)
    challenger.do(Challenge(challenger.state.table.move))
    (shown,) = challenger.all(Shown)
    assert (shown.seat, sorted(shown.cards)) == (mover.state.hand.seat, sorted(rest))
    assert sum(len(player.all(Shown)) for player in players) == 1


def test_a_catch_does_not_make_the_next_move_stale(world):
    players = world.game("mei", "ravi", rules=SHORT)
    world.play_until(players, lambda: players[0].state.table.exposed is not None, uno=False)
    catcher = on_turn(players)
    planned = simple_move(catcher.state)
    catcher.do(Catch(planned.move))
    assert catcher.send(planned) is None


def test_any_seat_may_go_first_and_the_move_count_never_restarts(world):
    players = world.room("mei", "ravi", "kim", preset="numbers", rules={"hand_size": 1})
    firsts, move = set(), 0
    for _ in range(20):
        players[0].do(Start())
        table = players[0].state.table
        assert table.move == move + 1
        firsts.add(table.turn)
        world.play_round(players)
        move = players[0].state.table.move
    assert firsts == {0, 1, 2}
    assert sum(seat.wins for seat in players[0].state.room.seats) == 20


def test_a_bot_takes_over_from_a_player_who_leaves(world):
    mei, ravi = world.game("mei", "ravi")
    counts = ravi.state.table.counts
    mei.do(Leave())
    assert [(s.name, s.bot) for s in ravi.state.room.seats] == [("mei", "normal"), ("ravi", None)]
    assert (ravi.state.room.host, ravi.state.table.counts) == (1, counts)
    world.play_round([ravi])
    ravi.do(Start())
    assert ravi.state.room.seats[0].name == "Ada"


def test_bots_leave_a_person_a_fair_moment_to_call(world):
    (mei,) = world.room("mei", bots=2, rules=SHORT, options={"bot_delay_ms": 0})
    while not (mei.state.table and mei.state.table.exposed == 0):
        mei.do(simple_move(mei.state, uno=False) if mei.state.my_turn else Start())
        if mei.state.table.exposed not in (0, None):
            world.wait(5)
    table = mei.state.table
    world.wait(1.9)
    assert mei.state.table is table
    world.wait(1)
    assert mei.state.table.exposed != 0


def test_a_bot_that_challenges_is_shown_the_hand(world, monkeypatch):
    (mei,) = world.game("mei", bots=1, preset="classic", rules={"opening": "number"})
    world.play_until([mei], lambda: mei.state.my_turn)
    seen, rest = [], mei.state.hand.cards
    monkeypatch.setattr(Bot, "choose", lambda _bot, _hand, table: Challenge(table.move))
    monkeypatch.setattr(Bot, "see", lambda _bot, shown: seen.append(shown))
    world.hub.directory.find("den").state.match.round.hands[0].append("W+4")
    mei.do(Play(mei.state.table.move, "W+4", "R"))
    world.wait(1)
    assert ([(shown.seat, shown.cards) for shown in seen], mei.all(Shown)) == ([(0, rest)], [])


@pytest.mark.parametrize(("delay_ms", "least", "most"), [(0, 0, 0.01), (900, 2, 2.5)])
def test_the_time_to_catch_a_bot_goes_by_the_bots_pace(world, monkeypatch, delay_ms, least, most):
    (mei,) = world.game("mei", bots=2, rules=SHORT, options={"bot_delay_ms": delay_ms})
    monkeypatch.setattr(Bot, "_by_chance", lambda *_: False)  # they neither call nor catch
    waits = []
    while not waits:
        table, since = mei.state.table, world.clock.now
        if table.over:
            mei.do(Start())
        elif mei.state.my_turn:
            mei.do(simple_move(mei.state))
        while mei.state.table is table:
            world.wait(0.001 + delay_ms / 10_000)
        if table.exposed and table.turn:
            waits.append(world.clock.now - since)
    assert least <= waits[0] <= most + 0.1 * bool(delay_ms)


def test_a_bots_late_call_does_not_overtake_the_person_on_turn(world, monkeypatch):
    """A program answers each table on its turn, so a second one would make it move twice."""
    (mei,) = world.game("mei", bots=1, rules=SHORT, options={"bot_delay_ms": 0})
    choose = Bot.choose

    def forgetful(bot, hand, table):
        if table.exposed == hand.seat:
            return CallUno(table.move)
        action = choose(bot, hand, table)
        return replace(action, uno=False) if isinstance(action, Play) else action

    monkeypatch.setattr(Bot, "choose", forgetful)
    while not (mei.state.table.exposed == 1 and mei.state.my_turn):
        if mei.state.table.over:
            mei.do(Start())
        elif mei.state.my_turn:
            mei.do(simple_move(mei.state))
        world.wait(0.0001)
    table = mei.state.table
    world.wait(1.9)
    assert mei.state.table is table
    world.wait(0.6)
    assert mei.state.table.exposed is None


def test_a_person_has_two_seconds_for_a_late_call_however_fast_the_bots_are(world):
    (mei,) = world.game("mei", bots=1, rules={"hand_size": 2}, options={"bot_delay_ms": 0})
    while not (mei.state.table.exposed == 0 and mei.state.table.turn == 1):
        world.wait(0.01)
        if mei.state.table.over:
            mei.do(Start())
        elif mei.state.my_turn:
            mei.do(simple_move(mei.state, uno=False))
    world.wait(1.9)
    mei.do(CallUno(mei.state.table.move))


def test_a_suggestion_comes_from_a_bot_that_has_watched_the_whole_round(world, monkeypatch):
    watched, advisers, watch, suggest = defaultdict(list), [], Bot.watch, Bot.suggest
    monkeypatch.setattr(Bot, "watch", lambda bot, t: (watched[bot].append(t.move), watch(bot, t)))
    monkeypatch.setattr(Bot, "suggest", lambda bot, *a: advisers.append(bot) or suggest(bot, *a))
    (mei,) = world.game("mei", bots=2)
    world.play_until([mei], lambda: mei.state.my_turn and mei.state.table.move > 6)
    mei.do(Suggest())
    assert watched[advisers[0]] == [table.move for table in mei.all(Table)]
    assert mei.last(Suggestion).move == mei.state.table.move
