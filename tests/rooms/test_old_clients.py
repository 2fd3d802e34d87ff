import pytest

from tests.support.world import Client
from uno_protocol.messages import Refused, Room
from uno_protocol.requests import Configure, Hello, Join, Start


def greeted(world, **hello):
    client = Client(world, "ravi").dial()
    client.send(Hello([1], "ravi", ref=0, **hello))
    return client


def test_an_old_client_plays_by_the_family_rules(world):
    (mei,) = world.room("mei", preset="family")
    ravi = greeted(world)
    ravi.do(Join("den"))
    mei.do(Start())
    world.play_round([mei, ravi])
    assert {(r.preset, r.rules.opening) for r in ravi.all(Room)} == {("standard", "flip")}
    assert {(r.preset, r.rules.opening) for r in mei.all(Room)} == {("family", "number")}


@pytest.mark.parametrize("rules", [{"deck": "swap"}, {"goal": "rounds"}])
def test_an_old_client_is_told_to_update_at_a_table_that_it_cannot_show(world, rules):
    (mei,) = world.room("mei")
    ravi = greeted(world)
    ravi.do(Join("den"))
    mei.do(Configure(rules=rules))
    assert (ravi.last(Refused).code, len(ravi.all(Room))) == ("unsupported_version", 1)
    assert greeted(world).send(Join("den")) == "unsupported_version"
    assert len(mei.state.room.seats) == 2
    updated = greeted(world, token=ravi.token, release="0.2.0")
    assert (updated.state.room.you, updated.state.room.rules) == (1, mei.state.room.rules)
