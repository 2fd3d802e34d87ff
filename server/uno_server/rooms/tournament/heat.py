"""The heat being played: its clock, and the tables that deal round after round until the bell.

The clock counts only time that could be played in. All times here but `now` are on that clock.
"""

import math
from collections.abc import Sequence
from typing import Self

import msgspec
from msgspec.structs import replace

from uno_protocol.tournaments import TableGlance, overtime_seconds
from uno_server.rooms.place import Services
from uno_server.rooms.room.host import Host
from uno_server.rooms.room.match import Match
from uno_server.rooms.room.score_keeping import MoveCount
from uno_server.rooms.room.state import RoomState
from uno_server.rooms.room.table_room import OnRound, TableRoom
from uno_server.rooms.tournament.points import SeatScore
from uno_server.rooms.tournament.state import Member, ScoredHeat, Seating, TournamentState

_RESULT_SECONDS = 5  # between rounds; a tenth of the heat, if that is less
_LONGEST_STEP_SECONDS = 2  # a longer gap between two looks at the clock was a suspended process


class Heat:
    def __init__(
        self, services: Services, state: TournamentState, tables: list[TableRoom], used: float
    ) -> None:
        self.tables = tables
        self._services, self._state = services, state
        self._used, self._saved_second = used, -1
        self._read_at: float | None = None  # none while the clock stands still
        self._deal_at: dict[TableRoom, float] = {}
        self._numbers = {m: n for n, seating in enumerate(state.seatings) for m in seating.members}

    @classmethod
    def open(
        cls,
        services: Services,
        state: TournamentState,
        groups: Sequence[list[int]],
        on_round: OnRound,
    ) -> Self:
        """Seats each group at a table. Nothing is dealt or told until `deal_what_is_due`."""
        state.phase, tables = "playing", []
        for number, group in enumerate(groups, 1):
            key, id = services.store.new_key(), f"{state.id}/{state.heat}.{number}"
            options = replace(state.setup.options, max_players=len(group))
            setup, match = replace(state.setup, options=options), Match(endless=True)
            room = RoomState(key, id, None, setup, Host(b""), match=match, tournament=state.key)
            for seat, member in enumerate(map(state.members.__getitem__, group)):
                room.seats.sit(state.players[member.id], seat, member.name)
                member.dealt_in = True
            tables.append(TableRoom(services, room, on_round))
            state.seatings.append(Seating(key, group))
        return cls(services, state, tables, 0)

    def number_of(self, member: Member) -> int | None:
        """The index of the table that the member was seated at, even if they have left it."""
        return self._numbers.get(member.number)

    def table_of(self, member: Member) -> TableRoom | None:
        number = self.number_of(member)
        return None if number is None else self.tables[number]

    @property
    def seconds_left(self) -> float:
        """The time until the bell or, after the bell, until unfinished rounds are cut off."""
        bell_at, length = self._state.bell_at, self._state.heat_seconds
        return max(
            0, (length if bell_at is None else bell_at + overtime_seconds(length)) - self._used
        )

    @property
    def is_running(self) -> bool:
        return self._read_at is not None

    @property
    def is_over(self) -> bool:
        cut_off = self._state.bell_at is not None and not self.seconds_left
        return cut_off or all(map(self._is_done, self.tables))

    def read_clock(self, now: float, *, running: bool) -> None:
        """Adds the time since the last reading. `running` holds from now on."""
        if self._read_at is not None:
            self._used += min(now - self._read_at, _LONGEST_STEP_SECONDS)
        self._read_at = now if running else None
        if (second := int(self._used)) != self._saved_second:
            self._saved_second = second  # saved apart, as a round is, since it changes so often
            self._services.store.save_round(self._state.key, msgspec.msgpack.encode(self._used))

    def ring_bell(self) -> None:
        if self._state.bell_at is None:
            self._state.bell_at = min(self._used, self._state.heat_seconds)

    def note_round_ended(self, table: TableRoom) -> None:
        self._deal_at[table] = self._used + min(_RESULT_SECONDS, self._state.heat_seconds / 10)

    def deal_what_is_due(self, now: float) -> None:
        for table in self.tables:
            phase = table.state.match.phase
            if phase == "between" and table not in self._deal_at:  # restored between rounds
                self.note_round_ended(table)
            due = self._deal_at.get(table, math.inf) <= self._used and not self._is_done(table)
            if phase == "waiting" or (due and self._state.paused_by is None):
                self._deal_at.pop(table, None)
                table.deal(now)

    def _is_done(self, table: TableRoom) -> bool:
        """Whether the table is empty, or has shown its last result after the bell."""
        if not table.state.seats.players:
            return True
        return self._state.bell_at is not None and self._deal_at.get(table, math.inf) <= self._used

    def close(self, now: float) -> None:
        """Scores the heat. The tables go in the same commit, so it cannot be scored again."""
        state = self._state
        state.scored.append(self.scored(final=True))
        state.phase = "between" if len(state.scored) < state.heats else "over"
        state.seatings, state.bell_at, state.paused_by = [], None, None
        self._services.store.save_round(state.key, None)
        for table in self.tables:
            table.close(now)

    def scored(self, *, final: bool) -> ScoredHeat:
        """Scores each table. Unless `final`, leaves out those that have finished no round."""
        scores = [
            [self._score(table, self._state.members[m], final=final) for m in seating.members]
            for table, seating in zip(self.tables, self._state.seatings, strict=True)
            if final or table.state.match.book.entries
        ]
        return ScoredHeat(scores, self._state.setup.rules.lowest_wins)

    def _score(self, table: TableRoom, member: Member, *, final: bool) -> SeatScore:
        match, seat = table.state.match, table.state.seats.owned_by(member.id)
        if member.struck_off or seat is None:
            return SeatScore(member.number, 0, 0, absent=True, moved=False)
        moves, tally = match.moves.of(member.id), match.book.tally(member.id)
        if final and match.phase == "playing":
            moves += MoveCount(match.moves.own[seat], match.moves.covered[seat])
        # A table waits while all its people are gone, so no bot has moved for them either.
        there = moves.own or not final or (member.plays and self._state.is_online(member))
        absent = not (moves.played and there)
        return SeatScore(member.number, tally.score, tally.rounds, absent, moves.own > 0)

    def names(self) -> list[list[str]]:
        return [[seat.name for seat in table.state.seats.taken] for table in self.tables]

    def glance(self, table: TableRoom) -> TableGlance:
        match, seats = table.state.match, table.state.seats.taken
        round = match.round
        return TableGlance(
            round=match.round_number,
            counts=list(map(len, round.hands)) if round else [0] * len(seats),
            scores=list(map(match.book.score, seats)),
            turn=match.turn,
            top=round.top if round else None,
            color=round.color if round else None,
            direction=round.direction if round else 1,
            done=self._is_done(table) or (self._state.bell_at is not None and match.turn is None),
        )
