import pytest

from uno_client.tui.widgets.menu import stepped


@pytest.mark.parametrize(
    ("value", "by", "expected"),
    [(30, 1, 60), (60, 1, 60), (15, -1, 15), (45, 1, 60), (45, -1, 30), (99, -1, 60), (1, 1, 15)],
)
def test_a_step_goes_to_the_neighbour_even_of_a_value_between_the_choices(value, by, expected):
    assert stepped([15, 30, 60], value, by) == expected


def test_words_and_switches_go_round():
    assert stepped(["a", "b"], "b", 1) == "a" and stepped([False, True], False, -1) is True
