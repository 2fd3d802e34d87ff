"""What each person in a tournament is told, and when.

Every message holds the whole ranking. So that the cost grows only with the number of players, a
change is passed on to a fixed number of them at each tick. A new phase goes to all at once.
"""

import itertools
from typing import NamedTuple

from msgspec.structs import replace

from uno_protocol import tournaments as wire
from uno_server.rooms.outbox import Outbox
from uno_server.rooms.person import Person
from uno_server.rooms.room.seats import distinct_names
from uno_server.rooms.room.table_room import TableRoom
from uno_server.rooms.tournament import points
from uno_server.rooms.tournament.heat import Heat
from uno_server.rooms.tournament.state import TournamentState

_PLAYERS_A_TICK = 20


class _View(NamedTuple):
    """The part of the message that is the same for everyone."""

    message: wire.Tournament
    rows: dict[int, int]  # by member, their row of its ranking


class Board:
    def __init__(self, state: TournamentState, outbox: Outbox) -> None:
        self.heat: Heat | None = None
        self._state, self._outbox = state, outbox
        self._view: _View | None = None
        self._glances: list[wire.TableGlance] | None = None
        self._told: dict[Person, wire.Tournament] = {}
        self._stale: dict[Person, None] = {}  # in the order that they will be told

    @property
    def is_behind(self) -> bool:
        return bool(self._stale)

    def changed(self) -> None:
        self._view = self._glances = None
        self._stale.update(dict.fromkeys(self._state.players.values()))

    def round_ended(self, table: TableRoom) -> None:
        assert self.heat
        self.heat.note_round_ended(table)
        self.changed()

    def close_heat(self, now: float) -> None:
        if self.heat:
            self.heat.close(now)
            self.heat = None

    def forget(self, player: Person) -> None:
        self._told.pop(player, None)
        self._stale.pop(player, None)

    def tick(self) -> None:
        self._glances = None
        for player in self._state.players.values():
            if self._looks_on(player):
                self.tell(player)
        for player in list(itertools.islice(self._stale, _PLAYERS_A_TICK)):
            self.tell(player)

    def tell_all(self) -> None:
        """Tells everyone at once, even those for whom only the clock has changed."""
        self.changed()
        self._told.clear()
        for player in self._state.players.values():
            self.tell(player)

    def tell(self, player: Person) -> None:
        """Sends the player the tournament, if more than its clock has changed for them."""
        self._stale.pop(player, None)
        if player.link and (message := self._message_for(player)) != self._told.get(player):
            self._told[player] = message
            ms_left = round(self.heat.seconds_left * 1000) if self.heat else None
            self._outbox.tell(player, replace(message, ms_left=ms_left))

    def _looks_on(self, player: Person) -> bool:
        return player.id == self._state.organiser.id or not self._state.by_id[player.id].plays

    def _message_for(self, player: Person) -> wire.Tournament:
        state, heat, member = self._state, self.heat, self._state.by_id[player.id]
        view = self._view = self._view or _view_of(state, heat)
        table = heat.number_of(member) if heat and member.plays else None
        glances: list[wire.TableGlance] = []
        if heat and self._looks_on(player):
            glances = self._glances = self._glances or list(map(heat.glance, heat.tables))
        return replace(
            view.message,
            glances=glances,
            your_name=member.name,
            you=view.rows[member.number] if member.plays else None,
            organising=player.id == state.organiser.id,
            table=None if table is None else table + 1,
            results=_results(state, member.number),
        )


def _view_of(state: TournamentState, heat: Heat | None) -> _View:
    hauls = state.ranking(heat.scored(final=False) if heat else None)
    ranking = []
    for number, haul in hauls.items():
        member = state.members[number]
        by_heat = [None if tenths is None else points.as_points(tenths) for tenths in haul.by_heat]
        total, online = points.as_points(haul.tenths), state.is_online(member)
        ranking.append(
            wire.Entrant(
                member.name, haul.rank, total, haul.rounds, by_heat, online, not member.plays
            )
        )
    organiser = state.organiser
    watchers = [m for m in state.by_id.values() if not m.plays and m.id != organiser.id]
    message = wire.Tournament(
        room=state.id,
        phase=state.phase,
        heat=state.heat,
        heats=state.heats,
        ms_left=None,
        tables=heat.names() if heat else [],
        ranking=ranking,
        heat_seconds=state.heat_seconds,
        table_size=state.table_size,
        preset=state.setup.preset,
        rules=state.setup.rules,
        options=state.setup.options,
        organiser=state.by_id[organiser.id].name,
        organiser_idle=organiser.idle,
        overtime=state.bell_at is not None,
        paused=state.paused_by is not None,
        locked=organiser.locked,
        watchers=sum(map(state.is_online, watchers)),
    )
    return _View(message, {number: row for row, number in enumerate(hauls)})


def _results(state: TournamentState, member: int) -> list[wire.HeatResult]:
    results = []
    for number, heat in enumerate(state.scored, 1):
        if (table := heat.table_of.get(member)) is not None:
            rows = _rows(state, heat.awards[table])
            results.append(wire.HeatResult(number, table + 1, rows))
    return results


def _rows(state: TournamentState, awards: list[points.Award]) -> list[wire.HeatRow]:
    members = [state.members[award.seat.member] for award in awards]
    members.sort(key=lambda member: not member.struck_off)
    names = distinct_names({member.number: member.name for member in members})
    return [_row(names[award.seat.member], award) for award in awards]


def _row(name: str, award: points.Award) -> wire.HeatRow:
    seat = award.seat
    return wire.HeatRow(
        name=name,
        rank=award.rank,
        score=seat.score,
        rounds=seat.rounds,
        beat=award.beat,
        tied=award.tied,
        points=points.as_points(award.tenths),
        absent=seat.absent,
    )
