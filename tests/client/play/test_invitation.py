import shlex

import pytest

from uno_client.errors import BadAddress
from uno_client.net.address import Address
from uno_client.net.connection import Connection
from uno_client.net.transports import InheritedRoute, TcpRoute
from uno_client.play.invitation import Ways, client_command, ways_in
from uno_client.text.parse.invitation import Invitation, read_invitation
from uno_protocol.messages import Doors

DEN = Address("den")
ALL_OPEN = Doors(["192.168.1.5", "10.0.0.2"], 7200, False, 2222, 7109, "den #k7m2")


def ways(route, doors, public=None):
    connection = Connection(route, "mei")
    connection.state.doors = doors
    return ways_in(connection, "42", public)


def join_command(room):
    return client_command(Invitation(DEN, room))


@pytest.mark.parametrize(
    "route",
    [TcpRoute(Address(host, 7200)) for host in ("127.0.0.1", "localhost", "::1", "0.0.0.0")]
    + [InheritedRoute(3)],
)
def test_from_the_servers_own_machine_friends_get_its_likeliest_address(route):
    assert ways(route, ALL_OPEN) == Ways(
        "uno-client --host 192.168.1.5:7200 --room 42",
        "ssh -p 2222 192.168.1.5",
        "http://192.168.1.5:7109/42",
        "den #k7m2",
        ["10.0.0.2"],
    )


def test_an_address_that_is_known_to_work_goes_before_the_servers_own():
    assert ways(TcpRoute(DEN, True), ALL_OPEN).command == "uno-client --host den --tls --room 42"
    assert ways(InheritedRoute(3), ALL_OPEN, DEN).web == "http://den:7109/42"


@pytest.mark.parametrize("hosts", [["127.0.0.1"], ["0.0.0.0"], ["$(reboot)", "-oProxyCommand"], []])
def test_with_no_address_that_friends_could_use_none_is_made_up(hosts):
    only = Ways("uno-client --host 127.0.0.1 --room 42", only_here=True, other_hosts=[])
    assert ways(TcpRoute(Address("0.0.0.0")), Doors(hosts, 7108)) == only


def test_a_shut_game_port_is_not_offered():
    assert ways(InheritedRoute(3), Doors(["10.0.0.2"], ssh_port=22)).command is None


@pytest.mark.parametrize("room", ["a b", "$(reboot)", "it's;`x`", "周五"])
def test_a_room_id_is_one_word_to_the_shell(room):
    line = join_command(room)
    assert shlex.split(line) == ["uno-client", "--host", "den", "--room", room]
    assert room.isalnum() or line.endswith("'")


def test_a_room_id_is_never_taken_for_an_option():
    assert join_command("--solo") == "uno-client --host den --room=--solo"


def test_an_id_that_cannot_be_shown_as_it_is_is_left_out():
    assert join_command("👨‍👩‍👧") == "uno-client --host den"


@pytest.mark.parametrize("room", ["7246", "a b", "it's;`x`", "周五", "--solo", None])
@pytest.mark.parametrize(("address", "tls"), [(DEN, False), (Address("fd07::1", 7200), True)])
def test_an_invitation_is_read_back_as_it_was_meant(address, tls, room):
    assert read_invitation(client_command(meant := Invitation(address, room, tls))) == meant


@pytest.mark.parametrize("web", ["http://den:7109/%E5%91%A8", "扫码：HTTP://den/周 快来"])
def test_a_web_address_names_the_host_and_the_room(web):
    assert read_invitation(web) == (DEN, "周", False)


@pytest.mark.parametrize(
    "typed",
    [
        "10.0.0.2:7200 --room 42",
        "--host 10.0.0.2 --port 7200 --room=42",
        "Friends join with ~/uno/bin/uno-client 10.0.0.2 : 7200 --room 42 ",
        "Come and play!\r\nuno-client --host 10.0.0.2:7200\n--room 42\nIt's fun",
        "Get uno-client first, then: uno-client --host 10.0.0.2:7200 --room 42 see you",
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
