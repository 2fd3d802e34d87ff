from random import Random

from tests.simulation.front_ends import FRONT_ENDS
from tests.simulation.screens import Novelty, record, replay


def test_every_front_end_can_show_what_a_player_is_sent(tmp_path):
    founders = record(0, tmp_path)[0]
    tally = replay(founders, Novelty(), Random(0), ways=1)
    assert len(tally) == 1 + len(FRONT_ENDS) and min(tally.values()) > 10
