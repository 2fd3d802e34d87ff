import pytest
from hypothesis import given
from hypothesis import strategies as st

from uno_client.errors import BadAddress
from uno_client.net.address import Address, parse_address


@pytest.mark.parametrize(
    ("typed", "host", "port"),
    [
        ("den", "den", 7108),
        ("Mei-PC.local", "mei-pc.local", 7108),
        ("小明的电脑", "小明的电脑", 7108),
        ("den:7200", "den", 7200),
        ("  den : 7200\n", "den", 7200),
        ("192.168.1.20", "192.168.1.20", 7108),
        ("192. 168. 1. 20.", "192.168.1.20", 7108),
        ("192.168.001.020", "192.168.1.20", 7108),
        ("\u200b192.168.1.20\u3000", "192.168.1.20", 7108),
        ("１９２。１６８．１。２０：７２００", "192.168.1.20", 7200),
        ("::1", "::1", 7108),
        ("FD00:0::7200", "fd00::7200", 7108),
        ("[fd00::1]", "fd00::1", 7108),
        ("［ fd00::1 ］： 7200", "fd00::1", 7200),
        ("[fe80::1%eth0]:7200", "fe80::1%eth0", 7200),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, host, port):
    assert parse_address(typed) == (host, port)
    assert parse_address(str(Address(host, port))) == (host, port)


@pytest.mark.parametrize(
    "typed",
    [
        *("", " ", ":7200", "den:", "den:0", "den:65536", "den:x", "den:7_200", "den:1:2"),
        *("192.168.1.2 5", "my pc", "192.168.1", "192.168.1.256", "7108", "a..b", "x" * 64),
        *("[::1", "[::1]7200", "[]", "http://den", "mei@den"),
    ],
)
def test_what_is_no_address_or_could_be_two_is_refused(typed):
    with pytest.raises(BadAddress):
        parse_address(typed)


def test_a_port_in_the_address_wins_over_the_default():
    assert parse_address("den", 9000).port == 9000
    assert parse_address("den:7200", 9000).port == 7200


@given(st.text("0123456789abf:.[]% -_。１\u202e"))
def test_any_text_is_refused_or_reads_back_the_same(typed):
    try:
        address = parse_address(typed)
    except BadAddress as error:
        assert error.typed == typed
    else:
        assert parse_address(str(address)) == address
