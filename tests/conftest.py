import os
import signal
import sys
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["UNO_DISCOVERY"] = "0"
# A shell ignores Ctrl-C for what it starts with `&`, and the clients under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
# The Textual app draws in ASCII unless this is UTF-8, which a pipe on Windows is not.
sys.__stderr__.reconfigure(encoding="utf-8")

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--cases", type=Path, help="run every *.toml of rule cases in this folder")
    parser.addoption("--deal", type=int, default=1, help="the seed of real servers' shuffles")


def pytest_configure(config):
    os.environ["PYTHONPATH"] = str(Path(__file__).parent / "support" / "fixed_deal")
    os.environ["UNO_TEST_DEAL"] = str(config.getoption("deal"))


@pytest.fixture(autouse=True, scope="session")
def shared_home(tmp_path_factory):
    """No test reads or writes the real user's files, or depends on their language.

    This covers the fixtures that outlive a test, which are set up before `own_home`.
    """
    with pytest.MonkeyPatch.context() as monkeypatch:
        move_home(monkeypatch, tmp_path_factory.mktemp("home"))
        for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "NO_COLOR"):
            monkeypatch.delenv(variable, raising=False)
        monkeypatch.setenv("LANG", "C.UTF-8")
        yield


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    move_home(monkeypatch, tmp_path / "home")


def move_home(monkeypatch, folder):
    posix = ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME")
    windows = ("USERPROFILE", "WIN_PD_OVERRIDE_APPDATA", "WIN_PD_OVERRIDE_LOCAL_APPDATA")
    for variable in posix + windows:
        monkeypatch.setenv(variable, str(folder))


@pytest.fixture
def world(tmp_path, caplog):
    """A server on a fake clock. A fault that it survives still fails the test."""
    from tests.support.world import World

    world = World(tmp_path / "data")
    yield world
    world.close()
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A real server with the default settings, shared by a module's tests."""
    from tests.support.server_process import ServerProcess

    with ServerProcess(tmp_path_factory.mktemp("server")) as server:
        yield server
