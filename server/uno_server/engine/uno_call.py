"""Calling UNO, and catching someone who didn't. Neither moves the turn."""

from uno_protocol.events import Called, Caught
from uno_protocol.refusals import Refusal
from uno_protocol.requests import CallUno, Catch
from uno_protocol.settings import CATCH_PENALTY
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
        raise Refusal("no_call_due")
    round.exposed = None
    round.events.append(Called(seat))


def catch(round: Round, seat: int, _action: Catch) -> None:
    caught = round.exposed
    if caught is None or caught == seat:
        raise Refusal("nobody_to_catch")
    round.exposed = None
    round.events.append(Caught(caught, by=seat))
    round.take_cards(caught, CATCH_PENALTY, "caught")
