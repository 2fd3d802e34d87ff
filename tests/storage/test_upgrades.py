"""Files that the releases themselves wrote in the fifth round of a match, just after kim left."""

import contextlib
import shutil
import sqlite3

import pytest

from tests.rooms.test_matches import scores
from tests.rooms.test_score_book import check_screens_agree
from tests.storage.test_file import SAMPLES
from tests.support.world import World
from uno_protocol.requests import Join, ListStandings, SetScore, Start
from uno_server.storage.backup import restore
from uno_server.storage.file import FILE_NAME, checked_version, open_file

TOKENS = {
    "mei": "38b4e652e44da7f2370d9e260e271365",
    "ravi": "50a4a3a6d07f5c0c332f8b1224083fd2",
    "kim": "2b902f8911e81818f8c99d5d5d983195",
}
SCORES = {
    "0.1.0": {"mei": 234, "ravi": 113, "kim": 88, "Ada": 0},
    "0.2.0": {"mei": -143, "ravi": 122, "kim": 14, "Ada": 107},  # ravi had a handicap of 100
}


def put_old_file(folder, release):
    if release == "0.1.0":
        folder.mkdir(exist_ok=True)
        shutil.copy(SAMPLES / "match-0.1.0.sqlite3", folder / FILE_NAME)
    else:
        restore(folder, SAMPLES / "match-0.2.0.backup")


def dump(path):
    with contextlib.closing(sqlite3.connect(path)) as sql:
        return list(sql.iterdump())


@pytest.mark.parametrize("release", SCORES)
def test_a_match_goes_on_with_the_same_totals_and_its_leaver_gets_theirs_back(tmp_path, release):
    put_old_file(tmp_path / "old", release)
    with contextlib.closing(World(tmp_path / "old")) as world:
        world.restart()
        mei, ravi, kim = (world.client(name, token=token) for name, token in TOKENS.items())
        assert dict(scores(mei)) == SCORES[release] | {"kim": 0}
        assert [seat.wins for seat in mei.state.room.seats] == [0, 0, 0, 1]
        world.play_round([mei, ravi])
        kim.do(Join("den"))
        gains = dict(zip(SCORES[release], mei.state.result.gains, strict=True))
        assert dict(scores(mei)) == {name: SCORES[release][name] + gains[name] for name in gains}
        assert (kim.state.room.you, mei.state.result.round) == (2, 5)
        check_screens_agree(mei)
        mei.do(SetScore("mei", 9000))
        mei.do(Start())
        world.play_round([mei, ravi, kim])
        mei.do(ListStandings())
        assert (mei.state.standings.own_people.games, mei.state.standings.own_people.wins) == (2, 1)


def test_an_old_sheet_keeps_its_rows_and_gains_one_for_the_handicap(tmp_path):
    put_old_file(tmp_path / "old", "0.2.0")
    with contextlib.closing(World(tmp_path / "old")) as world:
        sheet = world.client("mei", token=TOKENS["mei"]).state.sheet
    assert [(row.game, row.round, row.kind, row.gains) for row in sheet.rows] == [
        (1, 1, "round", [0, 0, 0, 36]),
        (2, 0, "handicap", [100]),
        (2, 1, "round", [-81, -47, -25, 153]),
        (2, 2, "round", [-20, 64, -15, -29]),
        (2, 3, "round", [-21, 66, -29, -16]),
        (2, 4, "round", [-21, -61, 83, -1]),
    ]
    honours = {total.name: (total.wins, total.rounds) for total in sheet.totals}
    assert honours == {"Ada": (1, 2), "ravi": (0, 2), "kim": (0, 1), "mei": (0, 0)}


@pytest.mark.parametrize(("release", "version"), [("0.1.0", 1), ("0.2.0", 2)])
def test_each_upgrade_keeps_the_old_file_beside_the_new(tmp_path, release, version):
    for mark in ("", "-2"):
        put_old_file(tmp_path, release)
        before = dump(tmp_path / FILE_NAME)
        for _ in range(2):
            with open_file(tmp_path):
                pass
        kept = tmp_path / f"uno.format-{version}{mark}.sqlite3"
        assert (checked_version(kept), dump(kept)) == (version, before)
    assert len(list(tmp_path.glob("uno.format-*"))) == 2
