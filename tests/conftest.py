import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["UNO_DISCOVERY"] = "0"

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--cases", type=Path, help="run every *.toml of rule cases in this folder")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test reads or writes the real user's files, or depends on their language."""
    for variable in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "NO_COLOR"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")


@pytest.fixture
def world(tmp_path, caplog):
    """A server on a fake clock. A fault that it survives still fails the test."""
    from tests.support.world import World

    world = World(tmp_path / "data")
    yield world
    world.close()
    assert not [record for record in caplog.get_records("call") if record.exc_info]
