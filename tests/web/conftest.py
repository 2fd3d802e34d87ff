import pytest

from tests.support.server_process import ServerProcess
from tests.web.doors import door_to, staged_door
from uno_client.play import guard
from uno_client.web import admission


@pytest.fixture(autouse=True)
def no_fault_is_logged(caplog):
    yield
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
async def stage():
    async with staged_door() as stage:
        yield stage


@pytest.fixture
def quick_players(monkeypatch):
    """They read the table in no time."""
    monkeypatch.setattr(guard, "REACTION_SECONDS", 0)
    monkeypatch.setattr(guard, "READING_SECONDS", 0)
    monkeypatch.setattr(guard, "RESULT_SECONDS", 0)
    monkeypatch.setattr(admission, "TAPS_A_SECOND", 10_000)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("web"), "--max-rate", 1000) as server:
        yield server


@pytest.fixture
async def port(server, quick_players):
    async with door_to(server) as port:
        yield port
