"""A saved round. That every position comes back whole is in test_random_games.py."""

from random import Random

import msgspec
import pytest

from uno_protocol.settings import PRESETS, Rules
from uno_server.engine import deal, pack_round, unpack_round

SHUFFLE = Random(0).shuffle
HANDS, COLOR, TURN, SIDE = 1, 4, 5, 14  # places in the saved list


def saved(rules):
    round, _ = deal(rules, 3, 0, Random(1).shuffle)
    return msgspec.msgpack.decode(pack_round(round, 7))


def test_a_round_saved_before_the_new_decks_opens():
    deck = list(Rules().cards.sides[0].cards)
    deck.remove("W+4")
    four = [0, True, deck[:2], "R"]
    old = [7, [deck[:2], deck[2:4]], deck[5:], [deck[4], "W+4"], "G", 1, -1, 4, None, 0, four, []]
    move, round = unpack_round(msgspec.msgpack.encode([*old, False]), Rules(), SHUFFLE)
    assert (move, round.top, round.color, round.penalty, round.exposed) == (7, "W+4", "G", 4, 0)
    assert (round.suspect.bluff, round.side, round.knocked_out) == (True, 0, ())


@pytest.mark.parametrize("preset", ["standard", "flip"])
@pytest.mark.parametrize(
    ("place", "value"), [(HANDS, [["R1"], [], []]), (COLOR, "P"), (TURN, 3), (SIDE, 1), (SIDE, "x")]
)
def test_a_round_that_could_not_be_played_on_is_refused(preset, place, value):
    fields = saved(PRESETS[preset])
    fields[place] = value
    with pytest.raises(ValueError):
        unpack_round(msgspec.msgpack.encode(fields), PRESETS[preset], SHUFFLE)


def test_a_card_that_has_lost_its_back_is_refused():
    fields = saved(PRESETS["flip"])
    fields[HANDS][0][0] = fields[HANDS][0][0].partition("/")[0]
    with pytest.raises(ValueError):
        unpack_round(msgspec.msgpack.encode(fields), PRESETS["flip"], SHUFFLE)
