import os
from pathlib import Path

from tests.client.text.positions import room, table
from uno_client.files.kept_seats import KeptSeat, latest_seat
from uno_client.files.tokens import token_folder
from uno_client.net.address import Address
from uno_client.net.transports import TcpRoute
from uno_client.play.seat_keeping import seat_keeping_connection
from uno_protocol.messages import Hand, Left, Welcome

DEN = TcpRoute(Address("den"))


def dialed(route=DEN):
    connection = seat_keeping_connection(route, "mei", server="key")
    connection.tokens.token_for("key")
    return connection


def seated(route=DEN, token="secret", cards=("R5", "B2")):
    """As if the server had just greeted a player in room 42."""
    connection = dialed(route)
    connection.tokens.keep(token)
    hand = Hand(0, list(cards), [], [])
    for message in (Welcome(1, token, "42"), room("mei", "bo"), hand, table()):
        connection._absorb(message)
    return connection


async def test_a_seat_is_offered_to_its_player_once_no_terminal_sits_in_it():
    connection = seated()
    assert latest_seat("mei") is None
    await connection.close()
    assert latest_seat("ＭＥＩ") == KeptSeat(
        "mei", DEN.address, room="42", cards=["R5", "B2"], server="key"
    )
    assert latest_seat("bo") is latest_seat("mei", tls_only=True) is None


async def test_a_seat_is_forgotten_when_the_game_is_over_or_the_seat_is_gone():
    for ending in (room("mei", "bo", phase="over"), Left("removed"), Welcome(1, "new")):
        connection = seated()
        connection._absorb(ending)
        await connection.close()
        assert latest_seat("mei") is None, ending


async def test_a_seat_is_kept_in_a_phase_that_only_a_newer_server_knows():
    connection = seated()
    connection._absorb(room("mei", "bo", phase="voting"))
    await connection.close()
    assert latest_seat("mei").room == "42"


async def test_an_old_or_damaged_note_offers_nothing():
    await seated().close()
    [note] = token_folder().glob("*.seat")
    os.utime(note, (0, 0))
    assert latest_seat("mei") is None
    note.write_bytes(b"\xff{")
    assert latest_seat("mei") is None


async def test_the_second_terminal_gets_its_own_seat_back():
    first = dialed()
    first.tokens.keep("first")
    await seated(token="second").close()
    await first.close()
    back = dialed()
    assert back.tokens.token == "second"
    await back.close()


async def test_a_seat_taken_with_an_authority_is_noted_with_it():
    await seated(TcpRoute(DEN.address, True, Path("ca.pem"))).close()
    seat = latest_seat("mei", tls_only=True)
    assert (seat.tls, seat.tls_ca) == (True, str(Path.cwd() / "ca.pem"))


async def test_a_new_client_can_tell_that_its_hand_has_changed():
    await seated().close()
    back = seated(cards=["B2"])
    assert back.state.changed_unseen
    await back.close()
