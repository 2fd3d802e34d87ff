import os
import shutil
import sys

import pytest

from tests.support.world import World, on_turn
from uno_protocol.requests import Draw
from uno_server import CannotStart
from uno_server.storage.backup import backup, restore
from uno_server.storage.file import FILE_NAME, KEY_FILES


@pytest.fixture
def backed_up(world, tmp_path):
    """Mei as she was at the backup; the game went on after it."""
    mei, _ = players = world.game("mei", "ravi", preset="numbers")
    for name in KEY_FILES:
        (world.folder / name).write_text(name)
    backup(world.folder, tmp_path / "backup")
    then = mei.token, mei.state.table.move, mei.state.hand.cards
    for _ in range(4):
        on_turn(players).do(Draw(mei.state.table.move))
    return then


def seen_in(folder, token):
    world = World(folder)
    state = world.client("mei", token=token).state
    world.close()
    return token, state.table.move, state.hand.cards


def test_a_backup_of_a_running_server_is_the_same_server_elsewhere(backed_up, tmp_path):
    laptop = tmp_path / "another laptop"
    assert restore(laptop, tmp_path / "backup") is None
    assert [(laptop / name).read_text() for name in KEY_FILES] == list(KEY_FILES)
    assert seen_in(laptop, backed_up[0]) == backed_up
    if sys.platform != "win32":
        assert {p.stat().st_mode & 0o077 for p in [tmp_path / "backup", *laptop.iterdir()]} == {0}


def test_restoring_over_a_crash_mixes_nothing_in_and_keeps_what_it_replaces(
    backed_up, world, tmp_path
):
    no_locks = shutil.ignore_patterns("*.lock", "*-shm")
    crashed = shutil.copytree(world.folder, tmp_path / "crashed", ignore=no_locks)
    kept = restore(crashed, tmp_path / "backup")
    assert seen_in(crashed, backed_up[0]) == backed_up
    assert seen_in(kept, backed_up[0])[1] == backed_up[1] + 4


def test_a_running_server_is_not_restored_over(backed_up, world, tmp_path):
    with pytest.raises(CannotStart, match="Another uno-server"):
        restore(world.folder, tmp_path / "backup")


@pytest.mark.parametrize(
    "damage", [lambda b: b[: len(b) // 2], lambda b: b"", lambda b: b"x" * 999]
)
def test_a_damaged_backup_replaces_nothing(backed_up, tmp_path, damage):
    file = tmp_path / "backup"
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(CannotStart, match="is damaged, or is not a backup"):
        restore(tmp_path / "new", file)
    assert not (tmp_path / "new").exists()


def test_a_backup_replaces_an_earlier_one_and_no_other_file(backed_up, world, tmp_path):
    backup(world.folder, tmp_path / "backup")
    restore(tmp_path / "new", tmp_path / "backup")
    assert seen_in(tmp_path / "new", backed_up[0])[1] == backed_up[1] + 4
    essay = tmp_path / "essay"
    essay.write_text("my essay")
    with pytest.raises(CannotStart, match="exists, and is not a backup"):
        backup(world.folder, essay)
    assert essay.read_text() == "my essay"


def test_an_emptied_file_does_not_replace_a_good_backup(backed_up, tmp_path):
    (tmp_path / "emptied").mkdir()
    (tmp_path / "emptied" / FILE_NAME).touch()
    good = (tmp_path / "backup").read_bytes()
    with pytest.raises(CannotStart, match="is damaged"):
        backup(tmp_path / "emptied", tmp_path / "backup")
    assert (tmp_path / "backup").read_bytes() == good
    restore(tmp_path / "emptied", tmp_path / "backup")
    assert seen_in(tmp_path / "emptied", backed_up[0]) == backed_up


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot sync a folder")
def test_a_folder_is_synced_once_the_file_is_in_it(backed_up, world, tmp_path, monkeypatch):
    folders, synced = [tmp_path, tmp_path / "new"], []

    def fsync(descriptor):
        for folder in filter(os.path.exists, folders):
            if os.path.samestat(os.fstat(descriptor), folder.stat()):
                synced.extend(folder.iterdir())

    monkeypatch.setattr(os, "fsync", fsync)
    backup(world.folder, tmp_path / "second")
    assert tmp_path / "second" in synced
    restore(tmp_path / "new", tmp_path / "second")
    assert {tmp_path / "new", *(tmp_path / "new" / n for n in (FILE_NAME, *KEY_FILES))} <= {*synced}
