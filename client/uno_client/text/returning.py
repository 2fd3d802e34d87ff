"""Coming back to a seat: what happened meanwhile, and the way for an SSH guest with no key."""

import os

from uno_client.net.state import State
from uno_client.text.i18n import _
from uno_client.text.safe import safe
from uno_protocol.labels import fold
from uno_protocol.messages import UNDER_WAY


def narrate_absence(*, bot_played: bool) -> str:
    if bot_played:
        return _("A bot played for you while you were away")
    return _("Play went on while you were away, and your hand has changed")


def return_login() -> list[str]:
    command = os.environ.get("UNO_RETURN_COMMAND")
    sentence = _("To get back to your seat: {command}")
    return [sentence.format(command=safe(command))] if command else []


def earlier_login(state: State, room: str) -> list[str]:
    """For a guest who meets a game that has a seat in their name. A name gets nobody a seat."""
    if state.room:
        watching = state.room.you is None and state.room.phase in UNDER_WAY
        names = [seat.name for seat in state.room.seats if watching and not seat.online]
    else:  # the lobby doesn't say who is offline
        listings = state.lobby.rooms if state.lobby else []
        names = [name for one in listings if fold(one.room) == fold(room) for name in one.names]
    name = os.environ.get("UNO_RETURN_LOGIN", "").rpartition("+")[0]
    if not name or fold(name) not in map(fold, names):
        return []
    sentence = _(
        "Is {name}'s seat yours? Log in again as {name}+CODE, with the code from your earlier "
        "visit, to get it back."
    )
    return [sentence.format(name=safe(name))]
