import subprocess
import sys

import pytest

from tests.support.plain_process import CLIENT, run_client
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


def test_the_home_screen_starts_without_the_table_or_the_vocabularies():
    program = "import sys, uno_client.cli, uno_client.tui.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert "uno_client.tui.screens.home" in loaded
    assert "uno_client.tui.table" not in loaded
    assert "uno_client.text.parse.vocabulary" not in loaded


def test_a_pipe_whose_encoding_lacks_the_languages_letters_gets_utf_8():
    status, said = run_client("帮助\n", "--lang", "zh", PYTHONIOENCODING="cp1252")
    assert status == 0 and "出 " in said
    status, said = run_client("", "--lang", "zh", "--help", PYTHONIOENCODING="cp1252")
    assert status == 0 and "显示此帮助" in said


def test_a_pipe_whose_encoding_has_them_keeps_it(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "gbk")
    said = subprocess.check_output([*CLIENT, "--lang", "zh", "--help"], encoding="gbk")
    assert "显示此帮助" in said
