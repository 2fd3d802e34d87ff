"""Coming into a tournament and going out of it, and the seat at a table that goes with each."""

import logging

from uno_protocol.labels import checked_name
from uno_protocol.messages import Left
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Join
from uno_protocol.tournaments import MOST_ENTRANTS
from uno_server.rooms.person import Person
from uno_server.rooms.place import Services
from uno_server.rooms.room.table_room import TableRoom
from uno_server.rooms.tournament.board import Board
from uno_server.rooms.tournament.state import Member, TournamentState

log = logging.getLogger(__name__)

_MOST_WATCHERS = 100


class Membership:
    def __init__(self, services: Services, state: TournamentState, board: Board) -> None:
        self._services, self._state, self._board = services, state, board

    def table_of(self, member: Member) -> TableRoom | None:
        heat = self._board.heat
        return heat.table_of(member) if heat and member.plays else None

    def check_join(self, player: Person, request: Join) -> None:
        state, member = self._state, self._state.by_id.get(player.id)
        state.organiser.check_welcome(player.id, has_seat=member is not None)
        if self._would_play(request):
            ranked = sum(other.is_ranked for other in state.by_id.values())
            if ranked >= MOST_ENTRANTS and not (member and member.is_ranked):
                raise Refusal(Code.TOURNAMENT_FULL, limit=MOST_ENTRANTS)
        elif player.id not in state.players:
            watching = sum(map(state.is_online, self._watchers()))
            if watching >= _MOST_WATCHERS:
                raise Refusal(Code.TOO_MANY_SPECTATORS, limit=_MOST_WATCHERS)

    def join(self, player: Person, request: Join, now: float) -> None:
        """Admits the player. For one already inside, switches between playing and watching."""
        self.check_join(player, request)
        state, watchers = self._state, self._watchers()
        if len(watchers) >= _MOST_WATCHERS:
            oldest = max(watchers, key=lambda other: state.players[other.id].offline_for(now))
            if not state.is_online(oldest):
                self.leave(oldest, Left("left", "newcomer"), now)
        member = state.admit(player)
        before = self.table_of(member)
        if state.phase != "over":
            member.plays = self._would_play(request)
        log.info("%s %s %s", member.name, "joined" if member.plays else "is watching", state)
        table = self.table_of(member)
        if before and not table:
            before.release(player, now)
        elif table and not before:
            self._tell_first(player)
            table.take_back(player, now)
            table.rename(player, member.name, now)

    def leave(self, member: Member, why: Left, now: float) -> None:
        state = self._state
        verb = "was removed from" if why.reason == "removed" else "left"
        log.info("%s %s %s", member.name, verb, state)
        if player := state.players.get(member.id):
            if table := self.table_of(member):
                table.release(player, now)
            self._see_off(player, why)
        state.let_go(member)
        staying = [id for id in (state.founder, state.organiser.id) if id in state.players]
        heirs = staying or [
            m.id for m in sorted(state.entrants(), key=state.is_online, reverse=True)
        ]
        if not heirs:
            self.close(now)
        elif member.id in (state.founder, state.organiser.id):
            state.founder = heirs[0]
            state.organiser.hand_over(heirs[0])

    def rename(self, member: Member, wanted: str, now: float) -> None:
        name, player = checked_name(wanted), self._state.players.get(member.id)
        if self._state.free_name(name, member.id) != name:
            raise Refusal(Code.NAME_TAKEN)
        if player and (table := self.table_of(member)):
            table.rename(player, name, now)
        member.name = name
        if player:
            player.name = name
            self._tell_first(player)

    def give_seat(self, member: Member, taker: Member, by: Member, now: float) -> None:
        """The taker gets the member's name, points and seat, and gives up their own."""
        state = self._state
        if member is taker or not (member.plays and member.inside and taker.inside):
            raise Refusal(Code.NO_SUCH_SEAT)
        if state.is_online(member):
            raise Refusal(Code.NOT_OFFLINE)
        log.info("%s was given the seat of %s in %s", taker.name, member.name, state)
        sleeper, player = state.players[member.id], state.players[taker.id]
        table, own_table = self.table_of(member), self.table_of(taker)
        if own_table and own_table is not table:
            own_table.release(player, now)
        state.hand_over(member, taker)
        self._see_off(sleeper, Left("left", "given"))
        self._tell_first(player)
        if table:
            table.give_seat(sleeper, player, by.name, now)

    def close(self, now: float) -> None:
        self._board.close_heat(now)
        for player in self._state.players.values():
            self._see_off(player, Left("closed"))
        self._state.players.clear()
        log.info("%s closed", self._state)

    def _would_play(self, request: Join) -> bool:
        return (request.queue or not request.watch) and self._state.phase != "over"

    def _watchers(self) -> list[Member]:
        organisers = (self._state.organiser.id, self._state.founder)
        inside = (member for member in self._state.by_id.values() if member.inside)
        return [member for member in inside if not member.plays and member.id not in organisers]

    def _tell_first(self, player: Person) -> None:
        """Tells the player at once: a client must know its table before that table speaks."""
        self._board.changed()
        self._board.tell(player)

    def _see_off(self, player: Person, why: Left) -> None:
        self._board.forget(player)
        self._services.see_off(player, why)
