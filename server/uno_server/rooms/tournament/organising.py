"""What the organiser may do."""

import logging

from msgspec.structs import replace

from uno_protocol import requests
from uno_protocol.messages import Left
from uno_protocol.refusals import Code, Refusal
from uno_protocol.settings import Options
from uno_protocol.tournaments import DEFAULT_SCORING, DEFAULT_TURN_SECONDS, Bell, CreateTournament
from uno_server import engine
from uno_server.rooms.place import Services
from uno_server.rooms.room.state import Setup
from uno_server.rooms.tournament import seating
from uno_server.rooms.tournament.board import Board
from uno_server.rooms.tournament.heat import Heat
from uno_server.rooms.tournament.membership import Membership
from uno_server.rooms.tournament.state import Member, TournamentState

log = logging.getLogger(__name__)


def setup_for(request: CreateTournament) -> Setup:
    """Returns the setup that the request asks for, or refuses one that no table could play by."""
    setup = Setup(options=Options(turn_seconds=DEFAULT_TURN_SECONDS))
    changes = requests.Configure(request.preset or setup.preset, request.rules, request.options)
    return _changed(setup, changes, request.table_size)


def _changed(setup: Setup, request: requests.Configure, table_size: int) -> Setup:
    defaults = {"scoring": DEFAULT_SCORING} if request.preset else {}
    # The bell ends a table's play, but rounds score as in a match.
    rules = {**defaults, **(request.rules or {}), "goal": "points"}
    if rules.get("teams"):
        raise Refusal(Code.BAD_SETTING, detail="a tournament has no teams")
    setup = setup.after(replace(request, rules=rules))
    engine.check_rules(setup.rules, table_size + 1)
    return setup


class Organising:
    def __init__(
        self, services: Services, state: TournamentState, board: Board, membership: Membership
    ) -> None:
        self._services, self._state, self._board = services, state, board
        self._membership = membership

    def obey(self, member: Member, request: object, now: float) -> None:
        """Carries out an organiser's request. A player may ask for an idle one, and takes over."""
        state, organiser, heir = self._state, self._state.organiser, member
        if member.id != organiser.id and not (organiser.idle and member.plays):
            raise Refusal(Code.NOT_HOST)
        match request:
            case requests.Start():
                self._start()
            case requests.Pause(paused):
                self._pause(member.name if paused else None, now)
            case Bell():
                self._heat().ring_bell()
            case requests.End():
                self._end(now)
            case requests.Remove(name):
                self._remove(self._no_organiser(name, member), now)
            case requests.Rename(name, str(before)):
                self._membership.rename(state.named(before), name, now)
            case requests.GiveSeat(name, to):
                owner = self._no_organiser(name, member)
                self._membership.give_seat(owner, state.named(to), member, now)
            case requests.Lock(locked):
                organiser.lock(locked)
            case requests.Configure():
                self._configure(request)
            case requests.MakeHost(name):
                if not (heir := state.named(name)).inside:
                    raise Refusal(Code.NO_SUCH_SEAT)
                if member.id == state.founder:
                    state.founder = heir.id
            case requests.TakeHost():
                pass
            case _:
                raise Refusal(Code.NO_GAME if state.phase != "playing" else Code.GAME_RUNNING)
        organiser.hand_over(heir.id)

    def _heat(self) -> Heat:
        if self._board.heat is None:
            raise Refusal(Code.NO_GAME)
        return self._board.heat

    def _start(self) -> None:
        state, rng = self._state, self._services.rng
        if state.phase in ("playing", "over"):
            raise Refusal(Code.GAME_RUNNING if state.phase == "playing" else Code.NO_GAME)
        players = [member.number for member in state.entrants() if not self._has_gone(member)]
        if len(players) < 2:
            raise Refusal(Code.TOO_FEW_PLAYERS)
        if len(state.scored) + 1 == state.heats:
            hauls = state.ranking()
            groups = seating.by_rank({n: hauls[n].rank for n in players}, state.table_size, rng)
        else:
            met = [[seat.member for seat in t] for heat in state.scored for t in heat.tables]
            groups = seating.apart(players, met, state.table_size, rng)
        self._board.heat = Heat.open(self._services, state, groups, self._board.round_ended)
        log.info("heat %d of %s has begun, with %d players", state.heat, state, len(players))

    def _has_gone(self, member: Member) -> bool:
        """Whether they are offline and made no move in their last heat, unlike a dozing phone."""
        awards = [
            award for heat in self._state.scored if (award := heat.by_member.get(member.number))
        ]
        return bool(awards) and not (awards[-1].seat.moved or self._state.is_online(member))

    def _pause(self, by: str | None, now: float) -> None:
        for table in self._heat().tables:
            table.set_paused(by, now)
        self._state.paused_by = by

    def _end(self, now: float) -> None:
        state = self._state
        if state.phase == "over":
            raise Refusal(Code.NO_GAME)
        if state.phase == "waiting":
            self._membership.close(now)
            return
        self._board.close_heat(now)
        state.phase = "over"
        log.info("%s was ended by its organiser", state)

    def _no_organiser(self, name: str, by: Member) -> Member:
        """Finds the member to put out. A stand-in must not keep the organiser from returning."""
        if (member := self._state.named(name)) is by:
            raise Refusal(Code.NO_SUCH_SEAT)
        if member.id in (self._state.organiser.id, self._state.founder):
            raise Refusal(Code.WAS_HOST)
        return member

    def _remove(self, member: Member, now: float) -> None:
        state = self._state
        state.organiser.ban(member.id)
        self._membership.leave(member, Left("removed"), now)
        state.strike_off(member)

    def _configure(self, request: requests.Configure) -> None:
        state = self._state
        if state.phase == "playing":
            raise Refusal(Code.GAME_RUNNING)
        setup = _changed(state.setup, request, state.table_size)
        if setup.options.private != state.setup.options.private:
            raise Refusal(Code.BAD_SETTING, detail="a tournament keeps its id")
        features = setup.rules.features
        names = [m.name for m in state.entrants() if not state.players[m.id].can_play(features)]
        if names:
            raise Refusal(Code.NEEDS_UPDATE, names=", ".join(names))
        state.setup = setup
