"""Scores follow players: coming, going and changing seats alter nobody's score or wins."""

import contextlib
from collections import Counter
from unittest import mock

from uno_server.rooms.room.match import Match
from uno_server.rooms.room.views import public_view


def check_sums(state):
    """Every total on a client's screens is the sum of its sheet's rows."""
    sheet, result, room = state.sheet, state.result, state.room
    if not sheet or not sheet.rows or sheet.rows[0].game > 1 or len(sheet.rows) >= 100:
        return  # the oldest rows may have gone
    assert {total.name: total.points for total in sheet.totals if total.points} == _sums(sheet.rows)
    for number, row in enumerate(sheet.rows, 1):
        sums = _sums(earlier for earlier in sheet.rows[:number] if earlier.game == row.game)
        assert list(row.scores) == [sums.get(name, 0) for name in row.names], "a row's totals"
    if result:
        sums = _sums(row for row in sheet.rows if row.game == result.game)
        for placing in result.placings:
            assert placing.score in (None, sums.get(placing.name, 0)), "the result's totals"
    if room.phase == "between":
        held = {placing.name: placing.score or 0 for placing in result.placings}
        assert all(held[seat.name] == seat.score for seat in room.seats), "the seats' totals"


def _sums(rows):
    sums = Counter()
    for row in rows:
        sums.update(dict(zip(row.names, row.gains, strict=True)))
    return {name: points for name, points in sums.items() if points}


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
            if seat.vacated:  # which shows no score
                continue
            # There, sitting down gives the team's total, or the worst one.
            own = (0 if rules.teams or rules.lowest_wins else shown.score, shown.wins)
            if seat.owner in room.match.dealt_to:
                expected = self._known.setdefault((seat.owner, rules), own)
                assert own == expected, f"{shown.name}'s score did not follow them"
            elif seat.owner not in self._ever_seated:
                assert own == (0, 0), f"{shown.name} was given another's score"
            self._ever_seated.add(seat.owner)
