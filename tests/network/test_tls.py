"""Connections that share a port's buffers never get each other's bytes."""

import contextlib
import ssl

import pytest

from tests.support.raw_client import any_key
from uno_server.network.server_key import server_key
from uno_server.network.tls import Buffers, Tls


class Peer:
    """A client in memory, with the server's end of its connection."""

    def __init__(self, context, buffers):
        self.server = Tls(context, buffers)
        self.down, self.up = ssl.MemoryBIO(), ssl.MemoryBIO()
        self.client = any_key().wrap_bio(self.down, self.up)

    def shake(self):
        with contextlib.suppress(ssl.SSLWantReadError):
            self.client.do_handshake()
        self.down.write(self.server.decrypt(self.up.read())[1])

    def sealed(self, plain):
        self.client.write(plain)
        return self.up.read()

    def hear(self, plain):
        self.down.write(self.server.encrypt(plain))
        return self.client.read()


@pytest.fixture
def peers(tmp_path):
    """Two whose handshakes overlapped, and one that is halfway through its own."""
    context, buffers = server_key(tmp_path).context, Buffers()
    mei, ken, halfway = (Peer(context, buffers) for _ in range(3))
    for peer in (mei, halfway, ken, mei, ken):
        peer.shake()
    return mei, ken, halfway


def test_records_that_arrive_a_byte_at_a_time_in_turns_stay_apart(peers):
    mei, ken, _ = peers
    heard = {mei: b"", ken: b""}
    for pair in zip(mei.sealed(b"from mei"), ken.sealed(b"from ken"), strict=True):
        for peer, byte in zip(heard, pair, strict=True):
            heard[peer] += peer.server.decrypt(bytes([byte]))[0]
    assert list(heard.values()) == [b"from mei", b"from ken"]
    assert (mei.hear(b"to mei"), ken.hear(b"to ken")) == (b"to mei", b"to ken")


def corrupt_record(mei, _halfway):
    record = mei.sealed(b"first")
    with pytest.raises(ssl.SSLError):
        mei.server.decrypt(record[:-1] + bytes([record[-1] ^ 1]) + mei.sealed(b"second"))


def bytes_after_goodbye(mei, _halfway):
    last = mei.sealed(b"last")
    with contextlib.suppress(ssl.SSLWantReadError):
        mei.client.unwrap()
    assert mei.server.decrypt(last + mei.up.read() + b"left over")[0] == b"last"
    assert mei.server.peer_closed


def dismissal_in_mid_handshake(_mei, halfway):
    with pytest.raises(ssl.SSLError):
        halfway.server.encrypt(b"too early")
    halfway.server.close()


@pytest.mark.parametrize(
    "mishap", [corrupt_record, bytes_after_goodbye, dismissal_in_mid_handshake]
)
def test_a_mishap_on_one_connection_leaves_nothing_for_the_next(peers, mishap):
    mei, ken, halfway = peers
    mishap(mei, halfway)
    assert ken.hear(b"to ken") == b"to ken"
    assert ken.server.decrypt(ken.sealed(b"from ken")) == (b"from ken", b"")
