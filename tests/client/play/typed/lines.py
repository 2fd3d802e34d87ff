"""Typing lines at a position."""

import contextlib

from uno_client.play.news import News
from uno_client.play.typed.interpreter import Interpreter
from uno_client.text.parse.commands import parse
from uno_client.text.parse.spelling import NotUnderstood
from uno_protocol.decks import DECKS

CARDS = (*DECKS["shuffle"].faces, "WH")
EVERY_CARD = " ".join(CARDS)


def typed(state, *lines):
    """The request for the last line. Each line before it may have been met by a question."""
    interpreter = Interpreter(state, News(state))
    for line in lines[:-1]:
        with contextlib.suppress(NotUnderstood):
            interpreter.interpret(parse(line))
    return interpreter.interpret(parse(lines[-1]))
