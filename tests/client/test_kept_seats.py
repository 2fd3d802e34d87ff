import os
from pathlib import Path

from tests.client.text.positions import room, table
from uno_client.files.preferences import Preferences
from uno_client.files.tokens import token_folder
from uno_client.net.address import Address
from uno_client.net.discovery import FoundServer
from uno_client.net.transports import TcpRoute
from uno_client.options import Launch
from uno_client.text.narration import narrate_absence
from uno_protocol.messages import Hand, Left, Welcome

DEN = Address("den")


def launch(name="mei", **options):
    return Launch(name, Preferences(), **options)


def seated(connection, token="secret", cards=("R5", "B2")):
    """As if the server had just greeted a player in room 42."""
    hand = Hand(0, list(cards), [], [])
    for message in (Welcome(1, token, "42"), room("mei", "bo"), hand, table()):
        connection._absorb(message)
    return connection


async def test_a_seat_is_offered_to_its_player_once_no_terminal_sits_in_it():
    connection = seated(launch().connection_to(DEN))
    assert launch().kept_seat() is None
    await connection.close()
    assert launch("ＭＥＩ").kept_seat().room == "42"
    assert launch("bo").kept_seat() is None


async def test_a_seat_is_forgotten_when_the_game_is_over_or_the_seat_is_gone():
    for ending in (room("mei", "bo", phase="over"), Left("removed"), Welcome(1, "new")):
        connection = seated(launch().connection_to(DEN))
        connection._absorb(ending)
        await connection.close()
        assert launch().kept_seat() is None, ending


async def test_an_old_or_damaged_note_offers_nothing():
    await seated(launch().connection_to(DEN)).close()
    [note] = token_folder().glob("*.seat")
    os.utime(note, (0, 0))
    assert launch().kept_seat() is None
    note.write_bytes(b"\xff{")
    assert launch().kept_seat() is None


async def test_the_second_terminal_gets_its_own_seat_back():
    first = launch().connection_to(DEN)
    await seated(launch().connection_to(DEN), "second").close()
    await first.close()
    back = launch().connection_back_to(launch().kept_seat(), [])
    assert back._tokens.token == "second"
    await back.close()
    by_address = launch().connection_to(DEN)
    assert by_address._tokens.token == "second"
    await by_address.close()


async def test_a_seat_taken_over_tls_is_returned_to_over_tls():
    await seated(launch(tls=True, tls_ca=Path("ca.pem")).connection_to(DEN)).close()
    back = launch().connection_back_to(launch().kept_seat(), [])
    assert (back.route, back._tokens.token) == (
        TcpRoute(DEN, True, Path.cwd() / "ca.pem"),
        "secret",
    )
    await back.close()


async def test_a_found_server_is_followed_to_its_new_address_but_not_under_tls():
    await seated(launch().connection_to(DEN, "den #k7m2")).close()
    assert launch(tls=True).kept_seat() is None
    nearby = [FoundServer("other #aaaa", Address("a")), FoundServer("den #k7m2", Address("b"))]
    back = launch().connection_back_to(launch().kept_seat(), nearby)
    assert (back.route.address, back._tokens.token) == (Address("b"), "secret")
    await back.close()


async def test_a_new_client_can_tell_that_a_bot_played():
    await seated(launch().connection_to(DEN)).close()
    back = seated(launch().connection_to(DEN), cards=["B2"])
    assert narrate_absence(back.state) == ["A bot played for you while you were away"]
    await back.close()
