"""Creating and joining a room on an open connection."""

from uno_client.errors import Disconnected
from uno_client.net.connection import Connection
from uno_client.options import Launch
from uno_client.play.outcomes import Entered, InLobby, NoSeat, NotEntered, Outcome, StillSeated
from uno_client.play.room_setup import over_remembered
from uno_protocol.labels import fold
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Create, Join, Leave, ListRooms

_REFUSED_RULES = frozenset({Code.UNKNOWN_PRESET, Code.BAD_SETTING, Code.TEAMS_WITH_PLACES})


async def create_room(connection: Connection, launch: Launch, wanted: Create) -> Entered:
    """What `wanted` leaves out is as the player last chose it, if the server will take that."""
    create, fallback = over_remembered(launch, wanted)
    try:
        await connection.ask(create)
    except Refusal as refusal:
        if refusal.code not in _REFUSED_RULES:
            raise
        await connection.ask(fallback)
    return _entered(connection)


async def join_room(connection: Connection, join: Join) -> Entered | NoSeat:
    try:
        await connection.ask(join)
    except Refusal as refusal:
        if join.watch or refusal.code not in (Code.GAME_RUNNING, Code.ROOM_FULL):
            raise
        return NoSeat(join.room, refusal)
    return _entered(connection)


async def enter_room(
    connection: Connection, launch: Launch, room: str, *, watch: bool
) -> Entered | NoSeat | StillSeated:
    """Joins the room, or else creates it. Only a seat in a running game goes before it."""
    if current := connection.state.room:
        if fold(current.room) == fold(room):
            return Entered(current.room)
        if connection.state.in_game:
            return StillSeated(room)
        await connection.ask(Leave())
    try:
        return await join_room(connection, Join(room, watch))
    except Refusal as refusal:
        if refusal.code != Code.NO_SUCH_ROOM or watch:
            raise
    try:
        entered = await create_room(connection, launch, Create(room))
    except Refusal as clash:
        if clash.code != Code.ROOM_TAKEN:
            raise
        return await join_room(connection, Join(room))  # a friend created it in the same moment
    return Entered(entered.room, created=True)


async def arrive(
    connection: Connection, launch: Launch, room: str | None = None, *, first_room: bool = False
) -> Outcome:
    """`--room` is for the first server that is reached. `first_room`: make one if none exists."""
    state = connection.state
    room, launch.room = room or launch.room, None
    try:
        if room:
            watch, launch.watch = launch.watch, False
            return await enter_room(connection, launch, room, watch=watch)
        if state.room:
            return Entered(state.room.room)
        if first_room:
            await connection.ask(ListRooms())
            if state.lobby and not state.lobby.rooms:
                return await create_room(connection, launch, Create())
    except Refusal as refusal:
        return NotEntered(refusal)
    return InLobby()


def _entered(connection: Connection) -> Entered:
    if connection.state.room is None:
        raise Disconnected("the room was gone as soon as it was entered")
    return Entered(connection.state.room.room)
