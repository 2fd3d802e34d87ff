import platformdirs
import pytest

from tests.support.online import connected
from uno_protocol.requests import AddBot, Create, Leave, Start


def user_folders():
    return [platformdirs.user_config_path("uno-lan"), platformdirs.user_data_path("uno-lan")]


@pytest.fixture(scope="module")
def folders_of_a_shared_fixture():
    return user_folders()


def test_no_test_or_fixture_gets_the_real_users_folders(
    folders_of_a_shared_fixture, tmp_path_factory
):
    for folder in user_folders() + folders_of_a_shared_fixture:
        assert folder.is_relative_to(tmp_path_factory.getbasetemp())


async def test_a_real_server_deals_the_same_cards_each_time(server):
    deals = []
    async with connected(server, "Mei") as mei:
        for _ in range(2):
            for request in (Create(options={"bot_delay_ms": 10_000}), AddBot(), Start()):
                await mei.ask(request)
            deals.append((mei.state.hand.cards, mei.state.table.top, mei.state.table.turn))
            await mei.ask(Leave())
    assert deals[0] == deals[1]
