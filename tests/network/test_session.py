import msgpack
import pytest

from tests.support.world import Client, on_turn, simple_move
from uno_protocol import keys
from uno_protocol.codec import encode
from uno_protocol.framing import HEADER
from uno_protocol.messages import Chat, Done, Proof, Refused, Welcome
from uno_protocol.requests import Back, Create, Draw, Hello, Leave, Prove, Say, Start
from uno_server.rooms.room import host_commands


def frame(body):
    body = body if isinstance(body, bytes) else msgpack.packb(body)
    return HEADER.pack(len(body)) + body


def nested(depth):
    return frame(b"\x82\xa4type\xa4back\xa1x" + b"\x91" * depth + b"\0")


BROKEN = {
    "oversized": (HEADER.pack(8193), "frame_too_large", "8192 bytes"),
    "another protocol": (b"GET / HTTP/1.1\r\n\r\n", "frame_too_large", "8192 bytes"),
    "empty": (frame(b""), "malformed_frame", "incomplete"),
    "not msgpack": (frame(b"\xc1"), "malformed_frame", "not msgpack"),
    "trailing bytes": (frame(msgpack.packb({"type": "ping"}) + b"\0"), "malformed_frame", "extra"),
    "not a map": (frame(["ping"]), "malformed_frame", "expected a map"),
    "no type": (frame({"move": 1}), "malformed_frame", "`type`"),
    "not UTF-8": (frame(b"\x81\xa4type\xa1\xff"), "malformed_frame", "utf-8"),
    "nested": (nested(17), "malformed_frame", "16 deep"),
    "nested to the brim": (nested(8000), "malformed_frame", "16 deep"),
    "huge array": (frame(b"\x81\xa1x\xdd\xff\xff\xff\xff"), "malformed_frame", "exceeds"),
}
MISTAKEN = {
    "unknown type": ({"type": "teleport"}, "unknown_type", "teleport"),
    "wrong type": ({"type": "draw", "move": "1"}, "bad_field", "move"),
    "bool for a number": ({"type": "draw", "move": True}, "bad_field", "move"),
    "missing field": ({"type": "play", "move": 1}, "bad_field", "card"),
    "bytes for text": ({"type": "chat", "text": b"hi"}, "bad_field", "text"),
    "unknown level": ({"type": "add_bot", "level": "god"}, "bad_field", "level"),
    "second hello": ({"type": "hello", "versions": [1], "name": "x"}, "already_greeted", "hello"),
}


@pytest.mark.parametrize(("data", "code", "words"), BROKEN.values(), ids=BROKEN)
def test_a_broken_frame_is_refused_and_closed_and_the_seat_is_kept(world, data, code, words):
    mei, ravi = players = world.game("mei", "ravi")
    cards = mei.state.hand.cards
    assert mei.send(data + encode(Say("unread"))) == code
    assert words in mei.last(Refused).message
    assert mei.transport.ended and not ravi.all(Chat)
    assert mei.connect().state.hand.cards == cards
    mover = on_turn(players)
    mover.do(simple_move(mover.state))


@pytest.mark.parametrize(("fields", "code", "words"), MISTAKEN.values(), ids=MISTAKEN)
def test_a_mistaken_message_is_refused_and_the_game_goes_on(world, fields, code, words):
    mover = on_turn(world.game("mei", "ravi"))
    assert mover.send(frame(fields)) == code
    assert words in mover.last(Refused).message
    mover.do(simple_move(mover.state))
    assert mover.state.table.move == 2


@pytest.mark.parametrize(("fields", "code", "words"), list(MISTAKEN.values())[:2])
def test_a_message_that_cannot_be_read_is_still_answered_by_its_ref(world, fields, code, words):
    mei = world.client("mei")
    mei.send(frame({**fields, "ref": 7}))
    assert (mei.last(Refused).code, mei.last(Refused).ref) == (code, 7)


def test_with_no_version_in_common_the_server_names_its_own(world):
    stranger = Client(world, "mei").dial()
    assert stranger.send(Hello([2, 3], "mei")) == "unsupported_version"
    assert "version 1" in stranger.last(Refused).message
    assert stranger.transport.ended
    stranger.dial().do(Hello([1, 2], "mei"))
    assert stranger.last(Welcome).version == 1


@pytest.mark.parametrize("first", [Create(), Draw(0)])
def test_the_first_message_must_be_hello(world, first):
    stranger = Client(world, "mei").dial()
    assert stranger.send(first) == "hello_needed"
    assert stranger.transport.ended


def test_requests_split_or_joined_anywhere_are_answered_alike(world):
    stream = b"".join(map(encode, [Hello([1], "mei", ref=1), Create(ref=2), Start(ref=3)]))
    for cut in range(len(stream)):
        mei = Client(world, "mei").dial()
        mei.send(stream[:cut])
        mei.send(stream[cut:])
        assert [type(m).__name__ for m in mei.heard] == [
            "Welcome",
            "Doors",
            "Done",
            "Room",
            "Done",
            "Refused",
        ]


def test_a_fault_in_one_request_harms_no_game(world, monkeypatch, caplog):
    mei, _ = players = world.game("mei", "ravi")
    monkeypatch.setattr(host_commands, "obey", lambda *_: 1 / 0)
    assert mei.send(Start()) == "server_error"
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
    mover = on_turn(players)
    mover.do(simple_move(mover.state))


def test_an_older_connection_is_told_and_its_late_words_and_close_change_nothing(world):
    old, ravi = world.game("mei", "ravi")
    new = world.client("mei", token=old.token)
    assert old.last(Refused).code == "replaced" and old.transport.ended
    old.send(Say("from the old one"))
    old.drop()
    assert ravi.state.room.seats[0].online and not ravi.all(Chat)
    new.do(Back(ref=1))
    assert new.last(Done).ref == 1


def test_before_hello_the_server_proves_that_it_knows_a_token(world):
    players = world.game("mei", "ravi")
    world.play_round(players)
    players[0].do(Leave())
    world.restart()
    world.sessions.fingerprint = "its key"
    nonce = b"n" * 16
    for token, known in [(players[0].token, True), (players[1].token, True), ("other", False)]:
        id, asker = keys.player_id(token.encode()), Client(world, "mei").dial()
        asker.do(Prove(id[: keys.PREFIX_BYTES], nonce))
        assert asker.last(Proof).proofs == [keys.proof(id, nonce, "its key")] * known
        asker.do(Hello([1], "mei"))
