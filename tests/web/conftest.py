import pytest

from tests.web.doors import staged_door
from uno_client.play import guard
from uno_client.web import limits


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
    monkeypatch.setattr(guard, "RESULT_SECONDS", 0)
    monkeypatch.setattr(limits, "TAPS_A_SECOND", 10_000)
