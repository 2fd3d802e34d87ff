"""Typing lines at a position."""

import contextlib

from uno_client.play.news import News
from uno_client.play.typed.interpreter import Interpreter
from uno_client.text.parse.commands import parse
from uno_client.text.parse.spelling import NotUnderstood
from uno_protocol.decks import DECKS

CARDS = (*DECKS["shuffle"].faces, "WH")
EVERY_CARD = " ".join(CARDS)


def interpreter_for(state, news=None, **options):
    return Interpreter(state, news or News(state), lambda _request: True, **options)


def typed(state, *lines):
    """The request for the last line. Each line before it may have been met by a question."""
    interpreter = interpreter_for(state)
    for line in lines[:-1]:
        with contextlib.suppress(NotUnderstood):
            interpreter.interpret(parse(line))
    return interpreter.interpret(parse(lines[-1]))
