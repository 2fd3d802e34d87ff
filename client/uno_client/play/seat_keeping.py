"""Keeps a note on disk of where a player has a seat, so that a later run can return to it."""

from msgspec.structs import replace

from uno_client.files.kept_seats import KeptSeat, read_note, write_note
from uno_client.files.tokens import TokenFile
from uno_client.net.connection import Connection, Update
from uno_client.net.transports import Route, TcpRoute, is_checked
from uno_protocol.messages import Left, Room, Table, Welcome
from uno_protocol.tournaments import Tournament

HOSTED_HERE = "hosted here"


def seat_keeping_connection(
    route: Route, name: str, found_as: str | None = None, server: str | None = None
) -> Connection:
    """Returns an unopened connection that keeps its token, and a note of its seat, on disk.

    `found_as` is the server's listed name or `HOSTED_HERE`, if the player gave no address.
    """
    tokens = TokenFile(("tls " if is_checked(route) else "") + (found_as or str(route)), name)
    connection = Connection(route, name, tokens, server)
    state = connection.state
    noted: KeptSeat | None = None

    def hear(update: Update) -> None:
        nonlocal noted
        if tokens.path is None:
            return
        if isinstance(update, Welcome) and update.room:
            if noted is None and (earlier := read_note(tokens.path)):
                state.seen_cards = earlier.cards  # to tell whether play has gone on since
        elif isinstance(update, Room | Table | Tournament) and state.committed:
            if (seat := _note_for(connection, tokens)) != noted:
                write_note(tokens.path, noted := seat)
        elif isinstance(update, Welcome | Room | Tournament | Left):
            write_note(tokens.path, noted := None)

    connection.subscribe(hear)
    return connection


def note_seat(connection: Connection, tokens: TokenFile) -> None:
    """Writes the note again, as is needed once the token has been filed under another name."""
    if tokens.path and connection.state.committed:
        write_note(tokens.path, _note_for(connection, tokens))


def _note_for(connection: Connection, tokens: TokenFile) -> KeptSeat:
    state, route = connection.state, connection.route
    assert state.place
    seat = KeptSeat(
        tokens.name, room=state.place.room, cards=state.seen_cards, server=connection.server
    )
    if not isinstance(route, TcpRoute):
        return seat
    tls_ca = str(route.tls_ca.absolute()) if route.tls_ca else None
    return replace(seat, address=route.address, tls=route.tls, tls_ca=tls_ca)
