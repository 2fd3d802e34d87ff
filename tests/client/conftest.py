import pytest

from uno_client.text.i18n import LANGUAGES, set_language


@pytest.fixture(autouse=True)
def english():
    set_language("en")
    yield
    set_language("en")


@pytest.fixture(params=LANGUAGES)
def each_language(request, english):
    set_language(request.param)
    return request.param
