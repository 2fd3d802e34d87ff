"""A tournament's promises, checked wherever the server writes or comes back."""

import contextlib
from collections import defaultdict
from unittest import mock

from tests.simulation.absence import RoomClosedError
from tests.simulation.audit import check_agreement
from tests.simulation.secrecy import cards_in, messages_in
from uno_protocol.tournaments import HEAT_POINTS
from uno_server.rooms.tournament.membership import Membership


class TournamentAudit:
    def __init__(self, simulation):
        self._simulation = simulation
        self._opened = False  # someone has been told of the tournament
        self._scored = []  # the heats whose points anyone was shown
        self._moves = defaultdict(int)  # by table: the furthest that anyone was shown
        self._seated_at = {}  # by wire: the latest `room`, while a table is theirs
        self._clock = (0, False, 0)  # the heat, overtime, and the least time shown

    def watching(self):
        return mock.patch.object(Membership, "close", side_effect=RoomClosedError)

    def request_on(self, wire, sign_of_life):
        return contextlib.nullcontext()

    def restarted(self):
        place = self._simulation.server.place
        if not place:
            assert not self._opened, "the tournament is lost"
            return
        assert place.state.scored[: len(self._scored)] == self._scored, "a heat's points changed"
        for table in place._tables():
            assert table.state.match.move >= self._moves[table.state.id], "a shown move is lost"

    def check_each_second(self):
        state = self._simulation.server.room
        seated = (
            [number for seating in state.seatings for number in seating.members] if state else []
        )
        assert len(seated) == len(set(seated)), "someone sits at two tables"

    def written(self, wire, data):
        for message in messages_in(data):
            match message["type"]:
                case "tournament":
                    self._check_board(message, wire.server.room)
                    if message["table"] is None:
                        self._seated_at.pop(wire, None)
                case "room":
                    self._seated_at[wire] = message
                case "hand":
                    room = self._seated_at.get(wire)
                    assert room and room["you"] == message["seat"], "a hand for another"
                case "table":
                    id = self._seated_at[wire]["room"]
                    self._moves[id] = max(self._moves[id], message["move"])
                case "lobby":
                    assert all(listing["tournament"] for listing in message["rooms"])

    def _check_board(self, board, state):
        self._opened = True
        tops = [glance["top"] for glance in board["glances"]]
        assert cards_in(board) <= set(tops), "a secret card on the board"
        sizes = [len(names) for names in board["tables"]] or [2]
        assert min(sizes) >= 2 and max(sizes) - min(sizes) <= 1, f"tables of {sizes}"
        ranking = board["ranking"]
        for row in ranking:
            assert abs(row["points"] - sum(filter(None, row["heats"]))) < 0.01, "a wrong total"
            ahead = [
                o for o in ranking if (o["points"], o["rounds"]) > (row["points"], row["rounds"])
            ]
            assert row["rank"] == len(ahead) + 1, "a wrong rank"
        for result in board["results"]:
            given = round(sum(row["points"] for row in result["rows"]), 1)
            played = not all(row["absent"] for row in result["rows"])
            assert given == played * HEAT_POINTS * len(result["rows"]) / 2, "a table's points"
        finished = board["heat"] - (board["phase"] == "playing")
        if state and finished > len(self._scored):
            self._scored = state.scored[:finished]
        if board["ms_left"] is not None:
            before, self._clock = self._clock, (board["heat"], board["overtime"], board["ms_left"])
            # The clock is saved once a second.
            assert before[:2] != self._clock[:2] or self._clock[2] <= before[2] + 1000, "time back"


def check_tournament_agreement(state, player, place):
    """For a client that has received all that was sent to it. Its ranking may be a little old."""
    seen, inside = state.tournament, bool(place and player.id in place.state.players)
    assert inside == bool(seen), "client and server disagree on being in the tournament"
    if not inside:
        return
    truth = place.state
    assert (seen.phase, seen.heat, seen.paused, seen.organising) == (
        truth.phase, truth.heat, truth.paused_by is not None, truth.organiser.id == player.id
    ), "client and server disagree on the tournament"  # fmt: skip
    table = place._table_of(player)
    check_agreement(state, player, table and table.state)
