"""Creating and joining a room on an open connection. Nothing here reads or writes a file."""

from msgspec.structs import replace

from uno_client.errors import Disconnected
from uno_client.net.connection import Connection
from uno_client.play.outcomes import Entered, NoSeat, StillSeated
from uno_protocol.labels import fold
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Create, Join, Leave

_REFUSED_RULES = frozenset({Code.UNKNOWN_PRESET, Code.BAD_SETTING, Code.TEAMS_WITH_PLACES})


async def create_room(
    connection: Connection, create: Create, fallback: Create | None = None
) -> Entered:
    """`fallback` is asked for instead if the server will not take the rules in `create`."""
    try:
        await connection.ask(create)
    except Refusal as refusal:
        if fallback is None or refusal.code not in _REFUSED_RULES:
            raise
        await connection.ask(replace(fallback, room=create.room))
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
    connection: Connection,
    room: str,
    *,
    watch: bool = False,
    create: Create | None = None,
    fallback: Create | None = None,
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
        entered = await create_room(connection, replace(create or Create(), room=room), fallback)
    except Refusal as clash:
        if clash.code != Code.ROOM_TAKEN:
            raise
        return await join_room(connection, Join(room))  # a friend created it in the same moment
    return Entered(entered.room, created=True)


def _entered(connection: Connection) -> Entered:
    if connection.state.room is None:
        raise Disconnected("the room was gone as soon as it was entered")
    return Entered(connection.state.room.room)
