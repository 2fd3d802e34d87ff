import tracemalloc

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import inspect

from uno_protocol import limits
from uno_protocol.codec import MESSAGES, REQUESTS, decode_message, decode_request, encode
from uno_protocol.events import Drew, Passed
from uno_protocol.messages import (
    History,
    Left,
    Listing,
    Lobby,
    Notice,
    PastMove,
    Pong,
    Refused,
    Room,
    Seat,
    Table,
)
from uno_protocol.refusals import MESSAGES as SENTENCES
from uno_protocol.refusals import Refusal
from uno_protocol.requests import Draw, Hello
from uno_protocol.settings import Options, Rules

_PLAIN = {
    inspect.StrType: st.text(max_size=8),
    inspect.FloatType: st.floats(allow_nan=False),
    inspect.BoolType: st.booleans(),
    inspect.NoneType: st.none(),
    inspect.AnyType: st.integers(0, 9) | st.text(max_size=8),
}


def values_of(kind):
    match kind:
        case inspect.StructType():
            return st.builds(kind.cls, **{f.name: values_of(f.type) for f in kind.fields})
        case inspect.UnionType():
            return st.one_of(*map(values_of, kind.types))
        case inspect.LiteralType():
            return st.sampled_from(kind.values)
        case inspect.IntType():
            return st.integers(-(2**63) if kind.ge is None else kind.ge, kind.le or 2**63 - 1)
        case inspect.BytesType():
            return st.binary(min_size=kind.min_length or 0, max_size=kind.max_length or 8)
        case inspect.VarTupleType():
            return st.lists(values_of(kind.item_type), max_size=4).map(tuple)
        case inspect.CollectionType():
            return st.lists(values_of(kind.item_type), max_size=4)
        case inspect.DictType():
            return st.dictionaries(values_of(kind.key_type), values_of(kind.value_type), max_size=3)
        case inspect.CustomType():
            return _PLAIN[inspect.AnyType]
    return _PLAIN[type(kind)]


@pytest.mark.parametrize(
    ("kind", "decode"),
    [(kind, decode_request) for kind in REQUESTS.values()]
    + [(kind, decode_message) for kind in MESSAGES.values()],
    ids=lambda value: value.__name__,
)
def test_every_message_round_trips_as_a_plain_map(kind, decode):
    @settings(max_examples=12)
    @given(values_of(inspect.type_info(kind)))
    def round_trip(message):
        frame = encode(message)
        assert int.from_bytes(frame[:4], "big") == len(frame) - 4
        fields = msgpack.unpackb(frame[4:])
        assert fields["type"] == kind.__struct_config__.tag
        assert decode(frame[4:]) == decode(msgpack.packb(dict(reversed(fields.items())))) == message

    round_trip()


def test_unknown_keys_are_ignored_on_both_sides():
    extra = {"from_the_future": {"a": [1, b"2", 3.0]}}
    assert decode_request(msgpack.packb({"type": "draw", "move": 3, **extra})) == Draw(3)
    hello = {"type": "hello", "versions": [1], "name": "mei", **extra}
    assert decode_request(msgpack.packb(hello)) == Hello([1], "mei")
    assert decode_message(msgpack.packb({"type": "pong", **extra})) == Pong()


def test_a_client_ignores_unknown_types_and_events():
    assert decode_message(msgpack.packb({"type": "fireworks"})) is None
    table = Table(1, 0, 1, "R5", "R", [7, 7], 0, None, 90, 1, False, [Passed(1)], [], None)
    fields = msgpack.unpackb(encode(table)[4:])
    fields["events"] = [{"type": "cheered"}, *fields["events"], {"type": []}, 7]
    assert decode_message(msgpack.packb(fields)) == table


def test_values_from_a_newer_server_are_kept_as_they_came():
    rules = Rules(deck="tarot", hand_size=40)
    seats = [Seat("Robo", bot="grandmaster")]
    for message in (
        Room("42", seats, 0, None, "voting", "chaos", rules, Options(max_players=30)),
        Notice("fire_drill", ["Mei"]),
        Left("promoted"),
        Lobby([Listing("42", [], 8, "chaos", {"deck": "tarot"}, "voting", False)], 0, 1),
        Table(1, 0, 1, "P!", "P", [7], 0, None, 9, 1, False, [Drew(0, 1, "tax")], [], None),
    ):
        assert decode_message(encode(message)[4:]) == message


def test_unknown_entries_and_events_are_left_out_of_a_history():
    move = {"type": "past_move", "move": 1, "names": [], "events": [{"type": "cheered"}]}
    body = msgpack.packb({"type": "history", "entries": [{"type": "gift"}, move]})
    assert decode_message(body) == History([PastMove(1, [], [])])


@pytest.mark.parametrize("fields", [{"reason": 3}, {"reason": None}, {}])
def test_a_message_of_the_wrong_shape_is_still_refused(fields):
    with pytest.raises(Refusal) as refusal:
        decode_message(msgpack.packb({"type": "left", **fields}))
    assert refusal.value.code == "bad_field"


@pytest.mark.parametrize("fields", [{"type": "draw", "move": 1}, {"type": "start"}])
def test_a_move_has_the_limits_of_any_other_request(fields):
    lists = maps = 0
    for _ in range(limits.REQUEST_DEPTH):
        lists, maps = [lists], {"x": maps}
    for extra in (lists, maps, [0] * (limits.REQUEST_ITEMS + 1)):
        with pytest.raises(Refusal) as refusal:
            decode_request(msgpack.packb({**fields, "x": extra}))
        assert refusal.value.code == "malformed_frame"


def test_a_code_from_a_newer_server_still_reads_as_a_refusal():
    refused = decode_message(encode(Refused("new_code", "Not on Sundays."))[4:])
    assert refused.code not in SENTENCES
    assert str(Refusal(refused.code)) == "new_code"


@pytest.mark.parametrize("kind", ["hello", "draw"])
@pytest.mark.parametrize(
    "value",
    [b"\xdd\xff\xff\xff\xff", b"\xdf\xff\xff\xff\xff", b"\xc6\xff\xff\xff\xff"]
    + [
        opening * ((limits.REQUEST_BYTES - 30) // 3) for opening in (b"\xdc\x1f\xff", b"\xdc\0\x40")
    ],
    ids=["array", "map", "bytes", "nested long arrays", "nested short arrays"],
)
def test_a_declared_length_reserves_no_memory_to_speak_of(kind, value):
    body = b"\x82" + b"".join(map(msgpack.packb, ["type", kind, "x"])) + value
    tracemalloc.start()
    try:
        with pytest.raises(Refusal) as refusal:
            decode_request(body)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert refusal.value.code == "malformed_frame"
    assert peak < 1024 * 1024
