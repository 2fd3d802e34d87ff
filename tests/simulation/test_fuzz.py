from collections import Counter

from tests.simulation.fuzz import episode


def test_mangled_messages_harm_nothing(tmp_path):
    tally = sum((episode(seed, tmp_path / str(seed)) for seed in range(3)), Counter())
    # It got past each layer: the frame, the codec, the room and the rules.
    assert tally.keys() >= {"malformed_frame", "bad_field", "bad_setting", "not_your_turn"}
