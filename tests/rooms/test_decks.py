"""No Mercy and Flip in a room: which clients may come in, and who is told which cards."""

import pytest

from tests.support.world import Client, on_turn
from uno_protocol.events import Named, TimedOut
from uno_protocol.messages import Hand, Left, Refused, Table, Welcome
from uno_protocol.requests import Configure, Create, Hello, Join, Play

NEW_TABLES = [{"preset": "flip"}, {"preset": "no_mercy"}, {"rules": {"knockout": 20}}]


def round_of(world):
    return world.hub.directory.find("den").state.match.round


@pytest.mark.parametrize("settings", NEW_TABLES)
def test_a_client_that_cannot_play_a_table_is_told_to_update(world, settings):
    (mei,) = world.room("mei", **settings)
    old = world.client("ravi", features=["tournament"])
    for request in (Join("den"), Join("den", watch=True), Create(**settings)):
        assert old.send(request) == "needs_update"
    old.do(Create())
    again = world.client("mei", token=mei.token, features=[])
    assert [message.code for message in again.heard] == ["needs_update"]
    assert not mei.transport.ended


def test_a_change_of_deck_is_refused_by_name_for_the_seated_and_sends_a_watcher_out(world):
    (mei,) = world.room("mei")
    ravi, fan = (world.client(name, features=[]) for name in ("ravi", "fan"))
    ravi.do(Join("den"))
    fan.do(Join("den", watch=True))
    assert mei.send(Configure("flip")) == "needs_update"
    assert mei.last(Refused).values == {"names": "ravi"} and not fan.all(Left)
    ravi.features = ["flip"]
    ravi.connect()
    mei.do(Configure("flip"))
    assert (fan.last(Refused).code, fan.state.room) == ("needs_update", None)


def test_a_watcher_who_returns_to_a_new_deck_is_refused_only_once(world):
    (mei,) = world.room("mei")
    fan = world.client("fan", features=[])
    fan.do(Join("den", watch=True))
    world.restart()
    mei.connect().do(Configure("flip"))
    assert fan.connect().last(Refused).code == "needs_update"
    assert fan.connect().last(Welcome).room is None


def test_the_client_of_0_2_0_gets_the_refusal_that_it_has_a_sentence_for_and_stops_at(world):
    (mei,) = world.room("mei", preset="flip")
    joining, returning = Client(world, "ravi").dial(), Client(world, "mei").dial()
    joining.do(Hello([1], "ravi", release="0.2.0", ref=0))
    assert joining.send(Join("den")) == "unsupported_version"
    assert returning.send(Hello([1], "mei", mei.token, "0.2.0", ref=0)) == "unsupported_version"


def test_after_every_move_the_seated_know_the_others_backs_and_nobody_more(world):
    players = world.game("mei", "ravi", "kim", preset="flip")
    fan = world.client("fan")
    fan.do(Join("den", watch=True))
    round = round_of(world)

    def over():
        backs = [sorted(card.back for card in hand) for hand in round.hands]
        for seat, player in enumerate(players):
            told = [sorted(cards) for cards in player.state.hand.backs]
            assert told == [[] if other == seat else backs[other] for other in range(3)]
        return round.over

    world.play_until(players, over)
    assert not fan.all(Hand)


def test_a_timeout_names_the_longest_colour(world):
    players = world.game("mei", "ravi", preset="no_mercy")
    round, mover = round_of(world), on_turn(players)
    victim = 1 - round.turn
    round.hands[round.turn].append("WC")
    round.hands[victim][:] = ["R1", "G1", "G2", "B3"]
    mover.do(Play(mover.state.table.move, "WC"))
    world.wait(60.1)
    assert mover.last(Table).events[:2] == [TimedOut(victim), Named(victim, "G")]
