import shlex

import pytest

from uno_client.errors import BadAddress
from uno_client.net.address import Address
from uno_client.net.transports import TcpRoute
from uno_client.play import invitation
from uno_client.play.invitation import join_command, read_invitation

DEN = TcpRoute(Address("den"))


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "::1", "0.0.0.0"])
def test_friends_get_the_lan_address_instead_of_loopback(host, monkeypatch):
    monkeypatch.setattr(invitation, "local_addresses", lambda: ["192.168.1.5", "10.0.0.2"])
    line = join_command(TcpRoute(Address(host, 7200), tls=True), "42")
    assert line == "uno-client --host 192.168.1.5:7200 --tls --room 42"


@pytest.mark.parametrize("room", ["a b", "$(reboot)", "it's;`x`", "周五"])
def test_a_room_id_is_one_word_to_the_shell(room):
    line = join_command(DEN, room)
    assert shlex.split(line) == ["uno-client", "--host", "den", "--room", room]
    assert room.isalnum() or line.endswith("'")


def test_a_room_id_is_never_taken_for_an_option():
    assert join_command(DEN, "--solo") == "uno-client --host den --room=--solo"


def test_an_id_that_cannot_be_shown_as_it_is_is_left_out():
    assert join_command(DEN, "👨‍👩‍👧") == "uno-client --host den"


@pytest.mark.parametrize("room", ["7246", "a b", "it's;`x`", "周五", "--solo", None])
@pytest.mark.parametrize("route", [DEN, TcpRoute(Address("fd07::1", 7200), tls=True)])
def test_an_invitation_is_read_back_as_it_was_meant(route, room):
    assert read_invitation(join_command(route, room)) == (route.address, room, route.tls)


@pytest.mark.parametrize(
    "typed",
    [
        "10.0.0.2:7200 --room 42",
        "--host 10.0.0.2 --port 7200 --room=42",
        "Friends join with ~/uno/bin/uno-client 10.0.0.2 : 7200 --room 42 ",
        "１０。０。０。２：７２００　－－ｒｏｏｍ　４２",
    ],
)
def test_part_of_an_invitation_will_do(typed):
    assert read_invitation(typed) == (Address("10.0.0.2", 7200), "42", False)


@pytest.mark.parametrize(
    "typed", ["", "--room 42", "den --help", "den --room", "'den", "a --host b"]
)
def test_anything_else_is_a_bad_address(typed):
    with pytest.raises(BadAddress):
        read_invitation(typed)
