import sys
from typing import get_args

import pytest

from uno_client.errors import Cause, Unreachable
from uno_client.text.errors import error_text, refusal_text
from uno_client.text.i18n import set_language
from uno_protocol.messages import Refused
from uno_protocol.refusals import Refusal


def test_a_refusal_is_translated_by_its_code_and_a_newer_one_is_quoted():
    set_language("zh")
    assert refusal_text(Refusal("bad_name", limit=20)) == "名字需要 1 到 20 个字符。"
    assert refusal_text(Refused("newer", "Not\x1b today")) == "服务器拒绝了：Not today"


def test_each_way_of_not_reaching_a_server_has_its_own_sentence(each_language):
    causes = get_args(Cause)
    assert len({error_text(Unreachable("den", cause)) for cause in causes}) == len(causes)


@pytest.mark.parametrize(
    ("platform", "cause", "words"),
    [("darwin", "no_route", "Local Network"), ("linux", "timeout", "Public")],
)
def test_cannot_connect_names_what_the_system_blocks(monkeypatch, platform, cause, words):
    monkeypatch.setattr(sys, "platform", platform)
    assert words in error_text(Unreachable("den", cause))
    monkeypatch.setattr(sys, "platform", "win32")
    assert "Mac" not in error_text(Unreachable("den", cause))
