"""The score sheet's tables, where the window is too narrow for ten players."""

from uno_client.text.scores import Grid
from uno_client.tui.widgets.grid import draw_grid

NAMES = [f"Alexandria Smith {number}" for number in range(10)]


def text(grid):
    return "\n".join(line.plain for line in draw_grid(grid, {}, 74))


def test_each_band_of_columns_says_which_row_is_a_handicap():
    drawn = text(Grid(["Round", "Won by", *["Alexandria"] * 10], [["", "Handicap", *["+40"] * 10]]))
    assert drawn.count("Handicap") == drawn.count("Round") > 1


def test_names_that_differ_at_their_ends_are_whole_in_the_totals():
    drawn = text(Grid(["Player", "Points"], [[name, "0"] for name in NAMES]))
    assert all(name in drawn for name in NAMES)
