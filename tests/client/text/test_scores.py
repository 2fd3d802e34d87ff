from uno_client.text.lobby_reports import standings_lines
from uno_client.text.scores import sheet_grid
from uno_protocol.messages import Sheet, SheetRow, Standing, Standings


def test_the_sheet_has_a_row_a_round_and_a_column_for_everyone_who_played():
    rows = [
        SheetRow(1, 1, ["Bo"], ["Al", "Bo"], [0, 12], ["Bo"]),
        SheetRow(2, 1, ["Cy"], ["Bo", "Cy"], [-5, 5], []),
    ]
    assert sheet_grid(Sheet(rows, [])) == (
        ["Round", "Won by", "Al", "Bo", "Cy"],
        [["1", "Bo", "0", "+12", ""], ["2.1", "Cy", "", "-5", "+5"]],
        (),
    )


def test_a_match_shows_its_handicaps_and_closes_with_the_totals_as_sent():
    rows = [
        SheetRow(1, 0, [], ["Al"], [50], [], "handicap", [50]),
        SheetRow(1, 1, ["Bo"], ["Al", "Bo"], [-9, 9], ["Al"], "round", [41, 9]),
    ]
    grid = sheet_grid(Sheet(rows, []))
    assert (grid.rows[0], grid.totals) == (["", "Handicap", "+50", ""], (2,))
    assert grid.rows[2] == ["Total", "Al", "41", "9"]


def test_a_later_page_of_standings_has_its_ranks_and_the_readers_own_row():
    page = Standings([Standing("Al", 2, 1, 5, 21)], [], [], Standing("Me", 3, 3, 9, 1), None, 1, 2)
    assert [line[:11] for line in standings_lines(page)][1:] == [
        "1. Me: won ",
        "21. Al: won",
        "Page 2 of 2",
    ]
