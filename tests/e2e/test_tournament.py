"""A tournament that is run by typing, and played by typing and through the API."""

import asyncio
import csv

from tests.e2e.test_api import play_on
from tests.support.plain_process import plain_client
from tests.support.server_process import ServerProcess
from uno_client.api import connect


async def test_a_tournament_is_run_played_and_saved_in_plain_mode(tmp_path):
    with ServerProcess(tmp_path, "--max-rate", 10_000) as server:
        host = "--host", server.address
        async with (
            plain_client(*host, "--name", "Teacher", cwd=tmp_path) as teacher,
            plain_client(*host, "--name", "Ann") as ann,
            connect(str(server.address), "Robo") as robo,
            connect(str(server.address), "Pest") as pest,
        ):
            teacher.type("tournament cup numbers hand size 3, 2 heats 5 minutes")
            await teacher.expect("^2 heats of 5 min, at tables of 4")
            await teacher.expect("--room cup$")
            ann.type("rooms", "cup")
            await ann.expect("^Tournament cup: Waiting")
            await ann.expect("Waiting for Teacher to start heat 1")
            await robo.join("cup")
            await pest.join("cup")
            await teacher.expect("Players: 3")
            teacher.type("remove pest", "rename rob to =山田", "start")
            playing = asyncio.create_task(play_on(robo))
            await ann.expect("Heat 1 of 2 has begun")
            teacher.type("bell", "wait", "start")
            await ann.play_on("^Heat 1: with a score of")
            await ann.expect(r"^Your turn \(20 s\). Heat 2 of 2, .* left, #\d of 2")
            teacher.type("end", "export")
            await playing
            await ann.expect("won the tournament!")
            await teacher.expect("saved in .*uno-ranking.csv")
            ranking = robo.tournament.ranking
    _header, *rows = csv.reader((tmp_path / "uno-ranking.csv").read_text("utf-8-sig").splitlines())
    assert sorted(row[1] for row in rows) == ["'=山田", "Ann"]
    assert [float(row[2]) for row in rows] == [entrant.points for entrant in ranking]


async def test_a_program_organises_a_tournament_and_plays_in_it(server):
    async with connect(str(server.address), "Ann") as ann, connect(str(server.address), "Bo") as bo:
        cup = await ann.create_tournament(preset="numbers", hand_size=2, heats=1, table_size=2)
        await ann.join(cup)
        await bo.join(cup)
        await ann.start()
        playing = asyncio.gather(play_on(ann), play_on(bo))
        await ann.wait_until(lambda: ann.result)
        await ann.bell()
        assert not playing.done()
        await ann.end()
        await playing
        assert sum(entrant.points for entrant in bo.tournament.ranking) == 12
        assert (ann.tournament.table_size, ann.tournament.rules.hand_size) == (2, 2)
        assert not await bo.wait_for_turn()
