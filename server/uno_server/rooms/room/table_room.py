"""A tournament's table: a room with no host and no id to join by, run by its heat."""

from collections.abc import Callable
from typing import TypeAlias

from uno_protocol.messages import Left
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Back, Join, React, RoomRequest, Say, StepAway
from uno_server.rooms.person import Person
from uno_server.rooms.place import Services
from uno_server.rooms.room import dealing, joining
from uno_server.rooms.room.match import Move
from uno_server.rooms.room.room import Duty, RunningRoom
from uno_server.rooms.room.seats import SeatState
from uno_server.rooms.room.state import RoomState

# Called in the step that ends a round, so that what it saves shares that step's commit.
OnRound: TypeAlias = Callable[["TableRoom"], None]


class TableRoom(RunningRoom):
    """A table is in no directory, and leaves it to the tournament to send `left`."""

    def __init__(
        self, services: Services, state: RoomState, on_round: OnRound, saved: bytes | None = None
    ) -> None:
        super().__init__(services, state, saved)
        self._on_round = on_round
        self._closed = False

    def handle(self, player: Person, request: RoomRequest | Join, now: float) -> None:
        if not isinstance(request, Say | React | StepAway | Back):
            raise Refusal(Code.NOT_HOST)
        super().handle(player, request, now)

    def deal(self, now: float) -> None:
        dealing.deal(self.state, self._services.rng)
        self._finish_step(now)

    def set_paused(self, by: str | None, now: float) -> None:
        match = self.state.match
        match.resume() if by is None else match.pause(SeatState(b"", by, 0), host=b"")
        self._finish_step(now)

    def release(self, player: Person, now: float) -> None:
        """Takes the player from the table, and lets a bot stand in."""
        self.state.seats.show_out(player, Left("left"))
        self._finish_silently(now)

    def take_back(self, player: Person, now: float) -> None:
        """Returns a released player to their seat, even in mid-round."""
        number = self.state.seats.owned_by(player.id)
        assert number is not None
        self.state.seats.sit(player, number, self.state.seats.taken[number].name)
        self._timer.forgive(player)
        if number == self.state.match.turn:
            self._timer.taken_back_on_turn(now)
        self._finish_step(now)

    def give_seat(self, owner: Person, taker: Person, by: str, now: float) -> None:
        """Gives the owner's seat to the taker, who must be at this table or at none."""
        if taker.id not in self.state.seats.players:
            self.state.seats.watch(taker, queued=False)
        mover = self.state.person_on_turn()
        joining.give_seat(self.state, owner, taker, by)
        self._restart_turn_if_not(mover, now)
        self._finish_silently(now)

    def rename(self, player: Person, name: str, now: float) -> None:
        self._rename(player, name)
        self._finish_step(now)

    def close(self, now: float) -> None:
        self._closed = True
        self._finish_silently(now)

    def _finish_silently(self, now: float) -> None:
        self.state.seats.take_departures()
        self._finish_step(now)

    def _own_duties(self) -> dict[Duty, float]:
        return {}

    def _is_gone(self) -> bool:
        return self._closed

    def _file(self) -> None:
        pass

    def _whole_step(self, move: Move | None, now: float) -> None:
        super()._whole_step(move, now)
        if move and self.state.match.result:
            self._on_round(self)
