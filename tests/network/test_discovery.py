import ipaddress
import itertools
import json
import re
import sys

import pytest

from tests.support.namespaces import two_machines
from uno_client.net.discovery import MOST_SERVERS, browse, nearest
from uno_protocol.lan import host_name, is_server_name
from uno_server.network.announce import server_name
from uno_server.network.server_key import server_key

HOST, FRIEND = ["192.168.7.1/24", "fd07::1/64"], ["192.168.7.2/24", "fd07::2/64"]

BROWSER = """
import asyncio, json
from uno_client.net.discovery import browse
def show(found):
    print(json.dumps([[one.name, *one.address] for one in found]), flush=True)
asyncio.run(browse(show))
"""
KEY_ASKER = """
import sys, zeroconf
from uno_protocol.lan import SERVICE_TYPE
mdns = zeroconf.Zeroconf(["192.168.7.2"])
info = mdns.get_service_info(SERVICE_TYPE, f"{sys.argv[1]}.{SERVICE_TYPE}", 20_000)
print(info.properties[b"key"].decode())
"""
VISITOR = """
import asyncio, sys
from uno_client.net.address import parse_address
from uno_client.net.connection import Connection
from uno_client.net.transports import TcpRoute
async def visit():
    for host in sys.argv[1:]:
        connection = Connection(TcpRoute(parse_address(host)), "mei")
        await connection.open()
        await connection.close()
asyncio.run(visit())
"""
ANNOUNCER = """
import asyncio, json, sys
from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf
from uno_protocol.lan import SERVICE_TYPE
async def announce():
    mdns, sending = AsyncZeroconf(["192.168.7.1"]), []
    for number, (name, address) in enumerate(json.loads(sys.argv[1])):
        info = AsyncServiceInfo(SERVICE_TYPE, f"{name}.{SERVICE_TYPE}", 7108,
                                server=f"host{number}.local.", parsed_addresses=[address])
        sending.append(await mdns.async_register_service(info, cooperating_responders=True))
    await asyncio.to_thread(sys.stdin.read)
    await asyncio.gather(*sending)
    await mdns.async_close()
asyncio.run(announce())
"""


def serve(machine, folder, *arguments, **options):
    server = machine.start(
        sys.executable, "-m", "uno_server", "--data-dir", folder, *arguments, **options
    )
    assert re.search(r"port \d+", server.stdout.readline())
    return server


def lists_seen_by(machine):
    return map(json.loads, machine.start(sys.executable, "-c", BROWSER).stdout)


def until(lists, wanted):
    return next(found for found in lists if wanted(found))


def most_listed(announcements):
    """The longest list seen from the first of them until all are withdrawn."""
    with two_machines(HOST, FRIEND) as (host, friend):
        lists = lists_seen_by(friend)
        announcer = host.start(sys.executable, "-c", ANNOUNCER, json.dumps(announcements))
        seen = [next(lists)]
        announcer.stdin.close()
        return max([*seen, *itertools.takewhile(bool, lists)], key=len)


def test_a_bare_server_is_found_reached_over_both_families_and_withdrawn_at_exit(tmp_path):
    with two_machines(HOST, FRIEND) as (host, friend):
        lists = lists_seen_by(friend)
        server = serve(host, tmp_path)
        until(lists, lambda found: found and found[0][1:] == ["192.168.7.1", 7108])
        assert friend.start(sys.executable, "-c", VISITOR, "192.168.7.1", "fd07::1").wait() == 0
        server.terminate()
        until(lists, lambda found: not found)
        assert server.wait() == 0
        banner = server.stdout.read()
        assert re.findall(r"--host (\S+)", banner) == ["192.168.7.1", "fd07::1"]


def test_the_announcement_carries_the_keys_fingerprint(tmp_path):
    with two_machines(HOST, FRIEND) as (host, friend):
        serve(host, tmp_path)
        asker = friend.start(sys.executable, "-c", KEY_ASKER, server_name(tmp_path))
        assert asker.stdout.read().strip() == server_key(tmp_path).fingerprint


def test_a_plain_host_is_listed_by_name_joined_by_number_and_asked_before_quitting():
    def plain(machine, name, script):
        client = machine.start(sys.executable, "-m", "uno_client", "--name", name)
        client.stdin.write(script)
        client.stdin.flush()
        return client

    with two_machines(HOST, FRIEND) as (host, friend):
        mei = plain(host, "Mei", "host\n")
        name = until(mei.stdout, lambda line: "Or they pick" in line).split('"')[1]
        output = plain(friend, "Bo", "servers\nconnect 2\nconnect 1\njoin\n").communicate()[0]
        assert f"1. {name}, Mei's game" in output and "No game has that number" in output
        assert "2. Bo: you" in output
        output = mei.communicate("quit\nlock\nquit\nyes\nunlock\n")[0]
        assert output.count('Type "yes" to quit') == 2
        assert "is locked" in output and "open again" not in output


def test_a_server_keeps_its_name_across_a_restart_at_another_address(tmp_path):
    with two_machines(HOST, FRIEND) as (host, friend):
        lists = lists_seen_by(friend)
        server = serve(host, tmp_path, "--bind", "192.168.7.1")
        [[name, *address]] = next(lists)
        assert address == ["192.168.7.1", 7108]
        server.terminate()
        assert next(lists) == []
        serve(host, tmp_path, "--bind", "[fd07::1]", "--port", "7200")
        # An answer already queued may follow the first goodbye, and list it a moment longer.
        moved = until(lists, lambda found: found and found[0][1:] != address)
        assert moved == [[name, "fd07::1", 7200]]


def test_a_server_is_announced_only_where_it_listens_and_only_if_allowed(tmp_path):
    with two_machines(HOST, FRIEND) as (host, friend):
        host.ip("link add eth1 type veth peer name far", "addr add 10.9.0.1/24 dev eth1")
        host.ip("link set far up", "link set eth1 up")
        seen_there, seen_here = lists_seen_by(friend), lists_seen_by(host)
        serve(host, tmp_path / "a", "--port", "1001", "--bind", "127.0.0.1")
        serve(host, tmp_path / "b", "--port", "1002", discovery="0")
        serve(host, tmp_path / "c", "--port", "1003", "--bind", "10.9.0.1")
        assert [port for *_, port in next(seen_here)] == [1003]
        serve(host, tmp_path / "d", "--port", "1004", "--bind", "192.168.7.1")
        assert [port for *_, port in next(seen_there)] == [1004]
        assert sorted(port for *_, port in next(seen_here)) == [1003, 1004]


def test_announcements_of_the_wrong_form_are_not_listed():
    wrong = [
        ["den", "192.168.7.1"],
        ["\u202eden #aaaa", "192.168.7.1"],
        ["loopback #aaaa", "127.0.0.1"],
        ["elsewhere #aaaa", "10.9.0.1"],
    ]
    assert most_listed([*wrong, ["pc #aaaa", "192.168.7.1"]]) == [["pc #aaaa", "192.168.7.1", 7108]]


def test_a_crowd_of_announcements_is_cut_short():
    crowd = [[f"pc{number} #aaaa", "192.168.7.1"] for number in range(MOST_SERVERS + 10)]
    assert len(most_listed(crowd)) == MOST_SERVERS


def test_browsing_returns_at_once_with_no_network():
    with two_machines([], []) as (machine, _):
        assert machine.start(sys.executable, "-c", BROWSER).wait(10) == 0


async def test_browsing_returns_at_once_when_turned_off(monkeypatch):
    monkeypatch.setattr("uno_protocol.lan.local_interfaces", lambda: pytest.fail("it looked"))
    await browse(pytest.fail)


@pytest.mark.parametrize(
    ("announced", "chosen"),
    [
        (["172.17.0.1", "192.168.1.9"], "192.168.1.9"),
        (["192.168.1.5", "172.17.0.9"], "172.17.0.9"),
        (["172.17.0.1", "192.168.1.5"], "192.168.1.5"),
        (["127.0.0.1", "0.0.0.0", "224.0.0.251", "10.0.0.1", "::1"], None),
    ],
)
def test_the_address_chosen_is_another_machines_on_a_network_of_ours(announced, chosen):
    ours = [ipaddress.ip_interface("192.168.1.5/24"), ipaddress.ip_interface("172.17.0.1/16")]
    assert nearest(announced, ours) == chosen


@pytest.mark.parametrize("host", ["den.example.org", "小明的电脑" * 9, "", "a b\x1b"])
def test_a_name_is_well_formed_and_kept_and_differs_between_servers(tmp_path, monkeypatch, host):
    monkeypatch.setattr("socket.gethostname", lambda: host)
    (tmp_path / "other").mkdir()
    name = server_name(tmp_path)
    assert is_server_name(name)
    assert name != server_name(tmp_path / "other")
    monkeypatch.setattr("socket.gethostname", lambda: "renamed")
    assert server_name(tmp_path) == name


@pytest.mark.parametrize("name", ["192.168.1.20", "den", "den:7200", "hosted here", "a\n #aaaa"])
def test_no_announced_name_is_one_that_another_token_is_filed_under(name):
    assert not is_server_name(name)


def test_an_announced_host_is_one_short_line():
    assert host_name("\x1b\u202eMei\n" + "x" * 200) == "Mei " + "x" * 16
