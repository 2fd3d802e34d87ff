import platformdirs
import pytest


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
