"""Slips, chat and nonsense: none plays a card, and each gets a reason."""

import contextlib
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.client.play.typed.lines import CARDS, EVERY_CARD, typed
from tests.client.text.positions import position
from uno_client.net.state import State
from uno_client.text.parse.commands import LINE_LENGTH, VERBS, parse
from uno_client.text.parse.settings import read_new_room
from uno_client.text.parse.spelling import NearMiss, NotUnderstood, UnknownWords
from uno_protocol.labels import clean
from uno_protocol.refusals import Refusal


@pytest.mark.parametrize(
    ("line", "guess"),
    [
        ("rde 5", "red 5"),
        ("play gren skpi", "green skip"),
        ("rad 5", "red 5"),
        ("darw", "draw"),
        ("plya r5", "play r5"),
        ("chalenge", "challenge"),
        ("チャレンシ", "チャレンジ"),
        ("rules patry", "party"),
        ("「出す 赤5」", "出す 赤5"),
        ("部屋お出る", "部屋を出る"),
    ],
)
def test_a_near_miss_gets_a_suggestion(line, guess):
    with pytest.raises(NearMiss, match=f'Did you mean "{guess}"') as miss:
        typed(position("R5"), line)
    assert parse(line).mended(miss.value)[:2] in (parse(guess)[:2], (parse(line).verb, guess))


@pytest.mark.parametrize("line", ["hello everyone", "good luck", "had fun", "well played"])
def test_chat_is_no_near_miss(line):
    with pytest.raises(UnknownWords, match="is no card or command"):
        typed(position("R5"), line)


@pytest.mark.parametrize(
    "line", ["出去", "摸鱼", "出红包", "出3个人", "打一把", "抓紧", "摸摸", "gone", "r55"]
)
def test_other_words_play_nothing(line):
    with pytest.raises(UnknownWords):
        typed(position(EVERY_CARD), line)


@given(st.lists(st.sampled_from([*VERBS, *CARDS, " ", "7", "²", "Bruno"]) | st.text(max_size=4)))
def test_any_line_gives_a_request_an_answer_or_a_reason(words):
    for state in (State(), position("R7 B5 W", swaps=["R7"], targets=[1, 2])):
        try:
            assert typed(state, "r7", "".join(words))
        except (NotUnderstood, Refusal) as error:
            assert clean(str(error)) == str(error)


@pytest.mark.parametrize("line", ["红7" * 77 + "红", "create " + "hand size 5 " * 80 + "z"])
def test_no_line_is_read_hundreds_of_times_over(line, monkeypatch):
    """QQ reads every group's lines in one process."""
    lengths, normalize = [], unicodedata.normalize
    state = position("R7 B5", names=[f"{number}{'蓝' * 15}" for number in range(10)])
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, s: lengths.append(len(s)) or normalize(form, s)
    )
    with contextlib.suppress(NotUnderstood):
        read_new_room(parse(line).rest) if line.startswith("create") else typed(state, line)
    assert 0 < sum(lengths) < 200 * LINE_LENGTH
