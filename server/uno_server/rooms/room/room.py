"""A running room. Its state changes on a request, a connection, a disconnection or its alarm.

Each of those ends in `_finish_step`, which publishes the state and works out from it when to wake.
On waking it works out again what is due, so an old alarm cannot move for a player who is back.
"""

import logging
import math
from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import TypeAlias

from uno_protocol import requests
from uno_protocol.labels import checked_chat, checked_name, fold
from uno_protocol.messages import Chat, Left, Listing, Reaction, Refused
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Action, Join, RoomRequest
from uno_server.rooms.clock import EARLY_SECONDS, Alarm
from uno_server.rooms.person import ASLEEP_SECONDS, Person
from uno_server.rooms.place import Filing, Services
from uno_server.rooms.room import bot_seats, dealing, host_commands, joining, views
from uno_server.rooms.room.match import Move
from uno_server.rooms.room.publisher import Publisher
from uno_server.rooms.room.state import RoomState
from uno_server.rooms.room.timers import TurnTimer, place_lapses_at

log = logging.getLogger(__name__)

_SECONDS_AFTER_FAULT = 5

Duty: TypeAlias = Callable[[float], None]


class RunningRoom:
    def __init__(self, services: Services, state: RoomState, saved: bytes | None = None) -> None:
        """`saved` is the room as the file holds it, if it was restored from there."""
        self.state = state
        self._services = services
        self._timer = TurnTimer(state.setup.options.turn_seconds, services.clock.time())
        self._countdown = dealing.Countdown()
        self._bots = bot_seats.BotSeats(state, services.rng)
        self._publisher = Publisher(services, state, self._bots, saved)
        self._present: list[Person] = []  # as of the latest whole step
        self._attended = saved is None
        self._after_fault = False
        self._alarm = Alarm(services.clock, self._ring)

    @property
    def features(self) -> Sequence[str]:
        return self.state.setup.rules.features

    @property
    def under_way(self) -> bool:
        return self.state.match.under_way

    def entry(self) -> Filing:
        return views.entry(self.state)

    def listing(self) -> Listing:
        return views.listing(self.state)

    def has_seat(self, player: Person) -> bool:
        return self.state.seats.number_of(player.id) is not None

    def was_called(self, id: str, player: Person) -> bool:
        """Whether the room used to have this id. Always false for a stranger."""
        host = self.state.host
        own = player.id in self.state.seats.players or player.id in host.expected
        return own and fold(id) in host.former_ids

    def abandoned_for(self, now: float) -> float:
        return min(player.offline_for(now) for player in self.state.seats.people())

    def may_give_way(self, now: float) -> bool:
        return self.abandoned_for(now) >= ASLEEP_SECONDS

    def check_join(self, player: Person, request: Join, now: float) -> None:
        joining.place_for(self.state, player, request, now)

    def act(self, player: Person, action: Action, now: float) -> None:
        seats = self.state.seats
        seat = _seated(seats.number_of(player.id))
        returned = self._hear_from(player, seat, now)
        try:
            self._apply(seat, action, now, by_person=True)
            self._timer.forgive(player)
        finally:
            self._finish_step(now, only_cards=not returned)

    def handle(self, player: Person, request: RoomRequest | Join, now: float) -> None:
        if (seat := self.state.seats.number_of(player.id)) is not None:
            self._hear_from(player, seat, now)
        try:
            self._obey(player, seat, request, now)
        finally:
            self._finish_step(now)

    def connect(self, player: Person, now: float, *, was_offline: bool) -> None:
        self._publisher.audience.forget(player)
        if was_offline and self.state.person_on_turn() is player:
            self._timer.reconnected_on_turn(now)
        if (seat := self.state.seats.number_of(player.id)) is not None:
            self._hear_from(player, seat, now)
        self._finish_step(now)

    def disconnect(self, player: Person, now: float) -> None:
        self._finish_step(now)

    def restart_clocks(self, now: float) -> None:
        self.state.seats.restart_absences(now)
        self._timer.start_after_sleep(now)
        self._bots.drop_plans()
        self.state.host.wake()
        self._finish_step(now)

    def close(self, now: float) -> None:
        joining.close(self.state)
        self._finish_step(now)

    def stop(self) -> None:
        self._alarm.cancel()

    def _hear_from(self, player: Person, seat: int, now: float) -> bool:
        """Takes the seat back from a bot and wakes an idle host. Returns whether it did either."""
        state = self.state
        was_away, was_idle = state.seats.taken[seat].away, False
        if player.id == state.host.id:
            was_idle = state.host.idle
            state.host.wake()
        if was_away:
            state.seats.set_away(seat, False)
            self._timer.forgive(player)
            if seat == state.match.turn:
                self._timer.taken_back_on_turn(now)
        return was_away or was_idle

    def _obey(
        self, player: Person, seat: int | None, request: RoomRequest | Join, now: float
    ) -> None:
        state = self.state
        match request:
            case Join():
                joining.join(state, player, request, now)
            case requests.Leave():
                joining.leave(state, player, Left("left"))
            case requests.Say(text):
                self._say(player, Chat(state.seats.name_of(player), checked_chat(text), seat), now)
            case requests.React(phrase):
                self._say(player, Reaction(state.seats.name_of(player), phrase, seat), now)
            case requests.Rename(name, before):
                if before is not None and state.seats.person_named(before) is not player:
                    raise Refusal(Code.NO_SUCH_SEAT)
                player.count_chat(now)  # it is announced, as a line of chat is
                self._rename(player, checked_name(name))
            case requests.Pause(paused):
                own_seat = state.seats.taken[_seated(seat)]
                state.match.pause(own_seat, state.host.id) if paused else state.match.resume()
            case requests.Ready(ready):
                _seated(seat)
                if state.match.phase == "playing":
                    raise Refusal(Code.GAME_RUNNING)
                state.seats.set_ready(player, ready)
            case requests.Suggest():
                self._services.outbox.tell(player, self._bots.suggestion(_seated(seat)))
            case requests.StepAway():
                state.seats.set_away(_seated(seat), True)
            case requests.Back():
                pass  # `_hear_from` has given the seat back
            case _:
                mover = state.person_on_turn()
                host_commands.obey(self._services, state, player, request, now)
                self._restart_turn_if_not(mover, now)

    def _restart_turn_if_not(self, mover: Person | None, now: float) -> None:
        """Someone who is given the seat on turn gets a whole turn's time."""
        if self.state.person_on_turn() is not mover:
            self._timer.start(now)

    def _rename(self, player: Person, name: str) -> None:
        self.state.seats.rename(player, name)
        self.state.match.rename(player.id, name)

    def _say(self, player: Person, saying: Chat | Reaction, now: float) -> None:
        player.count_chat(now)
        self._publisher.audience.say(saying)

    def _apply(
        self, seat: int, action: Action, now: float, *, by_person: bool, timed_out: bool = False
    ) -> None:
        match = self.state.match
        match.act(self.state.seats.taken, seat, action, by_person, timed_out)
        if match.move != action.move:  # a call or a catch is no move
            self._timer.start(now)

    # What the room does by itself

    def _duties(self) -> dict[Duty, float]:
        """Maps each thing that the room does by itself to when it is due. Infinity is never."""
        on_turn = self.state.person_on_turn()
        return {
            self._move_a_bot: self._bots.due_at,
            self._let_a_bot_step_in: self._timer.bot_steps_in_at(on_turn),
            self._time_out: self._timer.ends_at(on_turn),
            **self._own_duties(),
        }

    def _own_duties(self) -> dict[Duty, float]:
        """The duties that a tournament's table does not have."""
        return {
            self._free_a_place: min(map(place_lapses_at, self._may_lapse()), default=math.inf),
            self._deal: self._countdown.ends_at,
            self._offer_the_hosts_role: self.state.host.idle_at,
            self._age: self.state.expiry.step_at,
        }

    def _may_lapse(self) -> list[Person]:
        """The people who lose their place if they stay offline."""
        seats = self.state.seats
        keeps_seats = self.state.match.under_way or self._services.solo
        return seats.watching() if keeps_seats else [*seats.players.values()]

    def _tick(self, now: float) -> None:
        if self._after_fault:
            self._finish_step(now)
            return
        duty, due_at = min(self._duties().items(), key=itemgetter(1))
        if due_at <= now + EARLY_SECONDS:
            duty(now)
        else:
            self._alarm.set(due_at)

    def _free_a_place(self, now: float) -> None:
        longest_gone = min(self._may_lapse(), key=place_lapses_at)
        joining.leave(self.state, longest_gone, Left("left", "expired"))
        self._finish_step(now)

    def _deal(self, now: float) -> None:
        dealing.deal(self.state, self._services.rng, dealing.left_out(self.state))
        self._finish_step(now)

    def _move_a_bot(self, now: float) -> None:
        plan = self._bots.next_plan()
        self._apply(plan.seat, plan.action, now, by_person=False)
        self._finish_step(now, only_cards=True)

    def _let_a_bot_step_in(self, now: float) -> None:
        self.state.seats.set_away(_seated(self.state.match.turn), True)
        self._finish_step(now)

    def _time_out(self, now: float) -> None:
        match, player = self.state.match, self.state.person_on_turn()
        assert match.round and player
        round, seat, first = match.round, match.round.turn, True
        # The timeout also plays or keeps a drawn card, and names the colour after a Flip.
        while first or (match.turn == seat and (round.drawn or round.naming)):
            action = bot_seats.harmless_move(round, match.move, self._services.rng)
            self._apply(seat, action, now, by_person=False, timed_out=first)
            first = False
            self._finish_step(now)
        if self._timer.count_timeout(player):
            self.state.seats.set_away(seat, True)
            self._finish_step(now)

    def _offer_the_hosts_role(self, now: float) -> None:
        self.state.host.go_idle()
        self._finish_step(now)

    def _age(self, now: float) -> None:
        if self.state.expiry.step():
            joining.close(self.state)
        self._finish_step(now)

    def _ring(self) -> None:
        self._services.sleep.check()
        if self._services.outbox.paused:  # every room's clocks restart once saving works again
            return
        now = self._services.clock.time()
        try:
            self._tick(now)
        except Exception:
            self._survive_fault(now)

    def _survive_fault(self, now: float) -> None:
        """Logs the fault and tries again later, so that neither this room nor another stops."""
        log.exception("a fault in %s", self.state)
        self._after_fault = True
        self._bots.drop_plans()
        self._alarm.set(now + _SECONDS_AFTER_FAULT)

    # The closing step

    def _finish_step(self, now: float, *, only_cards: bool = False) -> None:
        """Publishes the step. `only_cards` says that it changed nothing but the round."""
        state = self.state
        try:
            move = state.match.take_move()
            if self._after_fault:
                self._after_fault = only_cards = False
                self._publisher.start_over()
            if move and only_cards and state.match.phase == "playing" and not state.host.idle:
                self._step_in_round(move, now)
            else:
                self._whole_step(move, now)
        except Exception:
            self._survive_fault(now)

    def _step_in_round(self, move: Move, now: float) -> None:
        """A shortcut for a move in mid-round, after which only a turn's duties can fall due."""
        state, timer, on_turn = self.state, self._timer, self.state.person_on_turn()
        deadline = timer.ends_at(on_turn)
        state.host.review(now, awaited=dealing.waits_for_host(state, self._present, on_turn))
        self._publisher.publish_move(move, deadline, now)
        self._bots.make_plans(now)
        self._alarm.set(
            min(deadline, timer.bot_steps_in_at(on_turn), self._bots.due_at, state.host.idle_at)
        )

    def _whole_step(self, move: Move | None, now: float) -> None:
        state = self.state
        if self._is_gone():
            self.stop()
            self._file()
            self._publisher.publish_closing()
            return
        self._present, on_turn = state.seats.present(), state.person_on_turn()
        state.host.review(now, awaited=dealing.waits_for_host(state, self._present, on_turn))
        self._review_clocks(now, is_deal=bool(move and move.is_deal))
        state.match.fit(state.setup.rules, state.seats.taken)
        self._file()
        deal_at = self._countdown.ends_at if self._countdown.ends_at > now else math.inf
        self._publisher.publish_room(move, self._timer.ends_at(on_turn), deal_at, now)
        if self._timer.running:
            self._bots.make_plans(now)
        self._alarm.set(min(self._duties().values()))
        if state.match.phase != "playing":
            self._prepare_next_round(now)

    def _is_gone(self) -> bool:
        return not self.state.seats.players

    def _file(self) -> None:
        self._services.directory.update(self)

    def _review_clocks(self, now: float, *, is_deal: bool) -> None:
        state, timer = self.state, self._timer
        timer.keep_only(state.seats.players.values())
        timer.set_length(state.setup.options.turn_seconds, now)
        attended = bool(self._present) and not self._services.outbox.paused
        if attended and not self._attended:
            timer.start_after_outage(now)
        elif is_deal:
            timer.start(now)
        self._attended = attended
        if attended and state.match.paused_by is None:
            timer.resume(now)
        else:
            timer.pause(now)
            self._bots.drop_plans()
        self._bots.review()
        self._countdown.review(state, now, running=timer.running)
        online = any(player.link for player in state.seats.people())
        state.expiry.review(now, abandoned=not (online or self._services.solo))

    def _prepare_next_round(self, now: float) -> None:
        """Seats the queued watchers who are online, or else deals if the countdown is over."""
        state, seats = self.state, self.state.seats
        if queue := [one for one in seats.watching() if one.link and seats.is_queued(one)]:
            for player in queue:
                try:
                    joining.join(state, player, Join(state.id), now)
                except Refusal as refusal:
                    self._services.outbox.tell(player, Refused.of(refusal))
                    seats.watch(player, queued=False)
            self._finish_step(now)
        elif self._countdown.ends_at <= now:
            self._deal(now)


def _seated(seat: int | None) -> int:
    if seat is None:
        raise Refusal(Code.NOT_SEATED)
    return seat
