"""Saving what has changed in a room, and telling of it in the order that clients rely on."""

import logging

from msgspec.structs import replace

from uno_server.engine import table_of
from uno_server.rooms.place import Services
from uno_server.rooms.room import views
from uno_server.rooms.room.audience import Audience
from uno_server.rooms.room.bot_seats import BotSeats
from uno_server.rooms.room.match import Move
from uno_server.rooms.room.state import RoomState, pack_room, pack_round

log = logging.getLogger(__name__)


class Publisher:
    """`saved` is the room as the file holds it. A `deadline` is when the turn timer runs out."""

    def __init__(
        self, services: Services, state: RoomState, bots: BotSeats, saved: bytes | None
    ) -> None:
        self.audience = Audience(state, services.outbox)
        self._state, self._bots = state, bots
        self._services, self._store = services, services.store
        self._saved, self._round_is_saved = saved, state.match.round is not None

    def publish_move(self, move: Move, deadline: float, now: float) -> None:
        """Saves and tells a move that changed nothing but the cards."""
        self._save_round()
        self._tell_move(move, deadline, now)

    def publish_room(self, move: Move | None, deadline: float, deal_at: float, now: float) -> None:
        state = self._state
        news = state.seats.take_news() + state.match.take_news()
        if (packed := pack_room(state)) != self._saved:
            self._saved = packed
            self._store.save_room(state.key, packed)
        if move or self._round_is_saved != (state.match.round is not None):
            self._save_round()
        self._record_finished()

        self._tell_departures()
        if move and not move.is_deal:
            self._tell_move(move, deadline, now)
        for message in news:
            self.audience.tell_all(message)
        self.audience.tell_room(deadline, deal_at, now, dealing=bool(move and move.is_deal))
        if move and move.is_deal:
            self._tell_move(move, deadline, now)

    def publish_closing(self) -> None:
        self._record_finished()
        if self._saved:
            self._saved = None
            self._store.delete_room(self._state.key)
        self._tell_departures()

    def start_over(self) -> None:
        """Saves the round again and makes the next step tell everything, in case a fault cut in."""
        self._save_round()
        self.audience.forget_all()

    def _record_finished(self) -> None:
        state = self._state
        if outcome := state.match.take_finished():
            listed_id = None if state.setup.options.private else state.id
            self._store.record(outcome.in_room(listed_id, state.setup.preset))
            if not outcome.abandoned:
                log.info("%s won in %s", " and ".join(outcome.winners) or "nobody", state)

    def _save_round(self) -> None:
        self._round_is_saved = self._state.match.round is not None
        self._store.save_round(self._state.key, pack_round(self._state.match))

    def _tell_move(self, move: Move, deadline: float, now: float) -> None:
        state, round = self._state, self._state.match.round
        assert round
        if move.shown and move.seat is not None:
            self._bots.show(move.seat, move.shown)
        turn_ms = views.milliseconds_until(deadline, now)
        table = table_of(round, state.match.move, move.events, turn_ms)
        if move.seat is not None and state.seats.taken[move.seat].is_covered:
            table = replace(table, by_bot=True)
        self.audience.tell_table(round, move, table, deadline)
        if remark := self._bots.watch(table, now):
            self.audience.say(remark)

    def _tell_departures(self) -> None:
        for player, why in self._state.seats.take_departures():
            self.audience.forget(player)
            self._services.see_off(player, why)
