"""Coming back to a seat: what happened meanwhile, and the way for an SSH guest with no key."""

import os
import re

from uno_client.net.state import State
from uno_client.text.i18n import _
from uno_client.text.safe import safe
from uno_protocol.labels import fold
from uno_protocol.limits import NAME_LENGTH
from uno_protocol.messages import UNDER_WAY, Room
from uno_protocol.tournaments import Tournament


def narrate_absence(*, bot_played: bool) -> str:
    if bot_played:
        return _("A bot played for you while you were away")
    return _("Play went on while you were away, and your hand has changed")


def is_namesake(name: str, first: str) -> bool:
    """Whether `name` is what the server would call a second player who asked for `first`.

    The server numbers a name that is taken, and shortens it if the number would not fit.
    """
    stem = re.sub(r" \d+$", "", name)
    cut_short = len(name) >= NAME_LENGTH - 1 and fold(first).startswith(fold(stem))
    return stem != name and (cut_short or fold(stem) == fold(first))


def narrate_old_seat(place: Room | Tournament) -> list[str]:
    """Tells someone who was given a numbered name how to claim the offline seat that has theirs."""
    if isinstance(place, Room):
        offline = [seat.name for seat in place.seats if not (seat.online or seat.bot)]
        sentence = _("You are {name} here. If {other}'s seat is yours, ask the host for it.")
    else:
        offline = [entrant.name for entrant in place.entrants if not entrant.online]
        sentence = _("You are {name} here. If {other}'s seat is yours, ask the organiser for it.")
    yours = [other for other in offline if is_namesake(place.your_name, other)]
    return [sentence.format(name=safe(place.your_name), other=safe(other)) for other in yours[:1]]


def return_login() -> list[str]:
    """Tells an SSH guest the command that gets their seat back, if the door has passed one on."""
    command = os.environ.get("UNO_RETURN_COMMAND")
    sentence = _("To get back to your seat: {command}")
    return [sentence.format(command=safe(command))] if command else []


def earlier_login(state: State, room: str) -> list[str]:
    """Tells an SSH guest how to get back a seat in their name: the name alone is not enough."""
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
        "visit, or ask the host to give it back."
    )
    return [sentence.format(name=safe(name))]
