"""Hostile input, grown from honest messages so that it gets past the first check."""

import msgpack

from uno_protocol.framing import HEADER

TEXTS = [
    *("", " ", "den", "ＤＥＮ", "mei", "Ada", "W", "W+4", "R7", "R", "party", "hard", "points"),
    *("\0", "\x1b[2J", "\u202e", "\u200d", "e\u0301" * 12, "\ufdfa" * 24, "x" * 301, "芽" * 2000),
    *("{limit}", "{0.__class__}", "%s%n", "'; DROP TABLE rooms; --", "[/b]"),
]
NUMBERS = [*range(-2, 12), 15, 50, 2**31, 2**63 - 1, 2**64 - 1, -(2**63)]
_ODDITIES = [None, True, False, 1.0, float("nan"), float("inf"), b"", b"\xff", [], {}]
_EXTENSIONS = [msgpack.ExtType(1, b"x"), msgpack.Timestamp(2**40, 1)]
_KEYS = [
    *("type", "ref", "move", "room", "seat", "target", "card", "color", "token", "watch", "queue"),
    *("rules", "options", "preset", "page", "hand_size", "teams", "max_players", "private"),
    *("more", "names", "name", "score", "phrase", "paused", "ready", "multi_play", "last_card"),
    *("leave", "before", "to", "features", "heats", "heat_seconds", "table_size", "knockout"),
    *("turn_seconds", "bot_delay_ms", "events", "values", "", b"type", 1),
]
_BYTES = [b"\xdd\xff\xff\xff\xff", b"\xdf\xff\xff\xff\xff", b"\xdb\xff\xff\xff\xff", b"\xc1"]
_BYTES += [b"\x91" * 2000, b"\x81\xa1a" * 600, b"\xa3\xed\xa0\x80", b"\xd6\xff", b"\xc7\x00\x80"]


def _value(rng, depth=0):
    match rng.randrange(8 if depth < 3 else 6):
        case 6:
            return [_value(rng, depth + 1) for _ in range(rng.choice([1, 1, 2, 3]))]
        case 7:
            return {rng.choice(_KEYS): _value(rng, depth + 1) for _ in range(rng.randint(1, 2))}
        case kind:
            return rng.choice([TEXTS, TEXTS, NUMBERS, NUMBERS, _ODDITIES, _EXTENSIONS][kind])


def _mutate_value(rng, value):
    if not value or not isinstance(value, dict | list):
        return _value(rng)
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    how = rng.random()
    if how < 0.15:
        del value[key]
    elif how < 0.5 and isinstance(value, dict):
        value[rng.choice(_KEYS)] = _value(rng)
    else:
        value[key] = _mutate_value(rng, value[key])
    return value


def _mutate_bytes(rng, data):
    start = rng.randrange(len(data) + 1)
    patch = rng.choice([b"", rng.randbytes(1), rng.randbytes(rng.randrange(9)), rng.choice(_BYTES)])
    return data[:start] + patch + data[start + rng.choice([0, 1, 1, 4, len(data)]) :]


def mutated_body(rng, frame):
    body = frame[HEADER.size :]
    if rng.random() < 0.15:
        return _mutate_bytes(rng, body)
    fields = msgpack.unpackb(body)
    for _ in range(rng.choice([1, 1, 1, 2, 4])):
        fields = _mutate_value(rng, fields)
    return msgpack.packb(fields)


def mutated_frame(rng, frame):
    if rng.random() < 0.03:
        return _mutate_bytes(rng, frame)
    body = mutated_body(rng, frame)
    return HEADER.pack(len(body)) + body
