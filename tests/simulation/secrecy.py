"""Reads every byte sent on one connection with plain msgpack, and finds each card in it."""

import functools
import re

import msgpack

from uno_protocol.cards import CARDS
from uno_server.rooms.player import player_id

_CARDS = frozenset(CARDS)
_WORD = re.compile(r"[\w+]+")


@functools.lru_cache(maxsize=4096)
def _cards_in_text(text):
    return _CARDS.intersection(_WORD.findall(text))


def cards_in(value):
    """Under any key, at any depth, and inside any text."""
    found, values = set(), [value]
    for value in values:
        kind = type(value)
        if kind is str:
            found |= _cards_in_text(value)
        elif kind is list:
            values += value
        elif kind is dict:
            values += value
            values += value.values()
        else:
            assert value is None or kind in (int, bool), f"a secret could hide in {value!r}"
    return found


@functools.lru_cache(maxsize=64)
def _read(body):
    message = msgpack.unpackb(body)
    return message, cards_in(message)


class Eavesdropper:
    def __init__(self, ledger):
        self._ledger = ledger
        self.player = None

    def read(self, data):
        """Returns the messages of one write."""
        messages, private = [], []
        while data:
            end = 4 + int.from_bytes(data[:4])
            (message, cards), data = _read(data[4:end]), data[end:]
            messages.append(message)
            match message["type"]:
                case "hand" | "shown":
                    private.append((message, cards))
                case "table":
                    self._check_table(message, cards, private)
                    private = []
                case "history":
                    self._check_history(message, cards)
                case "suggestion":
                    self._check_suggestion(message, cards)
                case "result":
                    self._check_result(message, cards)
                case kind:
                    assert not cards, f"a secret card in {message}"
                    if kind == "welcome":
                        self.player = player_id(message["token"].encode())
        assert not private, f"a secret with no table: {private}"
        return messages

    def _check_table(self, table, cards, private):
        position, moves = self._ledger.show(table), self._ledger.moves
        move = moves[table["move"]]
        assert cards <= move.laid(), f"a secret card in {table}"
        for message, cards in private:
            assert self.player in move.owners, f"a secret for someone with no seat: {message}"
            seat = move.owners.index(self.player)
            if message["type"] == "hand":
                known = position.hands[seat]
            else:
                assert seat == move.challenger, f"a secret for one who did not challenge: {message}"
                known = moves[table["move"] - 1].positions[0].hands[message["seat"]]
            assert message["cards"] == known and cards.issubset(known), f"a secret in {message}"

    def _check_history(self, history, cards):
        moves = [
            self._ledger.moves[entry["move"]] for entry in history["entries"] if "move" in entry
        ]
        assert cards <= set().union(*(move.laid() for move in moves)), f"a secret card in {history}"

    def _check_suggestion(self, suggestion, cards):
        move = self._ledger.moves[suggestion["move"]]
        hand = move.positions[-1].hands[move.owners.index(self.player)]
        assert cards.issubset(hand), f"a secret card in {suggestion}"

    def _check_result(self, result, cards):
        ended = (move.positions[-1] for move in self._ledger.moves[:0:-1])
        assert any(position.over and position.hands == result["hands"] for position in ended), (
            f"secret hands, of a round that has not ended: {result}"
        )
        assert cards == cards_in(result["hands"]), f"a secret card in {result}"
