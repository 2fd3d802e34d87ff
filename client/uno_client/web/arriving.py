"""Getting a guest into a room, by the page's address or by a tap. A refusal becomes a question."""

import asyncio
import contextlib

from msgspec.structs import replace

from uno_client.errors import ClientError
from uno_client.play.entering import create_room, create_tournament, join_room
from uno_client.play.leaving import give_up_seat
from uno_client.play.outcomes import NoSeat
from uno_client.text.errors import refusal_text
from uno_client.text.i18n import _, speaking
from uno_client.text.narration import narrate_left
from uno_client.text.safe import safe
from uno_client.web.cookie import TabMemory
from uno_client.web.guest import Doorstep, EntryRequest, Guest, Overlay
from uno_protocol.labels import fold, looks_private
from uno_protocol.messages import Left
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Create, Join, ListRooms

WAITING_SECONDS = 3.0  # between a watching page's tries
_Ways = dict[str, tuple[str, EntryRequest]]


async def arrive(guest: Guest, memory: TabMemory, *, asked: bool) -> None:
    """Acts on the page's address, once the server has put the guest back where they were.

    `asked` means that a person has just opened it. A page that only reconnects joins nothing.
    """
    guest.recall(memory, reopen=not asked)
    wanted, outside = guest.address.room, not (guest.room_id or guest.farewell)
    if wanted and (asked or (guest.watching and outside)):
        with contextlib.suppress(ClientError):  # the line broke, and `ended` will say so
            await _open_address(guest, wanted)
    elif wanted and outside and memory.room:  # a server that has restarted no longer knows why
        guest.farewell = narrate_left(Left("closed"))
    elif wanted and outside:  # an old tab, or a step back in the browser's history
        ways: _Ways = {
            "join": (_("Sit down and play"), Join(wanted)),
            "watch": (_("Just watch"), Join(wanted, watch=True)),
        }
        guest.doorstep = Doorstep(wanted, _("You are not in this room."), ways)
        guest.dialog = Overlay.DOORSTEP
    if not guest.room_id:
        guest.connection.try_send(ListRooms(follow=True))


async def _open_address(guest: Guest, room: str) -> None:
    if fold(room) == fold(guest.room_id or ""):
        return
    await enter(guest, Join(room, watch=guest.address.look))
    if guest.watching and guest.doorstep and not guest.seat_was_given:
        await give_up_seat(guest.connection)
        guest.awaited, guest.dialog = room, None


async def enter(guest: Guest, entry: EntryRequest) -> None:
    """Joins or creates, or shows why not. Raises `Refusal` only for a new room with no id."""
    if guest.watching:
        if not isinstance(entry, Join):
            return
        entry = Join(entry.room, watch=True)
    guest.doorstep = await _ask_to_enter(guest, entry)
    guest.dialog = Overlay.DOORSTEP if guest.doorstep else None


async def wait_for_room(guest: Guest) -> None:
    """Keeps trying to watch the awaited room, since a TV has nobody to press Try again."""
    while True:
        await asyncio.sleep(WAITING_SECONDS)
        if guest.awaited:
            with speaking(guest.language), contextlib.suppress(ClientError):
                guest.doorstep = await _ask_to_enter(guest, Join(guest.awaited, watch=True))
            guest.changed.set()


async def _ask_to_enter(guest: Guest, entry: EntryRequest) -> Doorstep | None:
    try:
        if isinstance(entry, Create):
            await create_room(guest.connection, guest.launch, entry)
        elif not isinstance(entry, Join):
            await create_tournament(guest.connection, entry)
        elif isinstance(outcome := await join_room(guest.connection, entry), NoSeat):
            ways: _Ways = {"queue" if j.queue else "watch": (w, j) for w, j in outcome.offers}
            return Doorstep(entry.room, refusal_text(outcome.refusal), ways)
    except Refusal as refusal:
        if entry.room is None:
            raise
        return _after_refusal(guest, entry.room, entry, refusal)
    return None


def _after_refusal(guest: Guest, room: str, entry: EntryRequest, refusal: Refusal) -> Doorstep:
    words = refusal_text(refusal)
    ways: _Ways = {"again": (_("Try again"), entry)}
    to_play = isinstance(entry, Join) and not entry.watch
    match refusal.code:
        case Code.ALREADY_IN_ROOM:
            words = _("You have a seat in {here}. Going to {there} gives it up.")
            words = words.format(here=safe(guest.room_id or ""), there=safe(room))
            ways = {"leave": (_("Go, and give up my seat"), replace(entry, leave=True))}
        case Code.ROOM_TAKEN:
            ways = {"join": (_("Join"), Join(room, leave=entry.leave))}
        # A mistyped private id would be listed in the lobby, one guess away from the true one.
        case Code.NO_SUCH_ROOM if to_play and not looks_private(room):
            ways = {"create": (_("Create this room"), Create(room, leave=entry.leave)), **ways}
    return Doorstep(room, words, ways)
