"""While a token holds a seat in a running game, a note beside it says where that seat is."""

import contextlib
import time
from pathlib import Path

import msgspec

from uno_client.files.folders import lock_of, read_json, replace_file
from uno_client.files.tokens import SEAT_NOTE, token_folder
from uno_protocol.cards import Card
from uno_protocol.labels import fold

_OFFERED_SECONDS = 24 * 3600  # as long as a server keeps a room that nobody comes back to


class KeptSeat(msgspec.Struct, frozen=True):
    name: str
    address: tuple[str, int] | None = None  # none for a game hosted here
    announced_as: str | None = None  # the server's listed name; only in a note from version 0.1.0
    tls: bool = False
    tls_ca: str | None = None
    room: str = ""
    cards: list[Card] | None = None
    server: str | None = None  # as `Connection.server`; none in a note from version 0.1.0


def read_note(token: Path) -> KeptSeat | None:
    return read_json(token.with_suffix(SEAT_NOTE), KeptSeat)


def write_note(token: Path, seat: KeptSeat | None) -> None:
    """Writes the note beside `token`, or deletes it if `seat` is None."""
    with contextlib.suppress(OSError):
        if seat:
            replace_file(token.with_suffix(SEAT_NOTE), msgspec.json.encode(seat))
        else:
            token.with_suffix(SEAT_NOTE).unlink(missing_ok=True)


def latest_seat(name: str, *, tls_only: bool = False) -> KeptSeat | None:
    """The seat last played under this name, leaving out any that another terminal is using."""
    latest, latest_time = None, time.time() - _OFFERED_SECONDS
    for note in token_folder().glob(f"*{SEAT_NOTE}"):
        with contextlib.suppress(OSError), lock_of(token := note.with_suffix("")):
            seat, played = read_note(token), note.stat().st_mtime
            ours = seat and fold(seat.name) == fold(name) and (seat.tls or not tls_only)
            if ours and played > latest_time:
                latest, latest_time = seat, played
    return latest
