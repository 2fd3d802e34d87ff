"""Scores follow players: coming, going and changing seats alter nobody's score or wins."""

import contextlib
from unittest import mock

from uno_server.rooms.room.match import Match
from uno_server.rooms.room.views import public_view


class ScoreWatch:
    def __init__(self):
        self._known = {}  # by player, as shown since the latest move
        self._ever_seated = set()
        self._moment = None

    def forget(self):
        self._known = {}

    def watching(self):
        set_score = Match.set_score

        def watched(*arguments):
            self.forget()
            set_score(*arguments)

        return mock.patch.object(Match, "set_score", watched)

    @contextlib.contextmanager
    def across_request(self, server):
        self._compare(server.room)
        yield
        self._compare(server.room)

    def _compare(self, room):
        if room is None or room.match.phase == "playing":
            self._ever_seated.update(room.match.dealt_to if room else ())
            return
        if (moment := (room.match.move, room.match.phase)) != self._moment:
            self._moment, self._known = moment, {}
        rules = room.setup.rules
        for seat, shown in zip(room.seats.taken, public_view(room).seats, strict=True):
            # There, sitting down gives the team's total, or the worst one.
            own = (0 if rules.teams or rules.lowest_wins else shown.score, shown.wins)
            if seat.owner in room.match.dealt_to:
                expected = self._known.setdefault((seat.owner, rules), own)
                assert own == expected, f"{shown.name}'s score did not follow them"
            elif seat.owner not in self._ever_seated:
                assert own == (0, 0), f"{shown.name} was given another's score"
            self._ever_seated.add(seat.owner)
