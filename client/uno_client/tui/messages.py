"""What screens ask of the app, and the one thing that it tells them."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from textual.message import Message

from uno_client.net.connection import Update
from uno_client.play.available import Offer
from uno_client.play.outcomes import Outcome
from uno_protocol.requests import Configure, Create, Join


@dataclass
class Updated(Message, bubble=False):
    """The client has heard from its server."""

    update: Update


@dataclass
class Connect(Message):
    """Shows the words while `reach` gets to a server."""

    words: str
    reach: Callable[[], Awaitable[Outcome | None]]


@dataclass
class EnterRoom(Message):
    request: Join | Create


@dataclass
class Explain(Message):
    """Says how entering a room went, and offers what there is instead of a seat."""

    outcome: Outcome


@dataclass
class TakeOffer(Message):
    offer: Offer


@dataclass
class ChangeSetup(Message):
    change: Configure


@dataclass
class ShowSeatMenu(Message):
    name: str | None = None  # none: ask whose


class PreferencesChanged(Message):
    pass


class GoHome(Message):
    pass


class LeaveRoom(Message):
    pass


class ShowSoloSetup(Message):
    pass


class ShowSeats(Message):
    """From a round's result to the waiting room."""


class ShowResult(Message):
    """And back."""


class ShowHelp(Message):
    pass


class ShowPreferences(Message):
    pass


class ShowRoomMenu(Message):
    pass


class ShowInvitation(Message):
    pass


class ShowScores(Message):
    pass


class ShowLog(Message):
    pass


class ShowPhrases(Message):
    pass
