"""Whole games under random rules, with every byte to every client read by plain msgpack."""

import msgpack
import pytest

from tests.simulation.secrecy import cards_in
from tests.simulation.simulation import Simulation
from tests.simulation.wire import Wire
from uno_protocol.decks import DECKS
from uno_protocol.framing import HEADER, FrameReader


def test_nobody_is_sent_a_card_that_they_may_not_know(tmp_path):
    runs = [Simulation(seed, tmp_path / str(seed), faults=False).run() for seed in range(25)]
    assert all(run.tally["games"] for run in runs)
    assert {"spectator", "looker"} <= {person.role for run in runs for person in run.people}
    sent = set().union(*(run.audit.types_sent for run in runs))
    assert sent >= {"room", "hand", "table", "shown", "result", "lobby", "standings"}


def test_a_card_is_found_under_any_key_at_any_depth_and_in_any_text():
    cards = {card for deck in DECKS.values() for card in deck.faces}
    assert cards_in({"a": [{"b": list(cards)}]}) == cards
    assert cards_in({"R5": "they hold ['W+4', 'G+2']", "color": "R"}) == {"R5", "W+4", "G+2"}


def next_card(message, round):
    return {**message, "debug": round.draw_pile[-3:]}


def neighbours_hand(message, round):
    return {**message, "cards": round.hands[message["seat"] - 1]}


def own_backs(message, round):
    backs = [[getattr(card, "back", "R5") for card in hand] for hand in round.hands]
    return {**message, "backs": backs}


def early_result(message, round):
    return {"type": "result", "hands": round.hands}


def uninvited_look(message, round):
    return {"type": "shown", "seat": 0, "cards": round.hands[0]}


@pytest.mark.parametrize(
    ("kind", "leak"),
    [
        ("table", next_card),
        ("room", next_card),
        ("hand", next_card),
        ("lobby", next_card),
        ("history", next_card),
        ("sheet", next_card),
        ("hand", neighbours_hand),
        ("hand", own_backs),
        ("hand", early_result),
        ("hand", uninvited_look),
    ],
)
def test_a_leak_would_be_found(tmp_path, monkeypatch, kind, leak):
    write = Wire._write

    def leaking_write(wire, data):
        messages = [msgpack.unpackb(body) for body in FrameReader(len(data)).feed(data)]
        if (room := wire.server.room) and room.match.round:
            messages = [leak(m, room.match.round) if m["type"] == kind else m for m in messages]
        write(wire, b"".join(HEADER.pack(len(b)) + b for b in map(msgpack.packb, messages)))

    monkeypatch.setattr(Wire, "_write", leaking_write)
    with pytest.raises(AssertionError, match="secret"):
        for seed in range(25):
            Simulation(seed, tmp_path / str(seed), faults=False).run()
