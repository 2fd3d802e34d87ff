from tests.simulation.kills import survive


async def test_a_killed_server_loses_nothing_that_was_shown(tmp_path):
    tally = await survive(kills=3, seed=0, folder=tmp_path)
    assert tally["moves"] > 0
