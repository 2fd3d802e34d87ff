"""Being offline costs a place only as the docs say: never before the minute or the hour is up."""

import contextlib
from unittest import mock

from uno_server.rooms.room.seats import Seats

_SLACK_SECONDS = 0.005
_LEAST_SECONDS = {"expired": 3600, "newcomer": 60, "given": 0}


class RoomClosedError(BaseException):
    """Ends the run: no handler in the server may catch it."""


class AbsenceWatch:
    def __init__(self, simulation):
        self._simulation = simulation

    def _offline_for(self, player):
        assert not player.link, f"{player.name} is online, and lost their place"
        return self._simulation.clock.now - player.offline_since + _SLACK_SECONDS

    @contextlib.contextmanager
    def watching(self):
        show_out, stand_up, tally = Seats.show_out, Seats.stand_up, self._simulation.tally

        def watched_show_out(seats, player, why):
            if why.cause:
                assert self._offline_for(player) >= _LEAST_SECONDS[why.cause], f"too soon: {why}"
                tally[f"places {why.cause}"] += 1
            elif why.reason == "left":
                assert player is self._simulation.audit.sender, "a drop was taken for leaving"
            show_out(seats, player, why)
            if not seats.people() and why.cause != "given":
                raise RoomClosedError

        def watched_stand_up(seats, player):
            assert self._offline_for(player) >= 60, "dealt without too soon"
            tally["deals without a sleeper"] += 1
            stand_up(seats, player)

        with mock.patch.multiple(Seats, show_out=watched_show_out, stand_up=watched_stand_up):
            yield
