"""What leaving would cost, so that it is asked about first, and the two ways to leave a seat."""

import asyncio
import contextlib
from dataclasses import dataclass

from uno_client.errors import Disconnected
from uno_client.net.connection import Connection
from uno_client.net.state import State
from uno_client.text.i18n import _
from uno_protocol.refusals import Refusal
from uno_protocol.requests import Leave, Request, StepAway

_PATIENCE_SECONDS = 2  # a dead line must not hold up someone who is going


@dataclass(frozen=True)
class Stakes:
    """What is at stake, and a label for each answer that is on offer. `stay` is the default."""

    words: str
    stay: str
    keep: str | None  # go, with nothing lost
    give_up: str | None


def before_leaving(state: State, seat_kept: bool) -> Stakes | None:
    """What to ask, or None if leaving costs nothing. `seat_kept`: the player could come back."""
    if not state.committed:
        return None
    stay, give_up = _("Keep playing"), _("Go, and give up my seat")
    if not seat_kept:
        words = _("Your seat could not be saved on this computer, so you cannot come back to it.")
        return Stakes(words, stay, None, give_up)
    if cup := state.tournament:
        words = _("Your points are kept. If you keep your place, a bot plays until you are back.")
        if cup.table:
            words = _(
                "Your points from finished heats are kept. A bot plays for you in this one: "
                "if it makes most of your moves, you come last at your table."
            )
        elif cup.organising:
            words = _(
                "The tournament goes on without you, and a player can take over as organiser."
            )
        return Stakes(words, _("Stay"), _("Go, and keep my place"), _("Leave the tournament"))
    if state.solo:
        words = _("A saved game can be continued from the home screen.")
        return Stakes(words, stay, _("Save it for later"), _("Abandon it"))
    words = _("A bot plays your cards. If you keep the seat, it is yours again when you come back.")
    return Stakes(words, stay, _("Go, and keep my seat"), give_up)


def before_stopping_server() -> Stakes:
    """What to ask a host, even if the lobby looks empty: friends may be in private rooms."""
    words = _(
        "You are hosting, so quitting stops the server for everyone. "
        "Games are saved, and come back when you host again."
    )
    return Stakes(words, _("Keep hosting"), _("Stop hosting and quit"), None)


async def step_away(connection: Connection) -> None:
    """Hands the seat to a bot before hanging up, so that nobody waits for a timer."""
    if connection.state.in_game and not connection.state.solo:
        await _ask_briefly(connection, StepAway())


async def give_up_seat(connection: Connection) -> bool:
    """Leaves the room. Returns False if that failed, and hanging up is the only way out."""
    if connection.state.place:
        await _ask_briefly(connection, Leave())
    return connection.state.place is None


async def _ask_briefly(connection: Connection, request: Request) -> None:
    with contextlib.suppress(TimeoutError, Disconnected, Refusal):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await connection.ask(request)
