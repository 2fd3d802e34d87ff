"""Creating and joining a place. The old one is given up only once the new one has said yes."""

from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Back, Create, Join, Leave
from uno_protocol.tournaments import CreateTournament
from uno_server.rooms.directory import Directory
from uno_server.rooms.person import Person
from uno_server.rooms.place import Services
from uno_server.rooms.rates import ROOMS_PER_ADDRESS, TOURNAMENTS_PER_ADDRESS
from uno_server.rooms.room.host import Host
from uno_server.rooms.room.room import RunningRoom
from uno_server.rooms.room.state import RoomState, Setup
from uno_server.rooms.tournament.organising import setup_for
from uno_server.rooms.tournament.state import TournamentState
from uno_server.rooms.tournament.tournament import RunningTournament

_GUESSES = (Code.NO_SUCH_ROOM, Code.ROOM_TAKEN)  # refusals that tell whether an id is in use
_LIMITS = {
    RunningRoom: (ROOMS_PER_ADDRESS, Code.TOO_MANY_OWN_ROOMS),
    RunningTournament: (TOURNAMENTS_PER_ADDRESS, Code.TOO_MANY_TOURNAMENTS),
}


class Entrance:
    def __init__(self, services: Services, directory: Directory) -> None:
        self._services, self._directory = services, directory

    def enter(self, player: Person, request: Create | CreateTournament | Join, now: float) -> None:
        assert player.link
        origin, inside = player.link.origin, self._directory.place_of(player)
        address = origin.address if origin else None
        if inside:
            inside.handle(player, Back(), now)  # any request is a sign of life
        if origin:
            origin.failures.spend(now, 0)
        try:
            if isinstance(request, Join):
                self._join(player, request, now)
            elif isinstance(request, Create):
                self._open_room(player, request, address, now)
            else:
                self._open_tournament(player, request, address, now)
        except Refusal as refusal:
            if origin and refusal.code in _GUESSES:
                origin.failures.spend(now)
            raise

    def _join(self, player: Person, request: Join, now: float) -> None:
        inside, place = self._directory.place_of(player), self._directory.find(request.room)
        by_old_id = isinstance(inside, RunningRoom) and inside.was_called(request.room, player)
        if by_old_id and not (place and request.leave):
            assert inside
            if inside.has_seat(player):
                return
            place = inside
        if place is None or place is not inside:
            self._check_free(player, request)
        place = place or self._renamed_room(player, request.room)
        player.check_can_play(place.features)
        place.check_join(player, request, now)
        if place is not inside:
            self._leave(player, now)
        place.handle(player, request, now)

    def _renamed_room(self, player: Person, id: str) -> RunningRoom:
        for place in self._directory:
            if isinstance(place, RunningRoom) and place.was_called(id, player):
                return place
        raise Refusal(Code.NO_SUCH_ROOM)

    def _open_room(self, host: Person, request: Create, address: str | None, now: float) -> None:
        self._check_free(host, request)
        setup = Setup().after(request)
        host.check_can_play(setup.rules.features)
        id = self._directory.new_id(request.room, private=setup.options.private)
        if address:
            self._make_space(RunningRoom, address, now)
        self._leave(host, now)
        state = RoomState(self._services.store.new_key(), id, address, setup, Host(host.id))
        RunningRoom(self._services, state).handle(host, Join(id), now)

    def _open_tournament(
        self, organiser: Person, request: CreateTournament, address: str | None, now: float
    ) -> None:
        self._check_free(organiser, request)
        setup = setup_for(request)
        organiser.check_can_play(("tournament", *setup.rules.features))
        id = self._directory.new_id(request.room, private=setup.options.private)
        if address:
            self._make_space(RunningTournament, address, now)
        self._leave(organiser, now)
        state = TournamentState(
            self._services.store.new_key(),
            id,
            address,
            setup,
            request.heats,
            request.heat_seconds,
            request.table_size,
            Host(organiser.id),
            founder=organiser.id,
        )
        RunningTournament(self._services, state).handle(organiser, Join(id, watch=True), now)

    def _leave(self, player: Person, now: float) -> None:
        if inside := self._directory.place_of(player):
            inside.handle(player, Leave(), now)

    def _check_free(self, player: Person, request: Create | CreateTournament | Join) -> None:
        inside = self._directory.place_of(player)
        if inside and inside.has_seat(player) and not request.leave:
            raise Refusal(Code.ALREADY_IN_ROOM)

    def _make_space(
        self, kind: type[RunningRoom | RunningTournament], address: str, now: float
    ) -> None:
        """At an address's limit, closes its longest-abandoned place of that kind, or refuses."""
        limit, code = _LIMITS[kind]
        opened = [one for one in self._directory.opened_from(address) if isinstance(one, kind)]
        if len(opened) < limit:
            return
        spare = [one for one in opened if one.may_give_way(now)]
        if not spare:
            raise Refusal(code, limit=limit)
        max(spare, key=lambda one: one.abandoned_for(now)).close(now)
