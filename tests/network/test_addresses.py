"""The addresses that friends are given, and at which they are let in."""

import sys

import ifaddr
import pytest

from tests.support.namespaces import two_machines
from tests.support.ssh_guest import needs_ssh, new_key
from uno_protocol import lan

ADDRESSES = "from uno_protocol.lan import local_addresses; print(*local_addresses())"
KNOCK = (
    "import socket; print(*(socket.socket().connect_ex(('10.20.3.7', p)) for p in (7108, 2222)))"
)


def test_the_default_routes_address_comes_first_and_the_others_follow():
    with two_machines(["10.20.3.7/16"], []) as (host, _):
        host.ip("link add bridge100 type veth peer name far", "link set far up")
        host.ip("addr add 192.168.64.2/24 dev bridge100", "link set bridge100 up")
        for via, order in [
            ("10.20.0.1", "10.20.3.7 192.168.64.2\n"),
            ("192.168.64.1", "192.168.64.2 10.20.3.7\n"),
        ]:
            host.ip(f"route replace default via {via}")
            assert host.start(sys.executable, "-c", ADDRESSES).stdout.read() == order


@pytest.mark.parametrize(
    ("others", "routed"),
    [
        ([("192.168.64.1", 24)], []),  # a virtual machine's bridge, on a LAN with no way out
        ([("10.8.0.6", 32), ("172.17.0.1", 16)], ["10.8.0.6"]),  # a VPN has the default route
        ([("169.254.3.4", 255), ("10.0.0.9", 255)], ["10.20.3.7"]),  # unplugged, on Windows
    ],
)
def test_the_wi_fi_comes_before_odd_adapters(monkeypatch, others, routed):
    useless = [("0.0.0.0", 0), ("127.0.0.1", 8), (("fe80::1", 0, 3), 255), ("10.0.0.1", -1)]
    entries = [ifaddr.IP(ip, prefix, "") for ip, prefix in [*useless, *others, ("10.20.3.7", 16)]]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [ifaddr.Adapter("", "", entries)])
    monkeypatch.setattr(lan, "_default_sources", lambda: routed)
    first, *rest = lan.local_addresses()
    assert (first, set(rest)) == ("10.20.3.7", {ip for ip, _ in others})


def test_the_routed_address_is_given_though_the_adapters_cannot_be_listed(monkeypatch):
    monkeypatch.setattr("ifaddr.get_adapters", lambda: b"\xff".decode())
    monkeypatch.setattr(lan, "_default_sources", lambda: ["10.20.3.7"])
    assert lan.local_addresses() == ["10.20.3.7"]


@needs_ssh
@pytest.mark.parametrize("asked", [[], ["--port", "7108"]], ids=["by default", "with --port"])
def test_with_listed_keys_the_games_port_is_local_unless_asked_for(tmp_path, asked):
    listed = new_key(tmp_path / "mei").with_suffix(".pub")
    options = ["--data-dir", tmp_path / "data", "--ssh", "--ssh-authorized-keys", listed, *asked]
    with two_machines(["10.20.3.7/16"], ["10.20.3.8/16"]) as (host, friend):
        server = host.start(sys.executable, "-m", "uno_server", *options, discovery="0")
        banner = "".join(server.stdout.readline() for _ in range(6))
        game, ssh = friend.start(sys.executable, "-c", KNOCK).stdout.read().split()
    assert (game == "0", ssh == "0") == (bool(asked), True)
    assert ("--host 10.20.3.7" in banner) == bool(asked) and "NAME@10.20.3.7" in banner
