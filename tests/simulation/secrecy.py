"""Reads every byte sent on one connection with plain msgpack, and finds each card in it."""

import functools
import re

import msgpack

from uno_protocol.decks import DECKS
from uno_protocol.keys import player_id

_CARDS = frozenset(face for deck in DECKS.values() for face in deck.faces)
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
            assert value is None or kind in (int, bool, float), f"a secret could hide in {value!r}"
    return found


@functools.lru_cache(maxsize=64)
def _read(body):
    message = msgpack.unpackb(body)
    return message, cards_in(message)


def _bodies(data):
    while data:
        end = 4 + int.from_bytes(data[:4])
        yield data[4:end]
        data = data[end:]


def messages_in(data):
    return map(msgpack.unpackb, _bodies(data))


class Eavesdropper:
    def __init__(self, ledger):
        self._ledger = ledger
        self.player = None

    def read(self, data):
        """Returns the messages of one write."""
        messages, private = [], []
        for message, cards in map(_read, _bodies(data)):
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
        position, move = self._ledger.show(table), self._ledger.moves[table["move"]]
        assert cards <= move.laid() | position.draw_back(), f"a secret card in {table}"
        for message, cards in private:
            if message["type"] == "hand":
                self._check_hand(message, cards, move, position)
            else:
                self._check_shown(message, cards, table["move"])

    def _check_hand(self, hand, cards, move, position):
        seat = hand["seat"]
        assert self.player in move.owners[seat], f"a secret for someone with no such seat: {hand}"
        known, backs = position.hands[seat], position.backs_for(seat)
        told_backs = [*map(sorted, hand["backs"])] or [[]] * len(backs)
        assert (hand["cards"], told_backs) == (known, backs), f"a secret in {hand}"
        assert not cards or cards_in({**hand, "backs": None}).issubset(known), f"a secret in {hand}"

    def _check_shown(self, shown, cards, latest):
        moves = self._ledger.moves
        assert any(
            moves[number].challenger is not None
            and self.player in moves[number].owners[moves[number].challenger]
            and shown["cards"] == moves[number - 1].positions[0].hands[shown["seat"]]
            for number in range(latest, 1, -1)
        ), f"a secret for one who did not challenge: {shown}"
        assert cards == set(shown["cards"]), f"a secret in {shown}"

    def _check_history(self, history, cards):
        moves = [
            self._ledger.moves[entry["move"]] for entry in history["entries"] if "move" in entry
        ]
        assert cards <= set().union(*(move.laid() for move in moves)), f"a secret card in {history}"

    def _check_suggestion(self, suggestion, cards):
        move = self._ledger.moves[suggestion["move"]]
        hands = zip(move.owners, move.positions[-1].hands, strict=True)
        assert any(self.player in ids and cards.issubset(hand) for ids, hand in hands), (
            f"a secret card in {suggestion}"
        )

    def _check_result(self, result, cards):
        ended = (move for move in self._ledger.moves[:0:-1] if move.positions[-1].over)
        last = next((move for move in ended if move.positions[-1].hands == result["hands"]), None)
        assert last, f"secret hands, of a round that has not ended: {result}"
        public = cards_in(result["hands"]) | {*last.laid(), *last.positions[-1].pile}
        assert cards <= public, f"a secret card in {result}"
