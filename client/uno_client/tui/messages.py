"""The messages that screens post to the app, and `Updated`, which the app posts to them."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from textual.message import Message

from uno_client.net.connection import Update
from uno_client.play.available import Offer
from uno_client.play.outcomes import Outcome
from uno_protocol.requests import Configure, Create, Join
from uno_protocol.tournaments import CreateTournament

View: TypeAlias = Literal[
    "home", "solo setup", "tournament setup", "lobby", "seats", "result",
    "help", "preferences", "room menu", "invitation", "scores", "log", "backs", "phrases",
    "ranking", "standings",
]  # fmt: skip


@dataclass
class Updated(Message, bubble=False):
    """The client has heard from its server."""

    update: Update


@dataclass
class Connect(Message):
    """Runs `reach`, which connects to a server, while the splash screen shows `words`."""

    words: str
    reach: Callable[[], Awaitable[Outcome | None]]


@dataclass
class EnterRoom(Message):
    request: Join | Create | CreateTournament


@dataclass
class ShowOutcome(Message):
    """Says how entering a room went. If there was no seat, offers to watch or to queue."""

    outcome: Outcome


@dataclass
class TakeOffer(Message):
    offer: Offer


@dataclass
class ChangeSetup(Message):
    change: Configure


@dataclass
class ShowView(Message):
    view: View


@dataclass
class ShowSeatMenu(Message):
    name: str | None = None  # without a name, the player picks one from a list


class PreferencesChanged(Message):
    pass


class LeaveRoom(Message):
    pass
