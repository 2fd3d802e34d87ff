import contextlib
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from tests.support.world import World
from uno_protocol.requests import ListStandings, Start
from uno_server import CannotStart
from uno_server.storage.file import FILE_NAME, FORMAT_VERSION, file_uri, open_file

SAMPLES = Path(__file__).parent / "samples"
# What the sample's players last saw: a match between rounds, and a +4 waiting in a private room.
TOKENS = [
    "fd3feb3c9250b7974a9b528b69636321",
    "a461b55ef55b7beafd809a9a9e925b79",
    "b46f610f72352fa2526d99a09d7f1b55",
    "3c305c7785b1585abc62e5adcbb3d6ea",
]
SEATS = [("mei", None, 166), ("ラヴィ", None, 0), ("Ada", "normal", 0)]
MATCH = (21, 166)
FOUR = ("W+4", 4, ["G7", "WS", "G0"])
ROWS = [("kim", 1, 1), ("jo", 1, 0)]


def contents(folder):
    return {
        path.name: path.read_bytes()
        for path in folder.iterdir()
        if path.suffix not in (".lock", ".sqlite3-shm")
    }


def refusal_that_touches_nothing(folder):
    before = contents(folder)
    with pytest.raises(CannotStart) as refusal, open_file(folder):
        pass
    assert contents(folder) == before
    return str(refusal.value)


@pytest.fixture
def saved(tmp_path):
    (tmp_path / "saved").mkdir()
    return Path(shutil.copy(SAMPLES / "format-1.sqlite3", tmp_path / "saved" / FILE_NAME))


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_the_sample_of_each_format_opens_whole_and_plays_on(saved, version):
    shutil.copy(SAMPLES / f"format-{version}.sqlite3", saved)
    world = World(saved.parent)
    world.restart()
    mei, ravi, kim, jo = (world.client("?", token=token) for token in TOKENS)
    room, table = mei.state.room, mei.state.table
    assert (room.room, room.preset, room.phase, room.round) == ("麻雀", "party", "between", 1)
    assert [(seat.name, seat.bot, seat.score) for seat in room.seats] == SEATS
    assert (table.move, mei.state.result.points) == MATCH
    assert kim.state.room.options.private
    assert (kim.state.table.top, kim.state.table.penalty, kim.state.hand.cards) == FOUR
    assert "challenge" in [*kim.state.hand.actions, *jo.state.hand.actions]
    kim.do(ListStandings())
    assert [(row.name, row.games, row.wins) for row in kim.state.standings.people] == ROWS
    mei.do(Start())
    world.play_round([mei, ravi])
    world.play_round([kim, jo])
    world.close()


def test_the_sample_of_format_3_holds_a_tournament_of_flip_in_its_second_heat(saved):
    shutil.copy(SAMPLES / "format-3.sqlite3", saved)
    with contextlib.closing(World(saved.parent)) as world:
        state = world.client("p0", token="252a27d1fa433cd79388fc4691969d7a").state
        seen = state.tournament
        assert (seen.phase, seen.heat, seen.table, seen.ms_left) == ("playing", 2, 1, 7000)
        assert (state.hand.cards, state.table.top) == (["GS", "Y6"], "B5")
        assert [row.points for row in seen.ranking] == [12, 12, 6, 0, 0]
        world.wait(10)
        assert state.tournament.phase == "between"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
def test_the_files_are_readable_only_by_their_owner(world):
    world.game("mei", "ravi")
    modes = {path.stat().st_mode & 0o077 for path in [world.folder, *world.folder.iterdir()]}
    assert modes == {0}


def test_a_newer_file_is_refused(saved):
    with contextlib.closing(sqlite3.connect(saved)) as sql:
        sql.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    assert "newer uno-server" in refusal_that_touches_nothing(saved.parent)


def test_a_newer_file_left_by_a_crash_is_refused(world, tmp_path):
    world.store.sql.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    crashed = shutil.copytree(world.folder, tmp_path / "crashed")
    assert "newer uno-server" in refusal_that_touches_nothing(crashed)


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: b"a shopping list" * 100,
        lambda content: content[: len(content) // 2],
        lambda content: content[:4096] + b"\xff" * (len(content) - 4096),
    ],
)
def test_a_damaged_file_is_refused(saved, damage):
    saved.write_bytes(damage(saved.read_bytes()))
    assert "damaged" in refusal_that_touches_nothing(saved.parent)


def test_another_programs_database_is_refused(tmp_path):
    with contextlib.closing(sqlite3.connect(tmp_path / FILE_NAME)) as sql:
        sql.execute("CREATE TABLE recipes (name)")
    assert "not uno-server's" in refusal_that_touches_nothing(tmp_path)


def test_a_second_server_on_the_folder_is_refused(world):
    assert "Another uno-server" in refusal_that_touches_nothing(world.folder)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on file size to set")
def test_a_sound_file_on_a_full_disk_is_not_called_damaged(world, tmp_path):
    mei, _ = world.game("mei", "ravi")
    crashed = shutil.copytree(world.folder, tmp_path / "crashed")
    (crashed / f"{FILE_NAME}-shm").unlink()
    server = f"{sys.executable} -B -m uno_server --bind 127.0.0.1 --port 0 --data-dir {crashed}"
    run = subprocess.run(f"ulimit -f 0; {server}", shell=True, capture_output=True, text=True)
    assert "Cannot write to" in run.stderr and "damaged" not in run.stderr
    again = World(crashed)
    assert again.client("mei", token=mei.token).state.hand == mei.state.hand
    again.close()


def test_the_log_of_a_file_that_was_moved_away_stays_out_of_the_new_one(world, tmp_path):
    world.game("mei", "ravi")
    crashed = shutil.copytree(world.folder, tmp_path / "crashed")
    (crashed / FILE_NAME).unlink()
    with open_file(crashed) as sql:
        assert sql.execute("SELECT count(*) FROM rooms").fetchone() == (0,)


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\share\a b"), "file:////nas/share/a%20b"),
        (PureWindowsPath(r"C:\uno\#1"), "file:///C:/uno/%231"),
        (PurePosixPath("/uno/麻?%"), "file:///uno/%E9%BA%BB%3F%25"),
    ],
)
def test_a_files_uri_names_no_host(path, uri):
    assert file_uri(path) == uri
