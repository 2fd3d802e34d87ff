"""Rules with every setting drawn at random: the combinations are where games deadlock."""

from random import Random

from msgspec import inspect

from uno_protocol.refusals import Refusal
from uno_protocol.settings import LEAST_KNOCKOUT, Rules
from uno_server.engine import check_rules

_FIELDS = inspect.type_info(Rules).fields


def random_rules(rng: Random, players: int) -> Rules:
    """Rules that this many can start with."""
    assert players >= 2
    while True:
        values = {field.name: _value(rng, field.type) for field in _FIELDS}
        if values["knockout"] < LEAST_KNOCKOUT:
            values["knockout"] = 0
        rules = Rules(**values)
        try:
            check_rules(rules, players)
        except Refusal:
            continue
        return rules


def _value(rng, kind):
    if isinstance(kind, inspect.LiteralType):
        return rng.choice(kind.values)
    if isinstance(kind, inspect.IntType):
        return rng.randint(kind.ge, kind.le)
    assert isinstance(kind, inspect.BoolType)
    return rng.random() < 0.5
