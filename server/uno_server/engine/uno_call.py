"""Calling UNO, and catching someone who didn't. Neither moves the turn."""

from uno_protocol.events import Called, Caught
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import CallUno, Catch
from uno_server.engine.round import Round


def down_to_one(round: Round, seat: int, *, called: bool) -> None:
    if not round.rules.uno_call:
        return
    if called:
        round.events.append(Called(seat))
    else:
        round.exposed = seat


def call(round: Round, seat: int, _action: CallUno) -> None:
    if round.exposed != seat:
        raise Refusal(Code.NO_CALL_DUE)
    round.exposed = None
    round.events.append(Called(seat))


def catch(round: Round, seat: int, _action: Catch) -> None:
    caught = round.exposed
    if caught is None or caught == seat:
        raise Refusal(Code.NOBODY_TO_CATCH)
    round.exposed = None
    round.events.append(Caught(caught, by=seat))
    round.take_cards(caught, round.rules.catch_penalty, "caught")
