"""A note beside a token, for as long as it holds a seat in a running game: the way back there."""

import contextlib
import time
from pathlib import Path

import msgspec
from msgspec.structs import replace

from uno_client.files.folders import replace_file
from uno_client.files.tokens import SEAT_NOTE, TokenFile, lock_of, token_folder
from uno_client.net.address import Address
from uno_client.net.connection import Connection, Update
from uno_protocol.cards import Card
from uno_protocol.labels import fold
from uno_protocol.messages import Left, Room, Table, Welcome

_OFFERED_SECONDS = 24 * 3600  # as long as a server keeps a room that nobody comes back to


class KeptSeat(msgspec.Struct, frozen=True):
    name: str
    address: Address | None = None  # none for a game hosted here
    announced_as: str | None = None
    tls: bool = False
    tls_ca: str | None = None
    room: str = ""
    cards: list[Card] | None = None


def note_seat(connection: Connection, tokens: TokenFile, where: KeptSeat) -> None:
    """Keeps the note true from now on. Call it before the connection is opened."""
    if tokens.path is None:
        return
    path, state = tokens.path.with_suffix(SEAT_NOTE), connection.state
    written: KeptSeat | None = None
    if earlier := _read(path):
        state.seen_cards = earlier.cards

    def hear(update: Update) -> None:
        nonlocal written
        with contextlib.suppress(OSError):
            if isinstance(update, Room | Table) and state.room and state.in_game:
                seat = replace(where, room=state.room.room, cards=state.seen_cards)
                if seat != written:
                    replace_file(path, msgspec.json.encode(written := seat))
            elif isinstance(update, Room | Left) or (
                isinstance(update, Welcome) and update.room is None
            ):
                written = None
                path.unlink(missing_ok=True)

    connection.subscribe(hear)


def latest_seat(name: str, *, tls_only: bool = False) -> KeptSeat | None:
    """Never one that another terminal is sitting in."""
    latest, latest_time = None, time.time() - _OFFERED_SECONDS
    for path in token_folder().glob(f"*{SEAT_NOTE}"):
        with contextlib.suppress(OSError), lock_of(path.with_suffix("")):
            seat, played = _read(path), path.stat().st_mtime
            ours = seat and fold(seat.name) == fold(name) and (seat.tls or not tls_only)
            if ours and played > latest_time:
                latest, latest_time = seat, played
    return latest


def _read(path: Path) -> KeptSeat | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=KeptSeat)
    except (OSError, ValueError, RecursionError):
        return None
