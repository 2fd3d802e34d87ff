"""Where a player has ended up after asking for a server or a room, and what they are told."""

from dataclasses import dataclass
from typing import TypeAlias

from uno_client.text.errors import refusal_text
from uno_client.text.i18n import _
from uno_client.text.safe import safe
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Join


@dataclass(frozen=True)
class InLobby:
    pass


@dataclass(frozen=True)
class Entered:
    room: str
    created: bool = False  # it was asked for by its id, and did not exist


@dataclass(frozen=True)
class StillSeated:
    """Back in a running game, and not in the room that was wanted."""

    wanted: str


@dataclass(frozen=True)
class SeatGone:
    """In the lobby: the seat that the player came back for is no longer theirs."""

    room: str


@dataclass(frozen=True)
class NoSeat:
    """The room is full or in mid-round, but it can be watched."""

    room: str
    refusal: Refusal
    leave: bool = False  # whether the refused `Join` would have given up another seat

    @property
    def title(self) -> str:
        running = self.refusal.code == Code.GAME_RUNNING
        return _("Pull up a chair?") if running else _("Watch instead?")

    @property
    def offers(self) -> list[tuple[str, Join]]:
        """The ways to enter after all, each with its label."""
        watch = (_("Just watch"), Join(self.room, watch=True, leave=self.leave))
        queue = (_("Watch now, play next round"), Join(self.room, queue=True, leave=self.leave))
        return [queue, watch] if self.refusal.code == Code.GAME_RUNNING else [watch]


@dataclass(frozen=True)
class NotEntered:
    """In the lobby, because the room was refused."""

    refusal: Refusal


Outcome: TypeAlias = InLobby | Entered | StillSeated | SeatGone | NoSeat | NotEntered


def outcome_words(outcome: Outcome) -> list[str]:
    match outcome:
        case Entered(room, created=True):
            sentence = _("There was no room {room}, so it was created.")
        case StillSeated(room):
            sentence = _("You still have a seat here. Leave it to join room {room}.")
        case SeatGone(room):
            sentence = _("The game in room {room} is over, or has no seat for you now.")
        case NoSeat(refusal=refusal) | NotEntered(refusal):
            return [refusal_text(refusal)]
        case _:
            return []
    return [sentence.format(room=safe(room))]
