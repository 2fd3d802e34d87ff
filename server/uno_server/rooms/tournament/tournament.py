"""A running tournament. Each request, connection, disconnection or alarm ends in `_finish_step`.

What is meant for a player's table goes straight there, so a move costs what it does in a room.
"""

import logging
import math
from collections.abc import Sequence

import msgspec

from uno_protocol import requests
from uno_protocol.labels import fold
from uno_protocol.messages import Left, Listing
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Action, Join, RoomRequest
from uno_protocol.settings import PRESETS, differences
from uno_protocol.tournaments import MOST_ENTRANTS, Bell
from uno_server.rooms.clock import EARLY_SECONDS, Alarm
from uno_server.rooms.person import ASLEEP_SECONDS, Person
from uno_server.rooms.place import Filing, Services
from uno_server.rooms.room.state import RoomState
from uno_server.rooms.room.table_room import TableRoom
from uno_server.rooms.tournament.board import Board
from uno_server.rooms.tournament.heat import Heat
from uno_server.rooms.tournament.membership import Membership
from uno_server.rooms.tournament.organising import Organising
from uno_server.rooms.tournament.state import TournamentState

log = logging.getLogger(__name__)

_TICK_SECONDS = 0.5
_KEPT_SECONDS = 3600  # with nobody there, before the first heat or after the last
_SPARED_SECONDS = 3600  # abandoned after its start, before it may be closed to make space
_NAMES_LISTED = 6


class RunningTournament:
    def __init__(self, services: Services, state: TournamentState) -> None:
        self.state = state
        self._services = services
        self._board = Board(state, services.outbox)
        self._membership = Membership(services, state, self._board)
        self._organising = Organising(services, state, self._board, self._membership)
        self._saved: bytes | None = None
        self._stage: object = None  # what everyone must hear of at once, as last told
        self._alarm = Alarm(services.clock, self._ring)

    @property
    def features(self) -> Sequence[str]:
        return ("tournament", *self.state.setup.rules.features)

    @property
    def under_way(self) -> bool:
        return self.state.phase != "over"

    def entry(self) -> Filing:
        state, players = self.state, tuple(self.state.players.values())
        busy = state.organiser.locked or state.phase == "over"
        return Filing(state.id, players, state.opened_from, state.setup.options.private, busy)

    def listing(self) -> Listing:
        state, setup = self.state, self.state.setup
        names = [member.name for member in state.entrants()]
        changes = differences(PRESETS[setup.preset], setup.rules)
        return Listing(
            room=state.id,
            names=names[:_NAMES_LISTED],
            max_players=MOST_ENTRANTS,
            preset=setup.preset,
            changes={name: value for name, value in changes.items() if name != "goal"},
            phase=state.phase,
            locked=state.organiser.locked,
            tournament=True,
            players=len(names),
        )

    def has_seat(self, player: Person) -> bool:
        return self.state.phase != "over" and self._takes_part(player)

    def abandoned_for(self, now: float) -> float:
        people = filter(self._takes_part, self.state.players.values())
        return min(player.offline_for(now) for player in people)

    def may_give_way(self, now: float) -> bool:
        spared_for = ASLEEP_SECONDS if self.state.phase == "waiting" else _SPARED_SECONDS
        return self.state.phase == "over" or self.abandoned_for(now) >= spared_for

    def check_join(self, player: Person, request: Join, now: float) -> None:
        self._membership.check_join(player, request)

    def act(self, player: Person, action: Action, now: float) -> None:
        if (table := self._table_of(player)) is None:
            raise Refusal(Code.NOT_SEATED if self._board.heat else Code.NO_GAME)
        table.act(player, action, now)

    def handle(self, player: Person, request: RoomRequest | Join | Bell, now: float) -> None:
        if isinstance(request, requests.Say | requests.React | requests.StepAway | requests.Back):
            if table := self._table_of(player):
                table.handle(player, request, now)
            elif not isinstance(request, requests.Back):
                raise Refusal(Code.NO_GAME)
        elif isinstance(request, requests.Suggest):
            raise Refusal(Code.NOT_ALONE)
        elif not isinstance(request, requests.Ready):  # a table deals by itself
            self._read_clock(now)
            self._obey(player, request, now)
            self._board.changed()
            self._finish_step(now, tell=player)

    def connect(self, player: Person, now: float, *, was_offline: bool) -> None:
        state = self.state
        if player.id == state.founder:
            state.organiser.hand_over(player.id)
        self._board.forget(player)
        self._board.changed()
        self._finish_step(now, tell=player)
        if table := self._table_of(player):
            table.connect(player, now, was_offline=was_offline)

    def disconnect(self, player: Person, now: float) -> None:
        if table := self._table_of(player):
            table.disconnect(player, now)
        self._board.changed()
        self._finish_step(now)

    def restart_clocks(self, now: float) -> None:
        for player in self.state.players.values():
            player.offline_since = now
        for table in self._tables():
            table.restart_clocks(now)
        self.state.organiser.wake()
        self._stage = None
        self._finish_step(now)

    def close(self, now: float) -> None:
        self._membership.close(now)
        self._finish_step(now)

    def stop(self) -> None:
        self._alarm.cancel()
        for table in self._tables():
            table.stop()

    def resume(self, rooms: dict[int, tuple[RoomState, bytes]], used: float, now: float) -> None:
        """Goes on after a restart. A table that could not be read sits the heat out."""
        state = self.state
        if state.phase == "playing":
            state.seatings = [seating for seating in state.seatings if seating.key in rooms]
            saved, on_round = [rooms[one.key] for one in state.seatings], self._board.round_ended
            tables = [TableRoom(self._services, room, on_round, raw) for room, raw in saved]
            self._board.heat = Heat(self._services, state, tables, used)
        self.restart_clocks(now)

    def _obey(self, player: Person, request: RoomRequest | Join | Bell, now: float) -> None:
        if isinstance(request, Join):
            self._membership.join(player, request, now)
            return
        member = self.state.by_id[player.id]
        match request:
            case requests.Leave():
                self._membership.leave(member, Left("left"), now)
            case requests.Rename(name, before) if fold(before or member.name) == fold(member.name):
                player.count_chat(now)  # it is announced at their table, as a line of chat is
                self._membership.rename(member, name, now)
            case _:
                self._organising.obey(member, request, now)

    def _takes_part(self, player: Person) -> bool:
        return self.state.by_id[player.id].plays or player.id == self.state.organiser.id

    def _table_of(self, player: Person) -> TableRoom | None:
        return self._membership.table_of(self.state.by_id[player.id])

    def _tables(self) -> list[TableRoom]:
        return self._board.heat.tables if self._board.heat else []

    def _read_clock(self, now: float) -> None:
        """Advances the heat's clock, which stops for a pause, a failing disk, or all offline."""
        if heat := self._board.heat:
            stopped = self.state.paused_by is not None or self._services.outbox.paused
            attended = any(player.link for player in self.state.players.values())
            heat.read_clock(now, running=attended and not stopped)

    # What the tournament does by itself

    def _ring(self) -> None:
        self._services.sleep.check()
        if self._services.outbox.paused:  # the clocks restart once saving works again
            return
        now = self._services.clock.time()
        try:
            self._tick(now)
        except Exception:  # a fault here must not stop the heat's clock
            log.exception("a fault in %s", self.state)
            self._alarm.set(now + 10 * _TICK_SECONDS)

    def _tick(self, now: float) -> None:
        state, due = self.state, now + EARLY_SECONDS
        if state.organiser.idle_at <= due:
            state.organiser.go_idle()
        if state.expiry.step_at <= due:
            expired, under_way = state.expiry.step(), state.phase in ("playing", "between")
            if expired or (state.expiry.seconds >= _KEPT_SECONDS and not under_way):
                self._membership.close(now)
        self._finish_step(now, ticking=True)

    # The closing step

    def _finish_step(
        self, now: float, *, tell: Person | None = None, ticking: bool = False
    ) -> None:
        state, board = self.state, self._board
        if not state.players:
            self._alarm.cancel()
            self._services.directory.update(self)
            self._save(None)
            return
        self._review_heat(now)
        self._review_absences(now)
        organiser = state.organiser
        stage = state.phase, state.bell_at, state.paused_by, organiser.id, organiser.idle
        if stage != self._stage or not ticking:
            self._services.directory.update(self)
        self._save(msgspec.msgpack.encode(state))
        if stage != self._stage:
            self._stage = stage
            board.tell_all()
        elif tell and tell.id in state.players:
            board.tell(tell)
        if board.heat:
            board.heat.deal_what_is_due(now)
        if ticking:
            board.tick()
        self._alarm.set(min(now + self._seconds_to_tick(), organiser.idle_at, state.expiry.step_at))

    def _seconds_to_tick(self) -> float:
        if (heat := self._board.heat) and heat.is_running:
            return min(_TICK_SECONDS, heat.seconds_left + EARLY_SECONDS)
        return _TICK_SECONDS if self._board.is_behind else math.inf

    def _review_heat(self, now: float) -> None:
        if (heat := self._board.heat) is None:
            return
        self._read_clock(now)
        if not heat.seconds_left:
            heat.ring_bell()
        if heat.is_over:
            self._board.close_heat(now)
            log.info("heat %d of %s has ended", self.state.heat, self.state)

    def _review_absences(self, now: float) -> None:
        """Runs the idle and expiry clocks. An organiser cannot go idle while a heat runs."""
        state = self.state
        online = [p for p in state.players.values() if p.link and self._takes_part(p)]
        needed = state.phase in ("waiting", "between") or state.paused_by is not None
        absent = bool(online) and not state.players[state.organiser.id].link
        state.organiser.review(now, awaited=needed and absent)
        state.expiry.review(now, abandoned=not (online or self._services.solo))

    def _save(self, packed: bytes | None) -> None:
        if packed != self._saved:
            self._saved = packed
            self._services.store.save_tournament(self.state.key, packed)


def restore_all(services: Services, tables: list[tuple[RoomState, bytes]], now: float) -> None:
    """Resumes the saved tournaments. An unreadable one is left in the file, with its tables."""
    rooms = {room.key: (room, saved) for room, saved in tables}
    for key, saved, clock in services.store.load_tournaments():
        try:
            state = msgspec.msgpack.decode(saved, type=TournamentState)
            used = msgspec.msgpack.decode(clock, type=float) if clock else 0
        except (ValueError, RecursionError) as error:
            log.error("tournament #%d cannot be read and was left out: %.100r", key, error)
            continue
        for member in state.by_id.values():
            if member.inside:
                state.players[member.id] = services.roster.player(member.id, member.name, now)
        for id in (*state.by_id.keys() - state.players.keys(), *state.organiser.banned):
            services.roster.remember(id)  # their points or their ban wait for them
        RunningTournament(services, state).resume(rooms, used, now)
