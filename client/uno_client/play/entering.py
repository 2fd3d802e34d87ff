"""Creating and joining a room or a tournament on an open connection."""

from uno_client.errors import Disconnected
from uno_client.net.connection import Connection
from uno_client.options import Launch
from uno_client.play.outcomes import Entered, InLobby, NoSeat, NotEntered, Outcome, StillSeated
from uno_client.play.room_setup import over_remembered
from uno_protocol.labels import fold, looks_private
from uno_protocol.messages import Room
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Create, Join, ListRooms
from uno_protocol.tournaments import CreateTournament

_REFUSED_RULES = frozenset(
    {Code.UNKNOWN_PRESET, Code.BAD_SETTING, Code.TEAMS_WITH_PLACES, Code.TEAMS_WITH_KNOCKOUT}
)


async def create_room(connection: Connection, launch: Launch, wanted: Create) -> Entered:
    """Fills the gaps in `wanted` with the player's last choices, unless the server refuses them."""
    create, fallback = over_remembered(launch, wanted)
    try:
        return await _enter(connection, create)
    except Refusal as refusal:
        if refusal.code not in _REFUSED_RULES:
            raise
        return await _enter(connection, fallback)


async def create_tournament(connection: Connection, create: CreateTournament) -> Entered:
    """Ignores the remembered rules, as an evening's house rules may not suit a class."""
    return await _enter(connection, create)


async def join_room(connection: Connection, join: Join) -> Entered | NoSeat:
    try:
        return await _enter(connection, join)
    except Refusal as refusal:
        if join.watch or refusal.code not in (Code.GAME_RUNNING, Code.ROOM_FULL):
            raise
        return NoSeat(join.room, refusal, join.leave)


async def _enter_named_room(
    connection: Connection, launch: Launch, room: str, *, watch: bool
) -> Entered | NoSeat | StillSeated:
    """Joins the room, or else creates it. A player whose game is under way stays in that game."""
    state = connection.state
    if (place := state.place) and fold(place.room) == fold(room):
        only_watching = isinstance(place, Room) and place.you is None and not place.queued
        if watch or not only_watching:
            return Entered(place.room)
    try:
        join = Join(room, watch, leave=bool(place) and not state.committed)
        return await _join_or_create(connection, launch, join)
    except Refusal as refusal:
        if not state.committed or refusal.code not in (Code.ALREADY_IN_ROOM, Code.NO_SUCH_ROOM):
            raise
        return StillSeated(room)


async def _join_or_create(connection: Connection, launch: Launch, join: Join) -> Entered | NoSeat:
    try:
        return await join_room(connection, join)
    except Refusal as refusal:
        # A mistyped private id would be listed in the lobby, one guess away from the true one.
        if refusal.code != Code.NO_SUCH_ROOM or join.watch or looks_private(join.room):
            raise
    try:
        entered = await create_room(connection, launch, Create(join.room, leave=join.leave))
    except Refusal as clash:
        if clash.code != Code.ROOM_TAKEN:
            raise
        return await join_room(connection, join)  # a friend created it in the same moment
    return Entered(entered.room, created=True)


async def arrive(
    connection: Connection, launch: Launch, room: str | None = None, *, first_room: bool = False
) -> Outcome:
    """Takes a newly connected player to `room` or `--room`, to their kept seat, or to the lobby.

    `--room` is used up by the first server. With `first_room`, an empty server is given a room.
    """
    state = connection.state
    room, launch.room = room or launch.room, None
    try:
        if room:
            watch, launch.watch = launch.watch, False
            return await _enter_named_room(connection, launch, room, watch=watch)
        if state.place:
            return Entered(state.place.room)
        if first_room:
            await connection.ask(ListRooms())
            if state.lobby and not state.lobby.rooms:
                return await create_room(connection, launch, Create())
    except Refusal as refusal:
        return NotEntered(refusal)
    return InLobby()


async def _enter(connection: Connection, request: Create | CreateTournament | Join) -> Entered:
    state = connection.state
    state.moving = True
    try:
        await connection.ask(request)
    finally:
        state.moving = False
    if state.place is None:
        raise Disconnected("the room was gone as soon as it was entered")
    return Entered(state.place.room)
