"""From what a terminal sends to Textual's events."""

import itertools
import tracemalloc
from collections import deque
from unittest.mock import Mock

import pytest
from textual import events

from tests.support.textual_client import textual_client
from uno_client.tui.terminal import internals
from uno_client.tui.terminal.key_stream import MOST_PASTED

SEQUENCES = {
    "\x1b[D": ["left"],
    "\x1bOD": ["left"],
    "\x1b[1;5C": ["ctrl+right"],
    "\x1b[6~": ["pagedown"],
    "\x1b[[A": ["f1"],
    "\x1b[<0;3;4M": [],
    "\x1b[Mddd": [],
    "\x1b[?62;4c": [],
    "\x1b[100u": [],
    "\x1b[?2026;2$y": [],
    "\x1b[" + "1;" * 50 + "d": [],
}


@pytest.fixture
def read(monkeypatch):
    """The events of some chunks, each followed by a silence."""
    now = 0
    monkeypatch.setattr(internals.time, "monotonic", lambda: now)

    def read(*chunks, silence=5):
        nonlocal now
        parser, heard = internals.Parser(), []
        for chunk in chunks:
            heard += parser.feed(chunk)
            now += silence
            heard += parser.tick()
        now += 5
        return [*heard, *parser.tick()]

    return read


def keys(heard):
    return [event.key for event in heard if isinstance(event, events.Key)]


@pytest.mark.parametrize("sequence", SEQUENCES, ids=lambda sequence: sequence[1:12])
def test_no_part_of_a_sequence_is_a_letter_wherever_the_line_stalls(read, sequence):
    for first, second in itertools.combinations_with_replacement(range(1, 9), 2):
        chunks = filter(None, (sequence[:first], sequence[first:second], sequence[second:], "x"))
        escape = ["escape"] * (first == 1)
        assert keys(read(*chunks)) == [*escape, *SEQUENCES[sequence], "x"]


@pytest.mark.parametrize("reply", ["\x1b]11;rgb:dd/dd/dd\x07", "\x1bP>|kitty(0.3)\x1b\\"])
def test_a_terminals_answer_in_words_is_no_key(read, reply):
    for cut in range(2, len(reply)):
        assert keys(read(reply[:cut], reply[cut:], "x")) == ["x"]


def test_escape_is_a_key_and_so_is_the_one_that_follows_later(read):
    assert keys(read("\x1b", "d", "\x1b", "P")) == ["escape", "d", "escape", "P"]
    assert keys(read("\x1b\x1b[A")) == ["escape", "up"]


def test_a_letter_with_alt_is_not_that_letter(read):
    assert keys(read("\x1bd")) == ["escape"]


def test_ctrl_c_gets_through_an_unfinished_sequence(read):
    assert keys(read("\x1b[1;", "\x03", "\x1b]11;", "\x03")) == ["ctrl+c", "ctrl+c"]


def test_a_marked_paste_is_one_event_however_slowly_it_comes(read):
    paste, key = read("\x1b[200~uno\r", "-client\x1b", "[201~d")
    assert (paste.text, key.key) == ("uno\r-client", "d")


@pytest.mark.parametrize(
    ("start", "pastes"), [("", 1), ("\x1b[200~", 1), ("\x1b[", 0), ("\x1b]0;", 0)]
)
def test_a_megabyte_is_no_keys_and_little_memory(read, start, pastes):
    chunks = [start + "12" * 2048, *["12" * 2048] * 255, "12\x1b[201~"]
    tracemalloc.start()
    heard = read(*chunks, silence=0.01)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 500_000
    assert [len(event.text) for event in heard] == [MOST_PASTED] * pastes


async def test_only_so_many_keys_wait_for_a_busy_app():
    async with textual_client() as mei:
        await mei.sees("Hello")
        driver = internals.Driver.__new__(internals.Driver)  # with no terminal
        driver._app, driver._loop, driver._on_their_way = mei.app, Mock(), deque()
        for _ in range(2 * internals.MOST_WAITING):
            driver.send_message(events.Key("up", None))
            await mei.app.on_event(events.Key("up", None))
        assert len(driver._on_their_way) <= mei.app._waiting.qsize() == internals.MOST_WAITING
