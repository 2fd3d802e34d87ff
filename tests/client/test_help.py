import pytest

from tests.support.plain_process import run_client
from uno_protocol import RELEASE


@pytest.mark.parametrize(
    ("language", "words"), [("en", "show this help"), ("zh", "显示此帮助"), ("ja", "このヘルプ")]
)
def test_the_help_leads_with_examples_in_the_language_asked_for(language, words):
    status, said = run_client("", "--help", "--lang", language)
    assert status == 0
    assert said.index("uno-client --solo") < said.index(words)


def test_the_version_is_the_releases():
    assert run_client("", "--version") == (0, f"uno-client {RELEASE}\n")


def test_the_help_can_be_piped_in_an_encoding_that_lacks_its_letters():
    status, said = run_client("", "--lang", "zh", "--help", PYTHONIOENCODING="cp1252")
    assert status == 0 and "--solo" in said
